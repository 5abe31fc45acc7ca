// Answers a page's requests, which session/messages.py declares.

import { isTeachers } from "./addresses.js";
import * as store from "./store.js";

const ELSEWHERE = "This is now open in another tab.";
const NOT_STORED = "This browser is not keeping your work: its storage is full or turned off. Download it before you leave.";

export class Host {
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
      return { refusal: error instanceof DOMException ? NOT_STORED : error.message };
    }
  }

  noticeOtherTab(event) {
    if (store.isKeyOf(event, this.key) && this.#isOutdated()) this.events.outdated(ELSEWHERE);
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
    try {
      store.write(this.key, { work: text });
    } finally {
      this.lastSeen = store.read(this.key);
    }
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
    const earlier = store.value(store.workKey(person, notebook))?.work;
    if (earlier && earlier !== "{}") {
      const copy = store.remember(store.newPerson({ name: `${store.nameOf(person)} (earlier work)` }));
      store.write(store.workKey(copy, notebook), { work: earlier });
    }
    this.#replaceWork(store.become(Object.assign(person, { name })), notebook, JSON.stringify(work));
  }

  #isOutdated() {
    return this.lastSeen !== undefined && store.read(this.key) !== this.lastSeen;
  }

  #replaceWork(person, notebook, work) {
    this.SaveWork = () => {}; // The page's last save would bring the old work back.
    try {
      store.write(store.workKey(person, notebook), { work });
    } finally {
      this.events.open(notebook);
    }
  }
}
