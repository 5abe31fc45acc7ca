// Answers the requests of a pupil's page, which session/messages.py declares.

import * as sitting from "./sitting.js";
import * as store from "./store.js";
import { ELSEWHERE, NOT_STORED, OVERTAKEN } from "./troubles.js";
import { whoIsCalled } from "./who.js";

const NO_ROOM = "This browser has no room to keep the earlier work as well, so nothing has been changed. Try another device.";

// Give a person these works, by notebook. Any that they replace goes to a person of its own.
function give(person, works) {
  const replaced = Object.keys(works).filter((it) => !["{}", works[it]].includes(store.workOf(person, it)));
  if (replaced.length) setAside(person, replaced);
  store.remember(person);
  for (const [notebook, work] of Object.entries(works)) store.write(store.workKey(person, notebook), { work });
}

function setAside(person, notebooks) {
  const copy = store.remember(store.newPerson({ name: `${store.nameOf(person)} (earlier work)` }));
  for (const notebook of notebooks) store.write(store.workKey(copy, notebook), { work: store.workOf(person, notebook) });
  const isStored = (who) => ![store.personKey(who), ...notebooks.map((it) => store.workKey(who, it))].some(store.isUnsaved);
  if (isStored(copy) || !isStored(person)) return;
  store.remove(copy);
  throw new Error(NO_ROOM);
}

export class Host {
  // `events` are `outdated(why)`, when another tab has saved over this page, `open(notebook)` and `has(notebook)`.
  constructor(notebook, events) {
    this.notebook = notebook;
    this.events = events;
    this.person = sitting.person();
    this.key = store.workKey(this.person, notebook);
  }

  answer(request) {
    try {
      return { value: this[request.kind](request) ?? null };
    } catch (error) {
      return { refusal: error.message };
    }
  }

  // Work is found by its person, so both must be stored.
  trouble() {
    const isUnsaved = [this.key, store.personKey(this.person)].some(store.isUnsaved);
    return store.isOvertaken(this.key) ? OVERTAKEN : isUnsaved ? NOT_STORED : "";
  }

  noticeOtherTab() {
    if (!sitting.isOf(this.person)) this.#reopen(); // They have been removed.
    else if (this.#isOutdated()) this.events.outdated(ELSEWHERE);
    else if (this.lastSeen && !store.read(this.key)) this.#write(JSON.parse(this.lastSeen).work); // It was erased.
  }

  OpenPage() {
    this.lastSeen = store.read(this.key);
    const { id: author, name } = this.person;
    return { notebook: this.notebook, work: JSON.parse(store.workOf(this.person, this.notebook)), author, name, known_as: store.nameOf(this.person) };
  }

  SaveWork({ text }) {
    if (this.#isOutdated()) {
      this.events.outdated(ELSEWHERE);
      throw new Error(ELSEWHERE);
    }
    this.#write(text);
  }

  StartOver() {
    const { set } = JSON.parse(store.workOf(this.person, this.notebook)); // The address may not have it.
    this.#write(JSON.stringify({ set }));
    this.#reopen();
  }

  // They have said that the work so far is theirs, so a new sitting begins.
  KeepName({ name: typed }) {
    this.#whoIsCalled(typed, this.person.id, (name, known) => {
      if (known && known.id !== this.person.id) {
        give(known, Object.fromEntries(store.notebooksOf(this.person).map((it) => [it, store.workOf(this.person, it)])));
        store.remove(this.person);
        return this.#leave(known);
      }
      sitting.begin(store.remember(Object.assign(this.person, { name })));
      if (name !== typed) this.#reopen(); // The page has made a code with the other name.
    });
  }

  FetchChanges() {
    const changes = sitting.earlierWork().map(([notebook, before]) => [notebook, [before, store.workOf(this.person, notebook)]]);
    return Object.fromEntries(changes.map(([notebook, texts]) => [notebook, texts.map((it) => JSON.parse(it))]));
  }

  HandOver({ name: typed, works }) {
    this.#whoIsCalled(typed, null, (name, known) => {
      if (known?.id === this.person.id) return this.#reopen(); // They are this page's owner after all.
      const other = known ?? store.newPerson({ name });
      give(other, works);
      for (const [notebook, work] of sitting.earlierWork()) store.write(store.workKey(this.person, notebook), { work });
      this.#leave(other);
    });
  }

  TakeUp({ author, name: signed, notebook, work }) {
    if (!this.events.has(notebook)) throw new Error("That work is for a lesson that this site does not have.");
    this.#whoIsCalled(signed, author, (name, known) => {
      const person = known ?? store.people().find(({ id }) => id === author) ?? store.newPerson({ id: author });
      person.name ||= name;
      give(person, { [notebook]: JSON.stringify(work) });
      this.#leave(person, notebook);
    });
  }

  #whoIsCalled(name, own, found) {
    whoIsCalled(name, { own, found, back: () => this.#reopen() });
  }

  #write(work) {
    if (!store.read(store.personKey(this.person))) store.remember(this.person);
    sitting.keepEarlierWork(this.person, this.notebook);
    store.write(this.key, { work });
    this.lastSeen = store.read(this.key);
  }

  #isOutdated() {
    return this.lastSeen !== undefined && ![null, this.lastSeen].includes(store.read(this.key));
  }

  #leave(nextPerson, notebook) {
    sitting.begin(nextPerson);
    this.#reopen(notebook);
  }

  #reopen(notebook = this.notebook) {
    this.SaveWork = () => {}; // The page's last save would bring the old work back.
    this.events.open(notebook);
  }
}
