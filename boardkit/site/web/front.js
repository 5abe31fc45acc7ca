// Home, Learn and Teach, which need no Python. front/templates/progress.js fills them in.

import { make } from "./notices.js";
import * as sitting from "./sitting.js";
import * as store from "./store.js";

// As limit_of in engine/links.py has it.
function limitOfLinks() {
  if (location.protocol === "file:") return "These links open only where this file is on the same drive.";
  const isLoopback = /^((.+\.)?localhost|127(\.\d+){3}|0\.0\.0\.0|\[::1?\])$/.test(location.hostname);
  return isLoopback ? "These links open only on this computer." : "";
}

function stepsDone(person) {
  const works = store.notebooksOf(person).map((it) => [it, store.attempt(() => JSON.parse(store.workOf(person, it)), {})]);
  const begun = works.filter(([, work]) => work?.app || work?.lesson?.length);
  return Object.fromEntries(begun.map(([notebook, work]) => [notebook, work.done ?? null]));
}

// Until it is known who is there, Home offers the last person's way on, which asks, and Learn shows no work.
export function fillIn(name) {
  const people = store.attempt(store.people, []);
  const person = people.length && (sitting.mustAsk() ? name === "home" && people[0] : sitting.person());
  showProgress(person ? stepsDone(person) : {});
  const who = person ? [make("b", {}, store.nameOf(person)), make("a", { href: "#who" }, "Not you?")] : [make("a", { href: "#who" }, "Show my progress")];
  if (people.length) document.querySelector(".front-who")?.append(...who);
  document.querySelector(".front-limit")?.append(limitOfLinks());
}
