// The browser's half of sets/picture_store.py. If it can store nothing, the page says how to get the picture.

const MOST_KEPT = 100;

const finished = (request) => new Promise((onsuccess, onerror) => Object.assign(request, { onsuccess, onerror })).then(() => request.result);

async function openStore() {
  const onupgradeneeded = ({ target }) => target.result.createObjectStore("pictures", { keyPath: "name" }).createIndex("used", "used");
  const database = await finished(Object.assign(indexedDB.open("boardkit pictures", 1), { onupgradeneeded }));
  return () => database.transaction("pictures", "readwrite").objectStore("pictures");
}

async function keep(store, pictures) {
  for (const [name, source] of Object.entries(pictures)) await finished(store().put({ name, source, used: Date.now() }));
  const oldestFirst = await finished(store().index("used").getAllKeys());
  for (const name of oldestFirst.slice(0, -MOST_KEPT)) store().delete(name);
}

async function putBack(store, note) {
  const kept = await finished(store().get(note.dataset.picture));
  if (!kept?.source.startsWith("data:image/")) return;
  note.replaceWith(Object.assign(new Image(), { src: kept.source, alt: note.querySelector("i").textContent }));
}

function render({ model, el }) {
  el.style.display = "none";
  const [opened, seen] = [openStore(), new WeakSet()];
  const use = (action) => opened.then(action).catch(() => {});
  const look = () => {
    const notes = [...document.querySelectorAll(".bk-stem [data-picture]")].filter((it) => !seen.has(it) && seen.add(it));
    for (const note of notes) use((store) => putBack(store, note));
  };
  use((store) => keep(store, model.get("pictures")));
  const changes = new MutationObserver(look);
  changes.observe(document.body, { subtree: true, childList: true });
  look();
  return () => changes.disconnect();
}

export default { render };
