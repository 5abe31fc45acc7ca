// Home, Learn and Teach, which need no Python. front/templates/progress.js fills them in.

import { APP } from "./addresses.js";
import { make } from "./notices.js";
import * as sitting from "./sitting.js";
import * as store from "./store.js";

const NOT_WORK = ["kind", "id", "step", "part", "task", "wording", "fingerprint", "drafts"];

function stepsBegun(person, notebook) {
  const work = store.attempt(() => JSON.parse(store.workOf(person, notebook)), {});
  if (notebook === APP) return Number("app" in work);
  return Object.values(work.lesson ?? []).filter((it) => Object.keys(it).some((name) => !NOT_WORK.includes(name))).length;
}

// Until it is known who is there, Home offers the last person's way on, which asks, and Learn shows no work.
export function fillIn(name) {
  const people = store.attempt(store.people, []);
  const person = people.length && (sitting.mustAsk() ? name === "home" && people[0] : sitting.person());
  showProgress(Object.fromEntries((person ? store.notebooksOf(person) : []).map((it) => [it, stepsBegun(person, it)])));
  const who = person ? [make("b", {}, store.nameOf(person)), make("a", { href: "#who" }, "Not you?")] : [make("a", { href: "#who" }, "Show my progress")];
  if (people.length) document.querySelector(".front-who")?.append(...who);
}
