// Who has used this device, and their work. docs/formats.md describes what is stored.

import { currentName } from "./addresses.js";
import { siteIn } from "./parts.js";

const VERSION = 1;
const site = siteIn(document);
// A file's address changes with the memory stick's drive, and its work should not.
export const PREFIX = `boardkit ${location.protocol === "file:" ? "file" : new URL(".", location.href).pathname} `;

// What the browser would not take, until it does or the tab is closed. With each `text` is `over`,
// the stored text that it is to replace.
const unsaved = new Map();

export function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

const stored = (key) => attempt(() => localStorage.getItem(PREFIX + key), null);
export const read = (key) => unsaved.get(key)?.text ?? stored(key);

export function value(key) {
  const found = attempt(() => JSON.parse(read(key)), null);
  if (found?.version > VERSION) throw new Error("The work on this device is from a newer version of this site. Reload while online.");
  return found;
}

export function write(key, fields) {
  const { over } = unsaved.get(key) ?? { over: stored(key) };
  unsaved.set(key, { text: JSON.stringify({ version: VERSION, ...fields }), over });
  writeUnsaved();
}

export function writeUnsaved() {
  for (const [key, { text }] of [...unsaved].filter(([key]) => !isOvertaken(key))) {
    attempt(() => {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    });
  }
}

export function forget(key) {
  unsaved.delete(key);
  attempt(() => localStorage.removeItem(PREFIX + key));
}

export const isUnsaved = (key) => unsaved.has(key);

// Another tab has since saved other work there, which must not be lost either.
export const isOvertaken = (key) => isWork(key) && unsaved.has(key) && ![null, unsaved.get(key).over].includes(stored(key));

export function unsavedWork() {
  return [...unsaved.keys()].filter(isWork).map((key) => {
    const [, id, notebook] = key.match(/^work (\S+) (.*)$/);
    return { key, notebook: currentName(site, notebook), person: value(personKey({ id })) };
  });
}

// Work stays under the name that its lesson had when it was begun, so that none has to be moved.
export function workKey(person, notebook) {
  const names = storedNames(person);
  const name = names.includes(notebook) ? notebook : names.find((it) => currentName(site, it) === notebook);
  return workOfAll(person) + (name ?? notebook);
}

const workOfAll = (person) => `work ${person.id} `;
const storedNames = (person) => keysFrom(workOfAll(person)).map((key) => key.slice(workOfAll(person).length));
export const personKey = (person) => `person ${person.id}`;
const isWork = (key) => key.startsWith("work ");

function keysFrom(start) {
  const ours = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  return [...new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()])].filter((key) => key.startsWith(start));
}

export const notebooksOf = (person) => storedNames(person).map((it) => currentName(site, it));
export const workOf = (person, notebook) => value(workKey(person, notebook))?.work ?? "{}";

// Everyone who has a name or any work, the latest first.
export function people() {
  const found = keysFrom("person ").map(value).filter((it) => it && (it.name || notebooksOf(it).length));
  return found.sort((a, b) => b.seen - a.seen);
}

export function remember(person) {
  write(personKey(person), Object.assign(person, { seen: Date.now() }));
  return person;
}

// The person goes first, so that another tab of theirs stops before it misses its work.
export function remove(person) {
  [personKey(person), ...keysFrom(workOfAll(person))].forEach(forget);
}

export const newId = () => Array.from(crypto.getRandomValues(new Uint8Array(8)), (it) => it.toString(16).padStart(2, "0")).join("");
export const newPerson = (fields = {}) => ({ id: newId(), name: "", number: Math.max(0, ...people().map((it) => it.number)) + 1, ...fields });

const folded = (name) => name.normalize("NFKC").toLowerCase();
export const personCalled = (name) => people().find((it) => name && folded(it.name) === folded(name));
// Those who have this name with a class after it. A copy of someone's earlier work is nobody.
export const namesakesOf = (name) => people().filter((it) => name && folded(it.name).startsWith(`${folded(name)} (`) && !it.name.includes("(earlier work"));
export const nameOf = (person) => person.name || `Player ${person.number}`;
