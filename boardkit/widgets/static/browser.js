// The browser's half of browser.py. `root` is the page (class "bk") that holds this widget.

const NEXT_CONTROLS = [".bk-target", ".bk-source", ".bk-primary", ".bk-next"];
const ANSWERS = ".bk-coach, .bk-odds, .bk-options, .bk-sure, .bk-exact, .bk-app .bk-alert";
const SECOND_TAP = { pixels: 32, afterFirst: 700, afterChange: 350 }; // the times are in ms
const TYPING = { pause: 250, longestWait: 600 }; // in ms
const PRESSING = ["pointerdown", "pointerup", "pointercancel", "click"];
const PIECE_BYTES = 1_000_000;
let latestPress = { timeStamp: 0 };

function initialize({ model }) {
  const motion = matchMedia("(prefers-reduced-motion: reduce)");
  const report = () => {
    model.set("calm", motion.matches || document.hidden);
    if (!history.state?.arrival) history.replaceState({ ...history.state, arrival: `${Math.random()}` }, "");
    model.set("arrival", history.state?.arrival ?? "");
    model.set("address", location.href.slice(0, model.get("longest_address")));
    model.save_changes();
  };
  const closed = new AbortController();
  motion.addEventListener("change", report, { signal: closed.signal });
  document.addEventListener("visibilitychange", report, { signal: closed.signal });
  // A hidden page's timers may never run.
  document.addEventListener("visibilitychange", () => document.activeElement?.unsentSince && sendTyped(document.activeElement), { signal: closed.signal });
  window.addEventListener("hashchange", report, { signal: closed.signal });
  for (const type of PRESSING) window.addEventListener(type, (event) => (latestPress = event), { capture: true, signal: closed.signal });
  model.on("change:longest_address", report);
  report();
  model.on("change:painter", () => stopPaintingOnceClosed(model));
  stopPaintingOnceClosed(model);
  // On the site, a late message must not change the address of the page that came after this one.
  const firstCell = document.querySelector("#cells > *");
  model.on("msg:custom", (message, buffers) => {
    if (message.download) download(message.download, buffers[0], message.opens);
    if ("fragment" in message && firstCell?.isConnected !== false) setFragment(message);
  });
  return () => closed.abort();
}

// ipycanvas would carry on with an animation, and look for canvases that have gone.
async function stopPaintingOnceClosed(model) {
  const id = model.get("painter");
  const painter = id && (await model.widget_manager.get_model(id).catch(() => null));
  if (painter) painter.once("comm:close", () => (painter.processCommand = async () => {}));
}

function setFragment({ fragment, is_a_step, title }) {
  history[is_a_step ? "pushState" : "replaceState"](is_a_step ? null : history.state, "", location.href.split("#")[0] + fragment);
  if (title) document.title = title;
}

function render({ model, el }) {
  // A live region must stay in the page to be heard, which an HTML widget's content does not.
  el.setAttribute("role", "log");
  el.setAttribute("aria-live", "polite");
  model.on("msg:custom", (message) => {
    const part = message.scroll_to && el.closest(".bk")?.querySelector(message.scroll_to);
    if (part) unlessPressed(() => part.scrollIntoView({ block: "nearest" }), 100); // once it is shown
    if (!message.announce) return;
    el.append(Object.assign(document.createElement("p"), { textContent: message.announce }));
    while (el.children.length > 8) el.firstChild.remove();
  });
  const attach = (tries) => {
    const root = el.closest(".bk");
    if (root) serve(root, model);
    else if (tries) setTimeout(attach, 20, tries - 1);
  };
  attach(500);
}

// A scroll in the middle of a press makes it miss, and one after the next press is out of date.
function unlessPressed(scroll, delay) {
  const asked = performance.now();
  const isHeld = () => latestPress.type === "pointerdown" && latestPress.target.closest?.("button");
  return setTimeout(() => !isHeld() && latestPress.timeStamp <= asked && scroll(), delay);
}

function serve(root, model) {
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes Enter and the arrows
  const on = (type, selector, handle) => {
    const heard = (event) => {
      if (event.target.closest(".bk") === root && event.target.closest(selector)) handle(event);
    };
    root.addEventListener(type, heard, { capture: true }); // text boxes keep their keys to themselves
  };
  if (root.matches(".bk-activity")) (root.closest(".jp-Notebook") ?? document).querySelectorAll(".jp-MarkdownOutput").forEach(stackFractions);
  on("click", ".bk-upload", ({ target }) => chooseFile(model, target));
  for (const type of ["dragover", "dragleave", "drop"]) {
    on(type, ".bk-drop", (event) => dragFiles(event, model));
  }
  let pressed; // Live figures may replace it between the press and the release.
  const pick = ({ target }) => model.send({ pick: target.closest("[data-pick]").dataset.pick });
  on("pointerdown", "[data-pick]", ({ target }) => (pressed = target));
  on("pointerup", "[data-pick]", (event) => pressed?.isConnected === false && pressed.outerHTML === event.target.outerHTML && pick(event));
  on("click", "[data-pick]", (event) => event.detail < 2 && pick(event));
  on("change", "select", ({ target }) => model.send({ chosen: [target.selectedIndex, target.value] })); // See menu.py.
  on("click", ".bk-copy", () => copyCode(root));
  on("keydown", ".bk-entry input, .bk-guesses input", submitOnEnter);
  on("keydown", ".bk-series input", nextOnEnter);
  on("input", ".bk-entry input, .bk-typed", sendAsItIsTyped);
  on("input", ".bk-field > [maxlength]", sayIfFull);
  on("input", ".bk-question-form textarea", keepWhatIsTyped);
  on("click", "textarea[readonly]", (event) => event.target.select());
  on("keydown", ".bk-spot", moveByArrow);
  ignoreStrayDoubleClicks(root);
  submitOnce(root);
  if (root.matches(".bk-statusbar")) hideSavedUntilHeard(root, model);
  on("click", ".bk-spot", tapNearestSpot);
  const noteNewButtons = secondTapGuard(root);
  const keepFocus = focusKeeper(root);
  const keepMarks = markWhatIsPointedAt(root);
  const showAnswer = answerShower(root);
  const tend = () => {
    shareStyles(root);
    keepMarks();
    describe(root);
    root.querySelectorAll(".bk-choices button, .bk-solved").forEach(stackFractions);
    noteNewButtons();
    keepFocus();
    showAnswer();
  };
  const changes = { subtree: true, childList: true, attributeFilter: ["class", "disabled"] };
  new MutationObserver(tend).observe(root, changes);
  tend();
}

// A widget brings its style sheets, so it is never seen without them. The page then keeps one copy
// of each, after Jupyter's own and outside any cell's output, which may be cleared.
function shareStyles(root) {
  if (!root.isConnected) return;
  for (const sheet of root.querySelectorAll("style")) {
    const shelf = document.querySelector(".bk-styles") ?? addHidden("div", { className: "bk-styles" });
    const kept = [...document.querySelectorAll("#bk-tokens, .bk-styles > style")];
    if (kept.some((it) => it.textContent.trim() === sheet.textContent.trim())) sheet.remove();
    else shelf.append(sheet);
  }
}

// While Python is busy, "Saved" is not about the latest press. A message sent after that press is dealt with after it.
// Typed text is sent within a pause, so its message waits for longer than that.
function hideSavedUntilHeard(root, model) {
  let presses = 0;
  const pressed = ({ type, target }) => {
    if (!root.isConnected || !target.closest(".bk :is(button, input, select, textarea)")) return;
    const press = ++presses;
    const status = ({ content }) => content.execution_state === "idle" && press === presses && delete root.dataset.unheard;
    root.dataset.unheard = "";
    setTimeout(() => press === presses && model.send({}, { iopub: { status } }), type === "input" ? 2 * TYPING.pause : 0);
  };
  for (const type of ["click", "input", "change"]) document.addEventListener(type, pressed, { capture: true });
}

// The first click can put another button under the pointer, as Roll does with "End turn".
// And a second click on a switch of class bk-once would only undo the first.
// On a button that checks an answer, it would cost a second try.
function ignoreStrayDoubleClicks(root) {
  let first = null;
  const check = (event) => {
    if (event.detail < 2) first = event.target;
    else if (event.target !== first || first.matches(".bk-once, .bk-entry button")) event.stopPropagation();
  };
  root.addEventListener("click", check, { capture: true });
}

// The first press empties the box, so a second tap or Enter, with no typing between, would submit nothing.
function submitOnce(root) {
  let last = null;
  const check = (event) => {
    const button = event.target.closest(".bk-entry button");
    if (button && button === last?.button && event.timeStamp - last.timeStamp < SECOND_TAP.afterFirst) event.stopPropagation();
    else last = { button, timeStamp: event.timeStamp };
  };
  root.addEventListener("input", () => (last = null), { capture: true });
  root.addEventListener("click", check, { capture: true });
}

// A browser counts only the quickest two taps as a double one. A slower second tap, on a button
// that came under the finger too lately to have been read, was still meant for the first button.
function secondTapGuard(root) {
  const cameAt = new WeakMap();
  let last = null;
  let isFinger = false;
  const isStray = (button, { clientX, clientY, timeStamp }) => {
    if (!last || button === last.button || !button.closest(".bk-app, .bk-board")) return false;
    if (!isFinger && !last.button.matches(".bk-actions .bk-primary")) return false;
    if (button.matches(".bk-spot") && last.button.matches(".bk-spot")) return false; // neighbors
    const isNear = Math.hypot(clientX - last.clientX, clientY - last.clientY) < SECOND_TAP.pixels;
    const isUnread = timeStamp - (cameAt.get(button) ?? -Infinity) < SECOND_TAP.afterChange;
    return isNear && (timeStamp - last.timeStamp < SECOND_TAP.afterFirst || isUnread);
  };
  const check = (event) => {
    const { detail, clientX, clientY, timeStamp } = event;
    const button = event.target.closest("button");
    if (!button || !detail) return; // A key's click has no detail.
    if (isStray(button, event)) event.stopPropagation();
    else last = { button, clientX, clientY, timeStamp };
  };
  root.addEventListener("pointerdown", (event) => (isFinger = event.pointerType !== "mouse"), { capture: true });
  root.addEventListener("click", check, { capture: true });
  let offered = [];
  return () => {
    const now = [...root.querySelectorAll(".bk-next")];
    for (const button of now) if (!offered.includes(button)) cameAt.set(button, performance.now());
    offered = now;
  };
}

// What a press brings up may be off the screen, as it is below the board on a phone.
function answerShower(root) {
  const onShow = () => [...root.querySelectorAll(ANSWERS)].filter((it) => it.closest(".bk") === root && it.offsetHeight);
  let before = null;
  let timer;
  const pressed = ({ target }) => (before = target.closest("button") && onShow());
  root.addEventListener("click", pressed, { capture: true });
  const scroll = () => {
    const answer = before && onShow().find((it) => !before.includes(it));
    if (!answer) return;
    before = null;
    const isLong = answer.offsetHeight > innerHeight / 2; // Then half the screen stays as it was.
    if (isLong && answer.getBoundingClientRect().top < innerHeight * 0.6) return;
    answer.style.scrollMargin = isLong ? "50vh 0 0" : "3em 0 0.5em";
    answer.scrollIntoView({ block: isLong ? "start" : "nearest" });
  };
  return () => {
    clearTimeout(timer); // It arrives in parts.
    if (before) timer = unlessPressed(scroll, 80);
  };
}

// Attributes that ipywidgets has no way to set.
function describe(root) {
  const each = (selector, act) => root.querySelectorAll(selector).forEach(act);
  each("canvas:not([inert])", (canvas) => (canvas.inert = true));
  each(".noUi-handle:not([aria-label])", (handle) => {
    handle.ariaLabel = handle.closest(".jupyter-widgets").querySelector("label").textContent;
  });
  each("[class*=bk-holds-] > :is(input, textarea):not([maxlength])", (box) => (box.maxLength = box.parentElement.className.match(/bk-holds-(\d+)/)[1]));
  each(".bk-rules:not([tabindex])", (rules) => (rules.tabIndex = 0)); // so that keys can scroll it
  each(".bk-code:not([translate])", (code) => code.setAttribute("translate", "no"));
  each(".bk-opener", (button) => (button.ariaExpanded = button.classList.contains("bk-on")));
  each(".bk-toggle", (button) => (button.ariaPressed = button.classList.contains("bk-on")));
}

// When a keyboard player's control goes away, hand the focus to the next thing to do.
function focusKeeper(root) {
  let held = null;
  let isOurChoice = false; // so a better control that turns up late may still take over
  let timer;
  root.addEventListener("focusin", ({ target }) => {
    held = target.closest(".bk") === root && target.matches(":focus-visible") ? target : null;
    isOurChoice = false;
  });
  // A control that got the focus from a click or a screen reader may not have been :focus-visible.
  root.addEventListener("keydown", ({ target }) => target.closest(".bk") === root && (held = target), { capture: true });
  document.addEventListener("pointerdown", () => (held = null));
  const handOn = () => {
    const active = document.activeElement;
    if (!held || ![held, document.body].includes(active)) return;
    if (active === held && isUsable(held) && !isOurChoice) return;
    const controls = NEXT_CONTROLS.flatMap((selector) => [...root.querySelectorAll(selector)]);
    controls.find(isUsable)?.focus({ preventScroll: true });
    isOurChoice = true;
  };
  return () => {
    clearTimeout(timer); // the controls for one step arrive one by one
    timer = setTimeout(handOn, 40);
  };
}

function isUsable(control) {
  return control.isConnected && !control.disabled && control.offsetParent !== null;
}

// A finger is wider than a marble, so the spots' places to tap overlap.
function tapNearestSpot(event) {
  if (!event.detail || event.cancelBubble) return; // a key, which has no position, or a stray click
  const distance = (spot) => {
    const { x, y, width, height } = spot.getBoundingClientRect();
    return Math.hypot(x + width / 2 - event.clientX, y + height / 2 - event.clientY);
  };
  // A screen reader's click may have no true position either.
  if (distance(event.target) > event.target.offsetWidth + 28) return;
  const [nearest] = [...event.target.parentElement.children].sort((a, b) => distance(a) - distance(b));
  if (nearest === event.target) return;
  event.stopPropagation();
  nearest.click();
}

function moveByArrow(event) {
  const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };
  const direction = arrows[event.key];
  if (!direction) return;
  event.preventDefault();
  const from = event.target.getBoundingClientRect();
  const cost = (spot) => {
    const to = spot.getBoundingClientRect();
    const [dx, dy] = [to.x - from.x, to.y - from.y];
    const ahead = dx * direction[0] + dy * direction[1];
    return ahead > 1 ? ahead + 2 * Math.abs(dx * direction[1] + dy * direction[0]) : Infinity;
  };
  const spots = [...event.target.parentElement.children].filter((spot) => cost(spot) < Infinity);
  spots.sort((a, b) => cost(a) - cost(b))[0]?.focus();
}

// So that text which is not yet submitted is saved too. A box sends its text on "change".
function sendTyped(box) {
  box.unsentSince = null;
  box.dispatchEvent(new Event("change", { bubbles: true }));
}

function sendAsItIsTyped({ target }) {
  target.unsentSince ??= performance.now();
  clearTimeout(target.pause);
  // Steady typing has no pause to wait for.
  const isDue = performance.now() - target.unsentSince > TYPING.longestWait;
  target.pause = setTimeout(sendTyped, isDue ? 0 : TYPING.pause, target);
}

function sayIfFull({ target }) {
  const [field, most] = [target.parentElement, target.maxLength];
  const said = field.querySelector(".bk-full");
  if (target.value.length < most - 1) return said?.remove(); // An emoji needs two places.
  const textContent = `This box is full. It holds ${most.toLocaleString("en")} characters.`;
  if (!said) field.appendChild(Object.assign(document.createElement("p"), { className: "bk-full", textContent })).setAttribute("role", "alert");
}

// Until she leaves the box, words that Python suggested a moment ago cannot replace hers.
function keepWhatIsTyped({ target }) {
  if (Object.getOwnPropertyDescriptor(target, "value")) return;
  const { get } = Object.getOwnPropertyDescriptor(HTMLTextAreaElement.prototype, "value");
  Object.defineProperty(target, "value", { configurable: true, get, set: () => sendAsItIsTyped({ target }) });
  target.addEventListener("blur", () => delete target.value, { once: true });
}

// Leaving the box sends its text, so Python has all of it before the click arrives.
function submitOnEnter(event) {
  if (event.key !== "Enter") return;
  event.preventDefault();
  const button = event.target.closest(".bk-entry, .bk-guesses").querySelector(".bk-entry button, .bk-lock");
  button.focus();
  button.click();
  event.target.focus();
}

function nextOnEnter({ key, target }) {
  if (key !== "Enter") return;
  const boxes = [...target.closest(".bk-series").querySelectorAll("input, textarea")];
  const moveOn = () => boxes[boxes.indexOf(target) + 1]?.focus();
  // Afterward, so that Enter can first take a suggestion, and puts no line in the next box.
  if (boxes.some((box) => box.list || box.matches("textarea"))) setTimeout(moveOn);
  else moveOn(); // On a busy page, the next key could come before a timer.
}

function download(name, bytes, opens) {
  const href = URL.createObjectURL(new Blob([bytes], { type: opens ? "text/html" : "" }));
  if (opens && open(href)) return;
  const link = addHidden("a", { href, download: name });
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function chooseFile(model, button) {
  const [multiple, isPicture] = [".bk-several", ".bk-for-picture"].map((it) => button.matches(it));
  // A new one each time, since choosing the same file again would not count as a change.
  document.querySelector(".bk-file-input")?.remove();
  const input = addHidden("input", { type: "file", className: "bk-file-input", multiple });
  if (isPicture) input.accept = "image/png, image/jpeg, image/webp, image/gif";
  const prepared = (file) => (isPicture ? shrunk(file, model.get("picture_bytes")).catch(() => new File([], file.name)) : file);
  input.onchange = async () => upload(model, await Promise.all([...input.files].map(prepared)));
  input.click();
}

// A large picture is drawn ever smaller, until it fits. A file that is no picture goes as empty.
async function shrunk(file, mostBytes) {
  const picture = await createImageBitmap(file);
  let small = file;
  for (let side = 1200; small.size > mostBytes && side > 100; side *= 0.85) {
    const scale = Math.min(1, side / Math.max(picture.width, picture.height));
    const [width, height] = [picture.width, picture.height].map((it) => Math.ceil(it * scale));
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    const pen = Object.assign(canvas.getContext("2d"), { fillStyle: "white", imageSmoothingQuality: "high" });
    pen.fillRect(0, 0, width, height); // A JPEG has no clear parts.
    pen.drawImage(picture, 0, 0, width, height);
    small = await new Promise((done) => canvas.toBlob(done, "image/jpeg", 0.75));
  }
  return new File([small], file.name);
}

// In pieces, since a server drops a large message. A folder cannot be read, and goes as empty.
async function upload(model, files) {
  const read = (file) => file.slice(0, model.get("upload_bytes")).arrayBuffer();
  for (const file of files) {
    const bytes = await read(file).catch(() => new ArrayBuffer(0));
    const about = { upload: file.name, size: bytes.byteLength, more: file !== files[files.length - 1] };
    for (let start = 0; start === 0 || start < about.size; start += PIECE_BYTES) {
      model.send({ ...about, start }, undefined, [bytes.slice(start, start + PIECE_BYTES)]);
    }
  }
}

function dragFiles(event, model) {
  if (!event.dataTransfer.types.includes("Files")) return;
  event.preventDefault(); // or the browser leaves the page, to show the file
  event.target.closest(".bk-drop").classList.toggle("bk-over", event.type === "dragover");
  if (event.type === "drop") upload(model, [...event.dataTransfer.files]);
}

// During the click itself, which is the only time that Safari allows it.
function copyCode(root) {
  const box = root.querySelector("textarea[readonly]");
  box.select();
  if (!document.execCommand("copy")) navigator.clipboard?.writeText(box.value);
}

// iOS may ignore an element that is not in the document, or forget it while its dialog is open.
function addHidden(tag, properties) {
  const element = Object.assign(document.createElement(tag), properties, { hidden: true });
  return document.body.appendChild(element);
}

export default { initialize, render };
