// Answers a page's requests, which session/messages.py declares.

import { isTeachers } from "./addresses.js";
import * as store from "./store.js";

const ELSEWHERE = "This is now open in another tab.";
const NOT_STORED = "This browser is not keeping your work, because its storage is full or turned off.";
const OVERTAKEN = "The work here cannot be saved, because another tab has saved different work.";
const NO_ROOM = "This browser has no room to keep the earlier work as well, so nothing has been changed. Try another device.";
const FRAMED = "This page is inside another website, so your browser may forget your work.";

// Safari keeps such a frame's storage only until it quits, and a page cannot test for that.
function isInAnotherSite(frame = window) {
  try {
    return frame !== top && (frame.parent.origin !== origin || isInAnotherSite(frame.parent));
  } catch {
    return true;
  }
}

// Work that is about to be replaced goes to a person of its own.
function setAside(person, notebook) {
  const key = store.workKey(person, notebook);
  const work = store.value(key)?.work;
  if (!work || work === "{}") return;
  const copy = store.remember(store.newPerson({ name: `${store.nameOf(person)} (earlier work)` }));
  store.write(store.workKey(copy, notebook), { work });
  const copied = [store.personKey(copy), store.workKey(copy, notebook)];
  if (store.isUnsaved(key) || !copied.some(store.isUnsaved)) return;
  copied.forEach(store.forget);
  throw new Error(NO_ROOM);
}

export class Host {
  #told = JSON.stringify({ trouble: "", doubt: "" });

  // `events` are `outdated(why)`, when another tab has saved over this page, and `open(notebook)`.
  constructor(notebook, events) {
    this.notebook = notebook;
    this.events = events;
    this.person = store.currentPerson();
    // The teacher's sets and collection belong to the device, whoever is playing on it.
    this.key = store.workKey(isTeachers(notebook) ? { id: "teacher" } : this.person, notebook);
  }

  answer(request) {
    try {
      return { value: this[request.kind](request) ?? null };
    } catch (error) {
      return { refusal: error.message };
    }
  }

  // The page's `News`, if it has changed. Work is found by its person, so both must be stored.
  freshNews() {
    if (this.lastSeen === undefined) return null; // It has not opened yet.
    const isUnsaved = [this.key, store.personKey(this.person)].some(store.isUnsaved);
    const trouble = store.isOvertaken(this.key) ? OVERTAKEN : isUnsaved ? NOT_STORED : "";
    const news = { trouble, doubt: isInAnotherSite() ? FRAMED : "" };
    const isFresh = JSON.stringify(news) !== this.#told;
    this.#told = JSON.stringify(news);
    return isFresh ? news : null;
  }

  noticeOtherTab() {
    if (this.#isOutdated()) this.events.outdated(ELSEWHERE);
    else if (this.lastSeen && !store.read(this.key)) this.#write(JSON.parse(this.lastSeen).work); // It was erased.
  }

  OpenPage() {
    this.lastSeen = store.read(this.key);
    this.hadWork = Boolean(this.lastSeen);
    const { id: author, name } = this.person;
    return { notebook: this.notebook, work: JSON.parse(store.value(this.key)?.work ?? "{}"), author, name };
  }

  SaveWork({ text }) {
    if (this.#isOutdated()) {
      this.events.outdated(ELSEWHERE);
      throw new Error(ELSEWHERE);
    }
    this.#write(text);
  }

  StartOver() {
    const { set } = JSON.parse(store.value(this.key)?.work ?? "{}"); // The address may not have it.
    this.#replaceWork(this.person, this.notebook, JSON.stringify({ set }));
  }

  KeepName({ name }) {
    store.remember(Object.assign(this.person, { name }));
  }

  TakeUp({ author, name, notebook, work }) {
    if (!this.events.has(notebook)) throw new Error("That work is for a lesson that this site does not have.");
    const person = store.people().find(({ id }) => id === author) ?? store.newPerson({ id: author });
    setAside(person, notebook);
    this.#replaceWork(store.become(Object.assign(person, { name })), notebook, JSON.stringify(work));
  }

  #write(work) {
    if (!store.read(store.personKey(this.person))) store.remember(this.person);
    store.write(this.key, { work });
    this.lastSeen = store.read(this.key);
  }

  #isOutdated() {
    return this.lastSeen !== undefined && ![null, this.lastSeen].includes(store.read(this.key));
  }

  #replaceWork(person, notebook, work) {
    this.SaveWork = () => {}; // The page's last save would bring the old work back.
    store.write(store.workKey(person, notebook), { work });
    this.events.open(notebook);
  }
}
