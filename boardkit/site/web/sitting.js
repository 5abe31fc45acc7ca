// Who is at this tab, and what their work was when they sat down. It outlasts a reload, but not the tab.

import * as store from "./store.js";

const VERSION = 1;
const KEY = `${store.PREFIX}sitting`;
const MINUTES_BEFORE_ASKING = 10;

// It has the `person`, when they last `touched` the page, and the `earlier` work of each notebook that has changed.
let sitting = store.attempt(() => JSON.parse(sessionStorage.getItem(KEY)), null);
if (sitting?.version !== VERSION) sitting = null;

const keep = () => store.attempt(() => sessionStorage.setItem(KEY, JSON.stringify(sitting)));
addEventListener("pagehide", keep);

export const minutesSince = (time) => Math.abs(Date.now() - time) / 60_000;
export const touch = () => (sitting.touched = Date.now());

export const isOf = (person) => person.id === sitting?.person.id;
export const mustAsk = () => (!sitting || minutesSince(sitting.touched) >= MINUTES_BEFORE_ASKING) && store.people().length > 0;

export function begin(person) {
  if (store.read(store.personKey(person)) || person.name) store.remember(person);
  sitting = { version: VERSION, person, touched: Date.now(), earlier: {} };
  keep();
}

export function end() {
  sitting = null;
  keep();
}

export function person() {
  if (!sitting) begin(store.newPerson());
  touch();
  return store.value(store.personKey(sitting.person)) ?? sitting.person;
}

// Call it before each save.
export function keepEarlierWork(person, notebook) {
  if (!isOf(person) || notebook in sitting.earlier) return;
  sitting.earlier[notebook] = store.workOf(person, notebook);
  keep();
}

export const earlierWork = () => Object.entries(sitting.earlier);

// What another tab has saved was not done in this sitting.
export function noticeOtherTab(key) {
  if (!sitting) return;
  if (key === store.personKey(sitting.person) && !store.read(key)) return end(); // They were removed.
  for (const [notebook] of earlierWork()) if (key === store.workKey(sitting.person, notebook)) delete sitting.earlier[notebook];
}
