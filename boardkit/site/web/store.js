// Who has used this device, and their work. docs/site.md describes what is stored.

const VERSION = 1;
// A file's address changes with the memory stick's drive, and its work should not.
const PREFIX = `boardkit ${location.protocol === "file:" ? "file" : new URL(".", location.href).pathname} `;

// What the browser would not take, until it does or the tab is closed. With each `text` is `over`,
// the stored text that it is to replace.
const unsaved = new Map();

function attempt(action, otherwise) {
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

// Return whether there was anything to try.
export function writeUnsaved() {
  const waiting = [...unsaved];
  for (const [key, { text }] of waiting.filter(([key]) => !isOvertaken(key))) {
    attempt(() => {
      localStorage.setItem(PREFIX + key, text);
      unsaved.delete(key);
    });
  }
  return waiting.length > 0;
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
    return { key, notebook, person: value(personKey({ id })) };
  });
}

export const workKey = (person, notebook) => `work ${person.id} ${notebook}`;
export const personKey = (person) => `person ${person.id}`;
const isWork = (key) => key.startsWith("work ");

// The latest first.
export function people() {
  const ours = attempt(() => Object.keys(localStorage), []).filter((key) => key.startsWith(PREFIX));
  const keys = new Set([...ours.map((key) => key.slice(PREFIX.length)), ...unsaved.keys()]);
  const found = [...keys].filter((key) => key.startsWith("person ")).map(value).filter(Boolean);
  return found.sort((a, b) => b.seen - a.seen);
}

export function remember(person) {
  write(personKey(person), Object.assign(person, { seen: Date.now() }));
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
