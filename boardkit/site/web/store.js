// Who has used this device, and their work. docs/site.md describes what is stored.

const VERSION = 1;
// A file's address changes with the memory stick's drive, and its work should not.
const PREFIX = `boardkit ${location.protocol === "file:" ? "file" : new URL(".", location.href).pathname} `;

// What the browser would not take. It lasts until the tab is closed.
const unsaved = new Map();

function attempt(action, otherwise) {
  try {
    return action();
  } catch {
    return otherwise;
  }
}

export const read = (key) => unsaved.get(key) ?? attempt(() => localStorage.getItem(PREFIX + key), null);

export function value(key) {
  const found = attempt(() => JSON.parse(read(key)), null);
  if (found?.version > VERSION) throw new Error("The work on this device is from a newer version of this site. Reload while online.");
  return found;
}

// Throws if the browser refuses.
export function write(key, fields) {
  const text = JSON.stringify({ version: VERSION, ...fields });
  unsaved.set(key, text);
  localStorage.setItem(PREFIX + key, text);
  unsaved.delete(key);
}

export const workKey = (person, notebook) => `work ${person.id} ${notebook}`;
export const isKeyOf = (event, key) => event.key === PREFIX + key;

// The latest first.
export function people() {
  const stored = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...stored.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  const found = [...keys].filter((key) => key.startsWith("person ")).map(value).filter(Boolean);
  return found.sort((a, b) => b.seen - a.seen);
}

export function remember(person) {
  attempt(() => write(`person ${person.id}`, Object.assign(person, { seen: Date.now() })));
  return person;
}

export function newPerson(fields = {}) {
  const id = Array.from(crypto.getRandomValues(new Uint8Array(8)), (it) => it.toString(16).padStart(2, "0"));
  return { id: id.join(""), name: "", number: people().length + 1, ...fields };
}

// Each tab keeps its own, so that a page never changes hands because of another.
let inThisTab = attempt(() => sessionStorage.getItem(PREFIX), null);

export function become(person) {
  inThisTab = person.id;
  attempt(() => sessionStorage.setItem(PREFIX, person.id));
  return remember(person);
}

export function currentPerson() {
  const known = people();
  return become(known.find(({ id }) => id === inThisTab) ?? known[0] ?? newPerson());
}

export const nameOf = (person) => person.name || `Player ${person.number}`;
