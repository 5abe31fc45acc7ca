// Asking for the class book's password.

import { OLDER_TEACHER } from "./class-book.js";
import { button, card, field, form, make, paragraph } from "./notices.js";
import * as store from "./store.js";
import * as vault from "./vault.js";

const SHORTEST = 8;
const ABOUT = "Your classes, marks and sets stay in this browser, locked with a password. If pupils use this browser, do not let it remember the password.";
const NO_WAY_BACK = "If you forget the password, nobody can recover it. A copy of the book that you have downloaded is the only way back.";
const OLDER = "The marks and sets that this browser already has will move into this book.";
const WRONG = "That password does not open a class book in this browser. Check it and try again.";

// A browser fills in no "new-password" by itself, as it otherwise might for the next pupil.
const password = (label) => field(label, { type: "password", autocomplete: "new-password" });

// `unlock(key)` is called with the key of the book that she opens or starts.
export function askForPassword(hasBooks, unlock) {
  if (!hasBooks) return askForNewPassword(unlock);
  const tryIt = async (typed) => {
    const key = await vault.findKey(typed);
    if (!key) throw new Error(WRONG);
    await unlock(key);
  };
  const back = button("Back", () => askForPassword(true, unlock), "boardkit-quiet");
  const another = button("Start another class book", () => askForNewPassword(unlock, back), "boardkit-quiet");
  const forgotten = make("small", {}, "If you have forgotten the password, start another class book and open your downloaded copy in it. The old book stays. To delete a book, open it and go to Classes.");
  const typed = password("Password");
  card("The class book is locked", paragraph("This page is for teachers."), form([typed], "Open the class book", tryIt), another, paragraph(forgotten));
  typed.control.focus();
}

function askForNewPassword(unlock, ...more) {
  const start = async (typed, again) => {
    if ([...typed].length < SHORTEST) throw new Error(`The password needs at least ${SHORTEST} characters.`);
    if (typed !== again) throw new Error("The two passwords are not the same. Type them again.");
    if (await vault.findKey(typed)) throw new Error("That password already opens a class book here. Choose another, or go back and open that book.");
    await unlock(await vault.startBook(typed));
  };
  const fields = [password(`Choose a password (${SHORTEST} or more characters)`), password("Type it again")];
  const older = store.notebooksOf(OLDER_TEACHER).length ? [paragraph(OLDER)] : [];
  card("Start a class book", paragraph(ABOUT), ...older, paragraph(make("b", {}, NO_WAY_BACK)), form(fields, "Start the class book", start), ...more);
}
