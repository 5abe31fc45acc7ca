// Shows one notebook at a time: its text at once, and its widgets when Python has run its cells.

import { addressOf, APP, documentAt, isSet, isTeachers, mendLink, notebookAt, pageOf, placeOf } from "./addresses.js";
import { ClassBook } from "./class-book.js";
import { fillIn } from "./front.js";
import { askForPassword } from "./gate.js";
import { Host } from "./host.js";
import { button, card, insist, make } from "./notices.js";
import { keepForOffline } from "./offline.js";
import { giveUpOnPackages, hearOfPackage, offerPackage } from "./packages.js";
import { siteIn } from "./parts.js";
import { Platform } from "./platform.js";
import { Python } from "./python.js";
import * as sitting from "./sitting.js";
import * as store from "./store.js";
import { doubt } from "./troubles.js";
import * as vault from "./vault.js";
import { askWho } from "./who.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const SECONDS_BETWEEN_TRIES = 2; // at saving what the browser would not take
const element = (id) => document.getElementById(id);
const site = siteIn(document);
const starting = element("starting");
// Each page that has been opened, of which the last is on show: its `notebook`, and its `host` once it is let in.
const pages = [];
let cells, manager, failure, hindrance, fetchingTheRest;

const isFront = (notebook) => notebook in site.fronts;
const current = () => pages.at(-1);

const python = new Python(site, {
  progress: (share, text) => {
    if (failure) return;
    starting.querySelector("progress").value = share;
    starting.querySelector("span").textContent = `${text}…`;
  },
  busy: (isBusy) => (element("busy").hidden = !isBusy),
  failed: (why) => {
    failure ??= `Python cannot run here. ${why}`;
    giveUpOnPackages(failure);
    if (!isFront(current().notebook)) sayFailed(failure);
  },
  hindered: (why, isTeachersPart) => {
    if (why === (hindrance?.why ?? "")) return;
    hindrance = { why, isTeachersPart };
    sayHindered();
  },
  message: hear,
});
const outdated = (why, carryOn) => insist(make("p", { role: "alert" }, why), button("Carry on here", carryOn));
const book = new ClassBook(python, { outdated, reportOnSaving, reopen });

function hear(message, buffers) {
  manager ??= new boardkitWidgets.Manager((...sent) => python.send(...sent));
  const { type, page } = message;
  if (type.startsWith("comm_")) manager.hear(message, buffers);
  else if (type === "request") answer(page, message.request);
  else if (type === "store") book.store(buffers[0], message.older);
  else if (type === "delete book") book.delete();
  else if (type === "package") hearOfPackage(message, buffers);
  else if (type === "unreadable") refuseBook(message.why);
  else if (pages[page] !== current()) return;
  else if (type === "outputs") showOutputs(cells[message.cell], message.outputs);
  else if (type === "failed") sayFailed(message.why);
  else if (type === "ran") finish();
}

function answer(page, request) {
  const reply = pages[page].host.answer(request);
  reportOnSaving(); // first, so that the reply is never taken to mean "Saved" when it does not
  python.send({ type: "reply", page, reply });
}

function reportOnSaving() {
  const page = current();
  const news = page.host && (site.package ? page.host.news() : { trouble: page.host.trouble(), doubt: doubt() });
  if (news && page.told !== JSON.stringify(news)) python.send({ type: "news", news });
  page.told = JSON.stringify(news);
  if (site.package) return;
  const elsewhere = store.unsavedWork().filter(({ key }) => key !== page.host?.key);
  if (vault.hasTrouble() && page.host !== book) elsewhere.push({ key: "book", notebook: "teacher" });
  const keys = elsewhere.map(({ key }) => key).join();
  if (element("unsaved").dataset.keys === keys) return;
  element("unsaved").dataset.keys = keys;
  element("unsaved").replaceChildren(...elsewhere.map(unsavedNotice));
}

function unsavedNotice({ person, notebook }) {
  const what = isSet(notebook) ? "a set of questions" : notebook === APP ? "a game" : `“${pageOf(site, notebook).title}”`;
  const text = person ? `${store.nameOf(person)}'s work on ${what} is not saved.` : "The class book is not saved.";
  const goBack = () => {
    if (person) sitting.begin(person);
    open(notebook);
  };
  return make("p", {}, text, button("Go back to it", goBack));
}

function open(notebook) {
  if (notebookAt(site, location.hash) !== notebook) history.pushState(null, "", addressOf(notebook));
  show(notebook);
}

// No work shows until it is known who is there: a pupil by their name, and the teacher by her password.
function show(notebook, mustAsk = !isFront(notebook) && sitting.mustAsk()) {
  const page = { notebook };
  const turned = python.send({ type: "turn", page: pages.push(page) - 1 });
  if (!isTeachers(notebook)) book.lock();
  manager?.hideAll();
  layOut(notebook);
  if (python.isBusy) location.reload(); // which the visitor may refuse, if there is unsaved work
  if (isTeachers(notebook) && !book.isOpen) showGate(page);
  else if (isTeachers(notebook)) run(page, book);
  else if (mustAsk) askWho(reopen);
  else if (isFront(notebook)) turned.then(fetchTheRestSoon, () => {});
  else run(page, new Host(notebook, { outdated: (why) => page === current() && outdated(why, reopen), open, has: (name) => pageOf(site, name)?.cells }));
  reportOnSaving();
  if (failure && !isFront(notebook)) sayFailed(failure);
  sayHindered();
}

// A package has one page, and the platform says whose it is.
function showPackage() {
  const { notebook } = site.package;
  const close = (...why) => card("This page has been closed", ...[...why, "To carry on, use the other window if you have one, or open the activity again."].map((it) => make("p", {}, it)));
  const host = new Platform(notebook, { changed: reportOnSaving, ended: (why) => close(`${why} Your work is saved.`) });
  python.send({ type: "turn", page: pages.push({ notebook, host }) - 1 });
  layOut(notebook);
  for (const link of element("cells").querySelectorAll("a[href]")) link.replaceWith(...link.childNodes);
  python.send({ type: "open package", cells: pageOf(site, notebook).cells, launch: { ...site.package, ...host.launch } });
  reportOnSaving();
  addEventListener("beforeunload", (event) => host.isUnsaved() && (event.returnValue = true));
  addEventListener("pagehide", () => {
    host.leave();
    close(); // Back could bring it back, to someone else.
  });
}

function reopen() {
  show(current().notebook);
}

function run(page, host) {
  const { notebook } = Object.assign(page, { host });
  python.send({ type: host === book ? "open in book" : "open", notebook, cells: pageOf(site, notebook).cells });
}

async function showGate(page) {
  const isWanted = () => page === current() && !failure;
  try {
    await Promise.all([python.addTeachersPart(), book.locked]);
    const hasBooks = await vault.hasBooks();
    if (isWanted()) askForPassword(hasBooks, (key) => book.unlock(key, isWanted));
  } catch (error) {
    if (isWanted()) sayFailed(error.message);
  }
}

function refuseBook(why) {
  if (current().host !== book) return;
  book.lock();
  current().host = undefined;
  sayFailed(`${why} Reload this page to start another class book, and open a downloaded copy in it.`);
}

// Whoever was here has gone, or says that they are someone else.
function leave() {
  if (current().host === book) book.lock();
  else sitting.end();
  show(current().notebook, true);
}

function checkForAbsence(isTouch) {
  const { host } = current();
  if (!host || site.package) return;
  if (host === book ? book.isIdle() : sitting.mustAsk()) leave();
  else if (isTouch) (host === book ? book : sitting).touch();
}

function layOut(notebook) {
  const page = pageOf(site, notebook);
  document.querySelector("dialog")?.remove();
  document.title = page.title;
  document.body.classList.toggle("boardkit-lesson", notebook.startsWith("lessons/"));
  for (const link of document.querySelectorAll("[data-place]")) {
    if (link.dataset.place === placeOf(notebook)) link.setAttribute("aria-current", "true");
    else link.removeAttribute("aria-current");
  }
  if (isFront(notebook)) {
    element("cells").innerHTML = page.html;
    fillIn(notebook);
  } else layOutCells(page);
  scrollTo(0, 0);
}

function layOutCells(page) {
  const text = ({ html }) => make("div", {}, ...(html ? [make("div", { className: "jp-MarkdownOutput", innerHTML: html })] : []));
  cells = [make("div", { className: "boardkit-statusbar" }), ...page.cells.map(text)];
  element("cells").replaceChildren(...cells);
  starting.querySelector("figure").innerHTML = (site.pictures.find(([game]) => game === page.game) ?? site.pictures[0])[1];
  starting.querySelector("h1").hidden = page.cells.some(({ html }) => html);
  starting.querySelector("h1").textContent = page.title.replace(" · boardkit", "");
  starting.classList.remove("boardkit-failed");
  (cells[page.cells.findIndex((cell) => "code" in cell) + 1] ?? cells[0]).before(starting);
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
  fetchTheRestSoon();
  const page = current();
  await Promise.allSettled(cells.map((cell) => cell.shown));
  if (page !== current()) return;
  starting.remove();
}

function fetchTheRestSoon() {
  if (site.package) return;
  fetchingTheRest ??= setTimeout(fetchTheRest, 1000);
}

function fetchTheRest() {
  const added = python.addTeachersPart().catch(() => {}); // Its own pages say why, if they are opened.
  if (!site.embedded) keepForOffline(site, added, (text) => (element("offline").textContent = text));
}

function sayHindered() {
  const { notebook, host } = current();
  if (failure || !hindrance || !(isTeachers(notebook) ? starting.isConnected : host && !hindrance.isTeachersPart)) return;
  if (hindrance.why) sayFailed(`${hindrance.why} This page will keep trying.`);
  else starting.classList.remove("boardkit-failed");
}

function sayFailed(why) {
  const stem = current()?.notebook.match(/^lessons\/(.*)\.ipynb$/)?.[1];
  const href = `pack/${stem}-worksheet.html`;
  const link = make("a", { href }, "Open this lesson's worksheet, to print");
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
for (const type of ["pointerdown", "keydown", "wheel"]) addEventListener(type, () => checkForAbsence(true), { capture: true, passive: true });
document.addEventListener("visibilitychange", () => checkForAbsence()); // No timer runs while a tablet sleeps.
addEventListener("pagehide", () => current().host === book && leave()); // Back could bring the page back as it was.
addEventListener("click", (event) => {
  if (!event.target.closest("a[href='#who'], a[href='#lock']")) return;
  event.preventDefault();
  leave();
});
addEventListener("click", (event) => {
  const wanted = event.target.closest("a[data-package]")?.dataset.package;
  if (!wanted) return;
  event.preventDefault();
  offerPackage(site, python, JSON.parse(wanted));
});
addEventListener("hashchange", () => {
  if (site.package) return;
  if (documentAt(site, location.hash)) return location.reload();
  const notebook = notebookAt(site, location.hash);
  if (notebook !== current().notebook || isSet(notebook)) open(notebook);
});
addEventListener("storage", ({ key }) => {
  if (key?.startsWith(store.PREFIX)) sitting.noticeOtherTab(key.slice(store.PREFIX.length));
  current().host?.noticeOtherTab?.();
  reportOnSaving();
});
addEventListener("beforeunload", (event) => {
  store.writeUnsaved();
  if (store.unsavedWork().length || book.isUnsaved()) event.returnValue = true; // The browser asks before leaving.
});
setInterval(() => {
  checkForAbsence();
  store.writeUnsaved();
  vault.writeUnsaved().then(reportOnSaving);
}, SECONDS_BETWEEN_TRIES * 1000);
element("busy").querySelector("button").onclick = () => location.reload();

const files = Object.entries(site.pages).flatMap(([name, { file }]) => (file ? [[name, file]] : []));
python.send({ type: "files", files: { ...Object.fromEntries(files), ...site.modules } });
if (site.package) showPackage();
else open(notebookAt(site, location.hash));
