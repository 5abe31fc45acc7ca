// Shows one notebook at a time: its text at once, and its widgets when Python has run its cells.

import { addressOf, isSet, isTeachers, mendLink, notebookAt, pageOf } from "./addresses.js";
import { Host } from "./host.js";
import { askWho, button, cover, make } from "./notices.js";
import { Python } from "./python.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const element = (id) => document.getElementById(id);
const site = JSON.parse(element("site").textContent);
const starting = element("starting");
const hosts = []; // one for each page that has been opened, of which the last is on show
let cells, manager, failure;

const current = () => hosts.at(-1);

const python = new Python(site, {
  progress: (share, text) => {
    if (failure) return;
    starting.querySelector("progress").value = share;
    starting.querySelector("span").textContent = `${text}…`;
  },
  busy: (isBusy) => (element("busy").hidden = !isBusy),
  failed: (why) => sayFailed((failure ??= `Python cannot run here. ${why}`)),
  message: hear,
});

function hear(message, buffers) {
  manager ??= new boardkitWidgets.Manager((...sent) => python.send(...sent));
  const { type, page } = message;
  if (type.startsWith("comm_")) manager.hear(message, buffers);
  else if (type === "request") python.send({ type: "reply", page, reply: hosts[page].answer(message.request) });
  else if (hosts[page] !== current()) return;
  else if (type === "outputs") showOutputs(cells[message.cell], message.outputs);
  else if (type === "failed") sayFailed(message.why);
  else if (type === "ran") finish();
}

function open(notebook) {
  if (notebookAt(site, location.hash) !== notebook) history.pushState(null, "", addressOf(notebook));
  if (python.isBusy) return location.reload();
  cover();
  manager?.hideAll();
  layOut(notebook);
  const outdated = (why) => host === current() && cover(make("p", { role: "alert" }, why), button("Carry on here", () => open(notebook)));
  const host = new Host(notebook, { outdated, open, has: (name) => pageOf(site, name) });
  const opening = { type: "open", page: hosts.push(host) - 1, cells: pageOf(site, notebook).cells };
  if (!isTeachers(notebook)) python.send(opening);
  else python.addTeachersPart().then(() => host === current() && python.send(opening), (error) => sayFailed(error.message));
  if (failure) sayFailed(failure);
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
  const host = current();
  await Promise.allSettled(cells.map((cell) => cell.shown));
  if (host !== current()) return;
  starting.remove();
  // A lesson that is taken up again opens at the step that is due.
  const scroll = () => document.querySelector(".bk-step:not(.bk-done) .bk-card")?.scrollIntoView(false);
  setTimeout(() => host === current() && current().hadWork && scroll(), 400);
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
  const notebook = notebookAt(site, location.hash);
  if (notebook !== current().notebook || isSet(notebook)) open(notebook);
});
addEventListener("storage", (event) => current().noticeOtherTab(event));
element("busy").querySelector("button").onclick = () => location.reload();

const files = Object.entries(site.pages).flatMap(([name, { file }]) => (file ? [[name, file]] : []));
python.send({ type: "files", files: { ...Object.fromEntries(files), ...site.modules } });
open(notebookAt(site, location.hash));
