// The browser's half of the grid in cards/outcomes.py. Three axes make a block for each first face.

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function render({ model, el }) {
  const [axes, titles, texts] = ["axes", "titles", "texts"].map((name) => model.get(name));
  const [rows, columns] = axes.slice(-2).map((axis) => axis.map((_, index) => index + 1));
  const firsts = axes.length === 3 ? axes[0].map((_, index) => [index + 1]) : [[]];
  const squares = new Map();
  const counter = make("p", { className: "bk-count" });

  const show = () => {
    const painted = new Set(model.get("painted"));
    for (const [outcome, square] of squares) square.ariaPressed = painted.has(outcome);
    counter.textContent = `Painted: ${painted.size} of ${squares.size}`;
  };
  const paint = (outcomes, isOn) => {
    if (model.get("locked")) return;
    const others = model.get("painted").filter((outcome) => !outcomes.includes(outcome));
    model.set("painted", isOn ? [...others, ...outcomes] : others);
    model.save_changes();
  };
  const isPainted = (outcome) => model.get("painted").includes(outcome);
  const button = (className, text, ariaLabel, places) => {
    const outcomes = places.filter((it) => it in texts);
    const onclick = () => paint(outcomes, !outcomes.every(isPainted));
    return make("button", { className, ariaLabel, onclick, tabIndex: -1 }, text);
  };
  const square = (outcome) => {
    if (!(outcome in texts)) return make("span", { className: "bk-gap", tabIndex: -1 });
    const faces = outcome.split(" ").map((place, axis) => axes[axis][place - 1]).join(" ");
    // Someone who uses voice control says what they see, such as "642".
    const name = texts[outcome].replaceAll(",", " ") === faces ? faces : `${texts[outcome]}: ${faces}`;
    squares.set(outcome, Object.assign(button("bk-square", texts[outcome], name, [outcome]), { value: outcome }));
    return squares.get(outcome);
  };

  const block = (first) => {
    const name = (row, column) => [...first, row, column].join(" ");
    const face = first.length ? axes[0][first[0] - 1] : "";
    const line = (kind, label, outcomes) => button("bk-line", label, `${face && `${titles[0]} ${face}, `}${kind} ${label}`, outcomes);
    const cells = [make("span", {})];
    cells.push(...columns.map((c) => line("column", axes.at(-1)[c - 1], rows.map((r) => name(r, c)))));
    for (const row of rows) {
      const outcomes = columns.map((column) => name(row, column));
      cells.push(line("row", axes.at(-2)[row - 1], outcomes), ...outcomes.map(square));
    }
    cells[1].tabIndex = 0; // one Tab stop a block, and the arrow keys within it
    const grid = make("div", { onkeydown: (event) => step(event, cells, columns.length + 1) }, ...cells);
    const title = face ? `${titles[0]}: ${face}` : `${titles[0]} down the side, ${titles[1].toLowerCase()} along the top`;
    return make("div", {}, make("b", {}, title), grid);
  };

  const blocks = make("div", { className: "bk-blocks" }, ...firsts.map(block));
  blocks.style.setProperty("--columns", columns.length);
  paintByDragging(blocks, paint, isPainted);
  el.append(blocks, counter);
  model.on("change:painted", show);
  show();
}

// A drag does to every square what a tap would do to the first.
function paintByDragging(blocks, paint, isPainted) {
  let first, isOn, last;
  blocks.onpointerdown = (event) => {
    [first, last] = [event.target.closest(".bk-square")?.value, event];
    isOn = !isPainted(first);
  };
  blocks.onpointermove = (event) => {
    if (!first || event.buttons !== 1) return;
    const crossed = new Set([first, ...squaresBetween(last, event)]);
    last = event;
    if (crossed.size > 1) paint([...crossed], isOn);
  };
  blocks.onpointerup = () => (first = undefined);
}

// A quick finger can cross a square between two events.
function* squaresBetween(from, to) {
  const [dx, dy] = [to.clientX - from.clientX, to.clientY - from.clientY];
  const steps = Math.ceil(Math.hypot(dx, dy) / 20) || 1;
  for (let n = 1; n <= steps; n++) {
    const under = document.elementFromPoint(from.clientX + (dx * n) / steps, from.clientY + (dy * n) / steps);
    if (under?.matches(".bk-square")) yield under.value;
  }
}

function step(event, cells, width) {
  const offset = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!offset) return;
  event.preventDefault();
  cells[cells.indexOf(event.target) + offset]?.focus();
}

export default { render };
