// The browser's half of outcome_grid.py: a block of squares for each face of the first die.

function render({ model, el }) {
  const faces = Array.from({ length: model.get("faces") }, (_, index) => index + 1);
  const firsts = model.get("dice") === 3 ? faces.map((face) => [face]) : [[]];
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };
  const squares = new Map();
  const counter = make("p", { className: "bk-count" });

  const show = () => {
    const painted = new Set(model.get("painted"));
    for (const [outcome, square] of squares) square.ariaPressed = painted.has(outcome);
    counter.textContent = `Painted: ${painted.size} of ${squares.size}`;
  };
  const paint = (outcomes, isOn) => {
    const others = model.get("painted").filter((outcome) => !outcomes.includes(outcome));
    model.set("painted", isOn ? [...others, ...outcomes] : others);
    model.save_changes();
  };
  const isPainted = (outcome) => model.get("painted").includes(outcome);
  const button = (className, text, ariaLabel, outcomes) => {
    const onclick = () => paint(outcomes, !outcomes.every(isPainted));
    return make("button", { className, ariaLabel, onclick, tabIndex: -1 }, text);
  };

  const block = (first) => {
    const name = (row, column) => [...first, row, column].join(" ");
    const where = first.length ? `First die ${first}, ` : "";
    const line = (kind, n, outcomes) => button("bk-line", n, `${where}${kind} ${n}`, outcomes);
    const cells = [make("span", {})];
    cells.push(...faces.map((c) => line("column", c, faces.map((r) => name(r, c)))));
    for (const row of faces) {
      cells.push(line("row", row, faces.map((c) => name(row, c))));
      for (const outcome of faces.map((column) => name(row, column))) {
        squares.set(outcome, button("bk-square", outcome.replaceAll(" ", ""), outcome, [outcome]));
        cells.push(squares.get(outcome));
      }
    }
    cells[1].tabIndex = 0; // one Tab stop a block, and the arrow keys within it
    const grid = make("div", { onkeydown: (event) => step(event, cells, faces.length + 1) }, ...cells);
    grid.style.gridTemplateColumns = `repeat(${faces.length + 1}, 1fr)`;
    return make("div", {}, make("b", {}, first.length ? `First die: ${first}` : ""), grid);
  };

  const blocks = make("div", { className: "bk-blocks" }, ...firsts.map(block));
  // A mouse paints as it drags. A finger only taps, so that it can still scroll the page.
  blocks.onpointerout = ({ pointerType, buttons, target, relatedTarget }) => {
    const crossed = [target, relatedTarget].filter((element) => element?.matches(".bk-square"));
    if (pointerType === "mouse" && buttons === 1) paint(crossed.map((it) => it.ariaLabel), true);
  };
  el.append(blocks, counter);
  model.on("change:painted", show);
  show();
}

function step(event, cells, width) {
  const offset = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -width, ArrowDown: width }[event.key];
  if (!offset) return;
  event.preventDefault();
  cells[cells.indexOf(event.target) + offset]?.focus();
}

export default { render };
