// Asking who is at a shared device, and removing someone from it.

import { button, card, field, form, insist, make, paragraph } from "./notices.js";
import * as sitting from "./sitting.js";
import * as store from "./store.js";

const LONGEST_NAME = 40; // which leaves room for a namesake's class
const LONGEST_IN_ALL = 60; // as Hand in allows
const SECONDS_BEFORE_REMOVING = 1; // so that a double tap cannot answer

const day = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
const quiet = (text, onclick) => button(text, onclick, "boardkit-quiet");
const close = () => document.querySelector("dialog.boardkit-notice")?.remove();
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

function tidy(typed, ifEmpty) {
  if (!/[\p{L}\p{N}]/u.test(typed)) throw new Error(ifEmpty);
  return typed.trim().replace(/\s+/g, " ");
}

function askName(choose, ...more) {
  const named = (typed) => {
    const name = tidy(typed, "Type your name first.");
    whoIsCalled(name, { found: (name, known) => choose(known ?? store.newPerson({ name })) });
  };
  const name = field("Your first and last name", { maxLength: LONGEST_NAME, autocomplete: "off", autocapitalize: "words" });
  const skip = quiet("Skip, I only want to play", () => choose(store.newPerson()));
  card("What is your name?", paragraph("Your teacher finds your homework by your name."), form([name], "Start", named), skip, ...more);
  name.control.focus();
}

// A name alone never opens anyone's work, unless their id is `ways.own`. `ways.found(name, person)` gets the name
// that is settled on, and whoever here already has it. `ways.back()` is called if they give up.
export function whoIsCalled(name, ways) {
  const known = store.personCalled(name);
  const alike = [known ?? [], store.namesakesOf(name)].flat();
  const settle = (name, person) => close(ways.found(name, person)); // If it throws, the question stays to say why.
  if (!alike.length || (known ? [known] : alike).some((it) => it.id === ways.own)) return settle(name, known);
  const yes = (it, label) => form([], label, () => settle(it.name, it));
  const oneOfMany = (it) => yes(it, make("span", {}, `Yes, I am ${it.name}`, make("small", {}, `Last here on ${day(it.seen)}`)));
  const [first, second] = alike;
  const no = second ? "No, I am another pupil" : "No, that is another pupil";
  insist(
    make("h1", {}, `Are you the same ${second && !known ? name : first.name}?`),
    paragraph(second ? "More than one pupil here has this name." : `Someone with this name was last here on ${day(first.seen)}.`),
    known ? button(no, () => askForMore(known.name, ways)) : form([], no, () => settle(name)),
    ...(second ? alike.map(oneOfMany) : [yes(first, "Yes, that was me")]),
    quiet("Back", () => close(ways.back?.())),
  );
}

// It goes in brackets, where the class book looks for the name of a class.
function askForMore(taken, ways) {
  const [, name, added] = taken.match(/^(.+?)(?: \((.+)\))?$/);
  const more = field(added ? "Your middle name, or another word" : "Your class", { autocomplete: "off" });
  const add = (typed) => {
    const longer = `${name} (${added ? `${added} ` : ""}${tidy(typed, "Type it in the box first.")})`;
    if (longer.length > LONGEST_IN_ALL) throw new Error("That is too long. Type something shorter.");
    whoIsCalled(longer, ways);
  };
  const why = paragraph("We will put it after your name, so that your work does not get mixed up.");
  insist(make("h1", {}, added ? "Add one more word" : "Which class are you in?"), why, form([more], "Carry on", add), quiet("Back", () => whoIsCalled(taken, ways)));
  more.control.focus();
}

function askToRemove(person, back) {
  const name = store.nameOf(person);
  const remove = button(`Remove ${name} for good`, () => back(store.remove(person)), "boardkit-final");
  remove.disabled = true;
  setTimeout(() => (remove.disabled = false), SECONDS_BEFORE_REMOVING * 1000);
  card(`Remove ${name}?`, paragraph(`All of ${name}'s work on this device will be deleted. You cannot get it back.`), remove, quiet("No, go back", back));
}
