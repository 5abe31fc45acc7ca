// The browser's half of cards/guide.py. It goes by classes, never by words, which may be translated.

const PASSAGES = ".jp-MarkdownOutput, .bk-passage, .bk-opening > div > :is(h1, p)";
const SPOKEN = ".bk-prompt p + p, .bk-how, .bk-choices button, .bk-reply, .bk-recap, .bk-asked";
const EXPLAINED = ".jp-MarkdownOutput, .bk-passage :is(p, li), .bk-prompt p, .bk-reply p, .bk-working, .bk-asked p";
const FINISHED = ".bk-done:not(.bk-passed-over)";
const NO_VOICE = "This device has no voice of its own for this language. You can add one in its settings.";

const choices = (name) =>
  LOOKS[name].map((it, n) => `<label><input type="radio" name="${name}" value="${it}" ${n ? "" : "checked"}>${it}</label>`).join("");
const BAR = `
  <div class="bk-meaning" hidden><p></p><button data-do="close">Close</button></div>
  <form hidden>
    <fieldset><legend>Text size</legend>${choices("size")}</fieldset>
    <fieldset><legend>Spacing</legend>${choices("spacing")}</fieldset>
  </form>
  <div class="bk-progress"></div>
  <div class="bk-tools">
    <div class="bk-place">
      <button data-do="back" aria-label="Look at the step before" translate="no">‹</button>
      <button data-do="here" title="Show this step"></button>
      <button data-do="on" aria-label="Look at the next step" translate="no">›</button>
    </div>
    <button data-do="read">Read aloud</button>
    <button data-do="looks" aria-expanded="false">Text</button>
  </div>
  <p class="bk-unseen" role="status"></p>`;

const onShow = (selector, root = document) => [...root.querySelectorAll(selector)].filter((it) => it.offsetHeight);
const openCards = () => onShow(".bk-activity > .bk-card");
const isDone = (card) => card.closest(".bk-done") !== null;
const follows = (later, earlier) => earlier.compareDocumentPosition(later) & Node.DOCUMENT_POSITION_FOLLOWING;

// The text between a card and the step before it belongs to the card.
function textBefore(card) {
  const steps = [...document.querySelectorAll(".bk-step")];
  const before = steps[steps.indexOf(card?.closest(".bk-step")) - 1];
  return onShow(PASSAGES).filter((it) => (!card || follows(card, it)) && (!before || follows(it, before)));
}

// As much of the card as fits, down to its button, without losing `first` off the top.
function bringIntoView(card, first) {
  card.scrollIntoView({ block: card.offsetHeight > innerHeight / 2 ? "end" : "nearest" });
  const clear = (document.querySelector(".boardkit-statusbar")?.offsetHeight ?? 0) + 8;
  document.documentElement.style.setProperty("--bk-clear", `${clear}px`);
  if (first.getBoundingClientRect().top < clear) first.scrollIntoView({ block: "start" });
}

// While the header shows, Voilà's scroll box ends that much below the screen.
function tellOverhang() {
  const bottom = document.querySelector(".jp-LabShell")?.getBoundingClientRect().bottom ?? 0;
  document.documentElement.style.setProperty("--bk-overhang", `${Math.max(0, bottom - innerHeight)}px`);
}

class Bar {
  element = Object.assign(document.createElement("aside"), { className: "bk bk-guide", innerHTML: BAR });
  #card; // that the pupil is looking at
  #seen = new WeakSet();
  #shown = "";
  #reading = null;
  #growth;
  #turnedTo;
  called = 0; // the number of a step that Python wants shown

  constructor(signal, turnedTo) {
    this.#turnedTo = turnedTo;
    this.element.setAttribute("aria-label", "Your place, and help with reading");
    const tellHeight = () => document.documentElement.style.setProperty("--bk-guide-height", `${this.element.offsetHeight}px`);
    new ResizeObserver(() => requestAnimationFrame(tellHeight)).observe(this.element);
    offerLooks(this.#part("form"));
    // The text above the card has grown or shrunk, and moved it.
    this.#part("form").addEventListener("change", () => this.#card && bringIntoView(this.#card, this.#card));
    localVoice(); // Some browsers load their voices only once they are asked.
    this.element.onclick = ({ target }) => this[target.closest("[data-do]")?.dataset.do]?.();
    const on = (type, heard) => document.addEventListener(type, heard, { signal, capture: true });
    on("scroll", tellOverhang);
    tellOverhang();
    for (const type of ["pointerdown", "click", "keydown", "input", "wheel"]) on(type, () => this.#growth?.disconnect());
    on("click", (event) => this.#touched(event));
    on("focusin", (event) => this.#touched(event));
    on("keydown", (event) => {
      if (event.key === "Escape") this.close();
      if (!["Enter", " "].includes(event.key) || !event.target.matches(".bk-word")) return;
      event.preventDefault();
      event.target.click();
    });
  }

  #part = (selector) => this.element.querySelector(selector);
  #button = (name) => this.#part(`[data-do=${name}]`);

  #touched({ type, target }) {
    const word = type === "click" && target.closest?.(".bk-word")?.dataset.word;
    if (word) this.#tell(`${word[0].toUpperCase()}${word.slice(1)}: `, KEY_WORDS[word]);
    this.#card = target.closest?.(".bk-activity > .bk-card") ?? this.#card;
    this.#showPlace();
  }

  #tell(lead, text) {
    this.#part(".bk-meaning p").replaceChildren(Object.assign(document.createElement("b"), { textContent: lead }), text);
    this.#part(".bk-meaning").hidden = false;
    this.#part("[role=status]").textContent = lead + text;
  }

  // The page has changed, and may have opened a step.
  follow() {
    const isNew = (it) => !this.#seen.has(it) && this.#seen.add(it);
    onShow(EXPLAINED).filter(isNew).forEach(markKeyWords);
    const [cards, last] = [openCards(), this.#card];
    const fresh = cards.filter(isNew);
    // The step after an optional question is already open when that is answered.
    const isSolved = onShow(".bk-optional.bk-done:has(.bk-right)").filter(isNew).some((it) => it.contains(last ?? null));
    const next = isSolved && cards.slice(cards.indexOf(last)).find((it) => !isDone(it));
    const due = next || (fresh.find((it) => !isDone(it)) ?? fresh[fresh.length - 1]);
    const called = cards.find((it) => document.querySelectorAll(".bk-counted")[this.called - 1]?.contains(it));
    if (called) this.#answerCall(called);
    else if (due) this.#arriveAt(due, cards[cards.indexOf(due) - 1], last);
    else if (!cards.includes(last)) this.#card = undefined;
    // The teacher has just told them to wait, or sent a comment.
    const [told] = onShow(".bk-step:not(.bk-done) > .bk-from-teacher p, .bk-from-teacher b").filter(isNew);
    if (told && !called && !due && (last || !cards.length)) {
      this.#growth?.disconnect();
      told.closest(".bk-from-teacher").scrollIntoView({ block: "center" });
    }
    this.#showPlace();
  }

  #arriveAt(card, before, last) {
    if (before && before === last && !isDone(before)) return; // as while a quiz loads
    this.#growth?.disconnect();
    this.#card = card;
    this.#part(".bk-meaning").hidden = true;
    this.#hush();
    const active = document.activeElement;
    if (last && (active === document.body || before?.contains(active))) this.#focus();
    if (!before && !document.querySelector(".bk-done")) return; // A lesson begins at its title.
    const [reply] = last && before === last ? onShow(".bk-reply:not(.bk-brief)", before) : []; // which is yet to be read
    const [text] = textBefore(card);
    const comment = card.closest(".bk-step")?.querySelector(".bk-comment");
    const first = reply ?? comment ?? text?.querySelector("h1, h2, h3, p") ?? text ?? card;
    // A diagram is drawn after its card, so the card is kept in view until the pupil does something.
    this.#growth = new ResizeObserver(() => bringIntoView(card, first));
    this.#growth.observe(card);
  }

  #answerCall(card) {
    [this.called, this.#card] = [0, card];
    this.#growth?.disconnect();
    this.#hush();
    // Its top comes first, since they have not read down to it.
    this.#growth = new ResizeObserver(() => card.closest(".bk-step").scrollIntoView({ block: "start" }));
    this.#growth.observe(card);
  }

  #focus() {
    this.#card.tabIndex = -1;
    this.#card.focus({ preventScroll: true });
  }

  #showPlace() {
    const [steps, cards] = [[...document.querySelectorAll(".bk-counted")], openCards()];
    const place = steps.findIndex((it) => it.contains(this.#card ?? null));
    const looks = steps.map((it, n) => (n === place ? "bk-here" : it.matches(FINISHED) ? "bk-passed" : ""));
    const isWaiting = document.querySelector(".bk-stopped") && [undefined, cards[cards.length - 1]].includes(this.#card);
    this.#button("back").disabled = cards.indexOf(this.#card) < 1;
    this.#button("on").disabled = this.#card === cards[cards.length - 1];
    this.#part(".bk-place").hidden = !steps.length || !(this.#card || isWaiting);
    if (this.#shown === (this.#shown = `${looks} ${isWaiting}`)) return;
    if (place >= 0 && !steps[place].matches(FINISHED)) this.#turnedTo(place + 1);
    const [label, last] = [this.#card?.querySelector(".bk-number")?.textContent, steps.filter((it) => !it.matches(".bk-later-part")).length];
    this.#button("here").textContent = isWaiting ? "Waiting" : place < 0 ? "The end" : `Step ${label ?? place + 1} of ${last}`;
    this.#part(".bk-progress").innerHTML = looks.map((it) => `<i class="${it}"></i>`).join("");
  }

  #move(by) {
    const cards = openCards();
    this.#card = cards[cards.indexOf(this.#card) + by] ?? this.#card;
    this.#hush();
    this.#showPlace();
    if (!this.#card) return;
    bringIntoView(this.#card, this.#card);
    // A card may be taller than the screen, and whoever asks for it again wants its button.
    if (!by) onShow(".bk-primary, .bk-entry, .bk-choices, .bk-onward", this.#card)[0]?.scrollIntoView({ block: "nearest" });
    if (!by || this.#button(by < 0 ? "back" : "on").disabled) this.#focus();
  }

  #hush() {
    if (!this.#reading) return;
    this.#reading = null;
    this.#button("read").textContent = "Read aloud";
    speechSynthesis.cancel();
  }

  // The buttons, by their data-do.

  back = () => this.#move(-1);
  here = () => this.#move(0);
  on = () => this.#move(1);

  read() {
    if (this.#reading) return this.#hush();
    const voice = localVoice();
    if (!voice) return this.#tell("", NO_VOICE);
    const meaning = onShow(".bk-meaning p", this.element);
    const step = [...textBefore(this.#card), ...(this.#card ? onShow(SPOKEN, this.#card) : [])];
    const reading = (this.#reading = meaning.length ? meaning : step);
    this.#button("read").textContent = "Stop reading";
    speak(reading, voice, () => this.#reading === reading && this.#hush());
  }

  looks() {
    const form = this.#part("form");
    form.hidden = !form.hidden;
    this.#part(".bk-meaning").hidden = true;
    this.#button("looks").setAttribute("aria-expanded", !form.hidden);
    if (!form.hidden) form.querySelector(":checked").focus();
  }

  close() {
    this.#part(".bk-meaning").hidden = true;
    if (!this.#part("form").hidden) this.looks();
  }

  remove() {
    this.#hush();
    this.element.remove();
  }
}

function render({ model, el }) {
  const closed = new AbortController();
  let bar, timer;
  el.style.display = "none";
  const tend = () => {
    timer = null;
    // A teacher who tries out a set on her own page gets no bar.
    if (!el.isConnected || el.closest(".bk:not(.bk-activity, .bk-set)")) return bar?.remove();
    bar ??= new Bar(closed.signal, (number) => model.send({ turned_to: number }));
    if (!bar.element.isConnected) document.body.append(bar.element);
    bar.follow();
  };
  const tendSoon = () => (timer ??= setTimeout(tend, 150)); // A card arrives in parts.
  model.on("msg:custom", ({ go_to }) => bar && ((bar.called = go_to), tendSoon()));
  const changes = new MutationObserver(tendSoon);
  changes.observe(document.body, { subtree: true, childList: true, attributeFilter: ["class"] });
  tendSoon();
  return () => {
    changes.disconnect();
    clearTimeout(timer);
    closed.abort();
    bar?.remove();
  };
}

export default { render };
