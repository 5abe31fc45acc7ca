// Shows one notebook at a time: its text at once, and its widgets when Python has run its cells.

import { addressOf, APP, documentAt, isSet, isTeachers, mendLink, notebookAt, pageOf } from "./addresses.js";
import { Host } from "./host.js";
import { askWho, button, cover, insist, make } from "./notices.js";
import { keepForOffline } from "./offline.js";
import { siteIn } from "./parts.js";
import { Python } from "./python.js";
import * as store from "./store.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const SECONDS_BETWEEN_TRIES = 2; // at saving what the browser would not take
const element = (id) => document.getElementById(id);
const site = siteIn(document);
const starting = element("starting");
const hosts = []; // one for each page that has been opened, of which the last is on show
let cells, manager, failure, hindrance, fetchingTheRest;

const current = () => hosts.at(-1);

const python = new Python(site, {
  progress: (share, text) => {
    if (failure) return;
    starting.querySelector("progress").value = share;
    starting.querySelector("span").textContent = `${text}…`;
  },
  busy: (isBusy) => (element("busy").hidden = !isBusy),
  failed: (why) => sayFailed((failure ??= `Python cannot run here. ${why}`)),
  hindered: (why, isTeachersPart) => {
    if (why === (hindrance?.why ?? "")) return;
    hindrance = { why, isTeachersPart };
    sayHindered();
  },
  message: hear,
});

function hear(message, buffers) {
  manager ??= new boardkitWidgets.Manager((...sent) => python.send(...sent));
  const { type, page } = message;
  if (type.startsWith("comm_")) manager.hear(message, buffers);
  else if (type === "request") answer(page, message.request);
  else if (hosts[page] !== current()) return;
  else if (type === "outputs") showOutputs(cells[message.cell], message.outputs);
  else if (type === "failed") sayFailed(message.why);
  else if (type === "ran") finish();
}

function answer(page, request) {
  const reply = hosts[page].answer(request);
  reportOnSaving(); // first, so that the reply is never taken to mean "Saved" when it does not
  python.send({ type: "reply", page, reply });
}

function reportOnSaving() {
  const news = current().freshNews();
  if (news) python.send({ type: "news", page: hosts.length - 1, news });
  const elsewhere = store.unsavedWork().filter(({ key }) => key !== current().key);
  const keys = elsewhere.map(({ key }) => key).join();
  if (element("unsaved").dataset.keys === keys) return;
  element("unsaved").dataset.keys = keys;
  element("unsaved").replaceChildren(...elsewhere.map(unsavedNotice));
}

function unsavedNotice({ person, notebook }) {
  const what = isSet(notebook) ? "a set of questions" : notebook === APP ? "a game" : `“${pageOf(site, notebook).title}”`;
  const whose = person && person.id !== current().person.id ? `${store.nameOf(person)}'s` : "Your";
  const goBack = () => {
    if (person) store.become(person);
    open(notebook);
  };
  return make("p", {}, `${whose} work on ${what} is not saved.`, button("Go back to it", goBack));
}

function open(notebook) {
  if (notebookAt(site, location.hash) !== notebook) history.pushState(null, "", addressOf(notebook));
  if (python.isBusy) return location.reload();
  cover();
  manager?.hideAll();
  layOut(notebook);
  const outdated = (why) => host === current() && insist(make("p", { role: "alert" }, why), button("Carry on here", () => open(notebook)));
  const host = new Host(notebook, { outdated, open, has: (name) => pageOf(site, name) });
  const opening = { type: "open", page: hosts.push(host) - 1, cells: pageOf(site, notebook).cells };
  if (!isTeachers(notebook)) python.send(opening);
  else python.addTeachersPart().then(() => host === current() && python.send(opening), (error) => sayFailed(error.message));
  if (failure) sayFailed(failure);
  sayHindered();
}

function layOut(notebook) {
  const page = pageOf(site, notebook);
  const text = ({ html }) => make("div", {}, ...(html ? [make("div", { className: "jp-MarkdownOutput", innerHTML: html })] : []));
  cells = [make("div", { className: "boardkit-statusbar" }), ...page.cells.map(text)];
  document.title = page.title;
  document.body.classList.toggle("boardkit-lesson", notebook.startsWith("lessons/"));
  element("cells").replaceChildren(...cells);
  starting.querySelector("figure").innerHTML = (site.pictures.find(([game]) => game === page.game) ?? site.pictures[0])[1];
  starting.querySelector("h1").hidden = page.cells.some(({ html }) => html);
  starting.querySelector("h1").textContent = page.title;
  starting.classList.remove("boardkit-failed");
  (cells[page.cells.findIndex((cell) => "code" in cell) + 1] ?? cells[0]).before(starting);
  scrollTo(0, 0);
}

function showOutputs(cell, outputs) {
  for (const output of outputs) {
    const holder = cell.appendChild(make("div"));
    if (output["text/plain"]?.includes("<Activity:")) cell.classList.add("boardkit-activity");
    if (output[WIDGET]) cell.shown = manager.show(output[WIDGET].model_id, holder);
    else if (output["text/html"]) holder.innerHTML = output["text/html"];
    else holder.append(make("pre", {}, output["text/plain"]));
  }
}

async function finish() {
  fetchingTheRest ??= setTimeout(fetchTheRest, 1000);
  const host = current();
  await Promise.allSettled(cells.map((cell) => cell.shown));
  if (host !== current()) return;
  starting.remove();
  // A lesson that is taken up again opens at the step that is due.
  const scroll = () => document.querySelector(".bk-step:not(.bk-done) .bk-card")?.scrollIntoView(false);
  setTimeout(() => host === current() && current().hadWork && scroll(), 400);
}

function fetchTheRest() {
  const added = python.addTeachersPart().catch(() => {}); // Its own pages say why, if they are opened.
  if (!site.embedded) keepForOffline(site, added, (text) => (element("offline").textContent = text));
}

function sayHindered() {
  if (failure || !hindrance || (hindrance.isTeachersPart && !isTeachers(current().notebook))) return;
  if (hindrance.why) sayFailed(`${hindrance.why} This page will keep trying.`);
  else starting.classList.remove("boardkit-failed");
}

function sayFailed(why) {
  const stem = current()?.notebook.match(/^lessons\/(.*)\.ipynb$/)?.[1];
  const href = stem ? `pack/${stem}-worksheet.html` : "pack/index.html";
  const link = make("a", { href }, stem ? "Open this lesson's worksheet, to print" : "Open the lessons to print");
  starting.querySelector("[role=alert]").replaceChildren(make("p", {}, why), site.documents.includes(href) ? link : "");
  starting.classList.add("boardkit-failed");
  if (!starting.isConnected) element("cells").prepend(starting);
}

for (const type of ["pointerdown", "focusin", "click"]) {
  addEventListener(type, ({ target }) => {
    const link = target.closest?.("a[href]");
    if (link) mendLink(site, current().notebook, link);
  }, { capture: true });
}
addEventListener("click", (event) => {
  if (!event.target.closest("a[href='#who']")) return;
  event.preventDefault();
  askWho(() => open(current().notebook));
});
addEventListener("hashchange", () => {
  if (documentAt(site, location.hash)) return location.reload();
  const notebook = notebookAt(site, location.hash);
  if (notebook !== current().notebook || isSet(notebook)) open(notebook);
});
addEventListener("storage", () => {
  current().noticeOtherTab();
  reportOnSaving();
});
addEventListener("beforeunload", (event) => {
  store.writeUnsaved();
  if (store.unsavedWork().length) event.returnValue = true; // The browser asks before leaving.
});
setInterval(() => store.writeUnsaved() && reportOnSaving(), SECONDS_BETWEEN_TRIES * 1000);
element("busy").querySelector("button").onclick = () => location.reload();

const files = Object.entries(site.pages).flatMap(([name, { file }]) => (file ? [[name, file]] : []));
python.send({ type: "files", files: { ...Object.fromEntries(files), ...site.modules } });
open(notebookAt(site, location.hash));
