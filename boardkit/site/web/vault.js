// The class books of this browser, each in an envelope that only its password opens. docs/formats.md describes them.

import { attempt, newId, PREFIX } from "./store.js";
import { DELETED, ELSEWHERE, NOT_STORED, OVERTAKEN } from "./troubles.js";

const VERSION = 1;
const NAME = `${PREFIX}books`;
const NEWER = "A class book here is from a newer version of this site. Reload while online.";

// By id, each `envelope` that is not stored yet, with any `trouble`. It is sealed, so it can wait while the book is locked.
const unsaved = new Map();
const lastSeen = new Map(); // by id, the nonce that this tab knows to be stored. Each write has a new one.
const otherTabs = attempt(() => new BroadcastChannel(NAME), null);

let lastTurn = Promise.resolve();
const inTurn = (action) => (lastTurn = lastTurn.then(action, action));

const finished = (request, event = "onsuccess") =>
  new Promise((resolve, reject) => Object.assign(request, { [event]: () => resolve(request.result), onerror: reject, onabort: reject }));

async function withBooks(mode, use) {
  const onupgradeneeded = ({ target }) => target.result.createObjectStore("books", { keyPath: "id" });
  const database = await finished(Object.assign(indexedDB.open(NAME), { onupgradeneeded }));
  const transaction = database.transaction("books", mode, { durability: "strict" });
  database.close(); // once that has ended
  const [result] = await Promise.all([use(transaction.objectStore("books")), finished(transaction, "oncomplete")]);
  return result;
}

const isEmptied = ({ version, sealed }) => version === VERSION && !sealed;

const envelopes = () =>
  inTurn(async () => {
    const stored = await withBooks("readonly", (books) => finished(books.getAll())).catch(() => []);
    return [...[...unsaved.values()].map((it) => it.envelope), ...stored.filter((it) => !isEmptied(it) && !unsaved.has(it.id))];
  });

export const hasBooks = async () => (await envelopes()).length > 0;

// The key of the book that this password opens, if there is one.
export async function findKey(password) {
  const all = await envelopes();
  for (const envelope of all.filter(({ version }) => version === VERSION)) {
    const key = { id: envelope.id, ...(await boardkitCipher.keyFrom(password, envelope.salt)) };
    if (attempt(() => boardkitCipher.unseal(key, envelope))) return key;
  }
  if (all.some(({ version }) => version > VERSION)) throw new Error(NEWER);
}

export async function startBook(password) {
  const key = { id: newId(), ...(await boardkitCipher.keyFrom(password)) };
  await write(key, new Uint8Array());
  return key;
}

export async function read(key) {
  const envelope = (await envelopes()).find(({ id }) => id === key.id);
  if (envelope?.version !== VERSION) throw new Error("The class book could not be read. Reload this page and try again.");
  if (!unsaved.has(key.id)) lastSeen.set(key.id, `${envelope.nonce}`);
  return boardkitCipher.unseal(key, envelope);
}

// It ends after one try. `whenStored()` is called once these bytes are stored, however much later.
export function write(key, bytes, whenStored) {
  const envelope = { version: VERSION, id: key.id, ...boardkitCipher.seal(key, bytes) };
  unsaved.set(key.id, { envelope, whenStored, trouble: troubleWith(key) });
  return writeUnsaved();
}

export const writeUnsaved = () =>
  inTurn(async () => {
    for (const [id, waiting] of [...unsaved].filter(([, { trouble }]) => trouble !== DELETED)) {
      waiting.trouble = await withBooks("readwrite", (books) => replace(books, waiting.envelope)).catch(() => NOT_STORED);
      if (waiting.trouble) continue;
      lastSeen.set(id, `${waiting.envelope.nonce}`);
      if (unsaved.get(id) === waiting) unsaved.delete(id);
      otherTabs?.postMessage(id);
      waiting.whenStored?.();
    }
  });

// Looking and writing are one transaction, so no other tab can come between them.
async function replace(books, envelope) {
  const stored = await finished(books.get(envelope.id));
  if (stored && `${stored.nonce}` !== lastSeen.get(envelope.id)) return isEmptied(stored) ? DELETED : OVERTAKEN;
  books.put(envelope);
  return "";
}

// An empty envelope takes its place, so that no other tab can store the book again. It gives any trouble.
export const remove = ({ id }) =>
  inTurn(async () => {
    const isStored = lastSeen.has(id);
    const trouble = isStored && (await withBooks("readwrite", (books) => replace(books, { version: VERSION, id })).catch(() => NOT_STORED));
    if (trouble && trouble !== DELETED) return trouble;
    unsaved.delete(id);
    otherTabs?.postMessage({ deleted: id });
  });

export const onOtherTabsChange = (heard) =>
  otherTabs?.addEventListener("message", ({ data }) => (data.deleted ? heard(data.deleted, DELETED) : heard(data, ELSEWHERE)));
export const isUnsaved = () => unsaved.size > 0;
export const troubleWith = ({ id }) => unsaved.get(id)?.trouble ?? "";
export const hasTrouble = () => [...unsaved.values()].some((it) => it.trouble);
