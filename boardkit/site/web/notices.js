// The few things that the page says by itself, with no help from Python.

import * as store from "./store.js";

export function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

export const button = (text, onclick) => make("button", { onclick }, text);

// A card over the whole page. With nothing in it, it goes away.
export function cover(...children) {
  document.querySelector("dialog")?.remove();
  if (!children.length) return;
  const dialog = make("dialog", { className: "boardkit-notice" }, ...children);
  document.body.appendChild(dialog).showModal();
  return dialog;
}

// The same, but Escape does not close it.
export function insist(...children) {
  const dialog = cover(...children);
  dialog.onclose = () => dialog.isConnected && dialog.showModal();
}

export function askWho(chosen) {
  const choose = (person) => () => chosen(store.become(person));
  const day = (time) => new Date(time).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
  const known = store.people().map((it) => make("button", { onclick: choose(it) }, store.nameOf(it), make("small", {}, day(it.seen))));
  cover(
    make("h1", {}, "Who is this?"),
    make("p", {}, "Everyone's work stays on this device."),
    button("I am someone new", choose(store.newPerson())),
    make("p", {}, "Or carry on as:"),
    ...known,
  );
}
