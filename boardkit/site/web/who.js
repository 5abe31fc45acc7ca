// Asking who is at a shared device, and removing someone from it.

import { button, card, field, form, make, paragraph } from "./notices.js";
import * as sitting from "./sitting.js";
import * as store from "./store.js";

const LONGEST_NAME = 40; // as Hand in allows
const SECONDS_BEFORE_REMOVING = 1; // so that a double tap cannot answer

const day = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const quiet = (text, onclick) => button(text, onclick, "boardkit-quiet");
const everyone = (chosen) => store.people().map((it) => make("button", { onclick: () => chosen(it) }, store.nameOf(it), make("small", {}, day(it.seen))));

// `carryOn()` is called once a sitting has begun.
export function askWho(carryOn) {
  const back = () => askWho(carryOn);
  const choose = (person) => carryOn(sitting.begin(person));
  if (!store.people().length) return askName(choose);
  card(
    "Who is this?",
    paragraph("Tap your name to see your work."),
    ...everyone(choose),
    quiet("I am someone new", () => askName(choose, quiet("Back", back))),
    quiet("Remove someone", () => card("Who should be removed?", ...everyone((it) => askToRemove(it, back)), quiet("Back", back))),
  );
}

function askName(choose, ...more) {
  const named = (typed) => {
    const name = typed.trim().replace(/\s+/g, " ");
    if (!/[\p{L}\p{N}]/u.test(name)) throw new Error("Type your name first.");
    choose(store.personCalled(name) ?? store.newPerson({ name }));
  };
  const name = field("Your first and last name", { maxLength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words" });
  const skip = quiet("Skip, I only want to play", () => choose(store.newPerson()));
  card("What is your name?", paragraph("Your teacher finds your homework by your name."), form([name], "Start", named), skip, ...more);
  name.control.focus();
}

function askToRemove(person, back) {
  const name = store.nameOf(person);
  const remove = button(`Remove ${name} for good`, () => back(store.remove(person)), "boardkit-final");
  remove.disabled = true;
  setTimeout(() => (remove.disabled = false), SECONDS_BEFORE_REMOVING * 1000);
  card(`Remove ${name}?`, paragraph(`All of ${name}'s work on this device will be deleted. You cannot get it back.`), remove, quiet("No, go back", back));
}
