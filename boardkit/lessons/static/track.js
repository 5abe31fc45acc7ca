// The browser's half of designs/ui/race_editor.py. It shows a drag as it happens, and reports only its two ends.

const TOOLS = {
  jump: ["Ladder or chute", "Drag up from a square to make a ladder, or down to make a chute. Or tap one square, and then another."],
  again: ["Another roll", "Tap a square. A player who lands there gets another roll."],
  miss: ["Miss a turn", "Tap a square. A player who lands there misses a turn."],
  remove: ["Remove", "Tap a marked square, or one end of a ladder or chute, to remove it."],
};
const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function render({ model, el }) {
  let [tool, held, squares] = ["jump", 0, []]; // `held` is the square that a drag or a first tap began on
  const [wood, paint, numbers, sketch, grid] = ["", "", "", "bk-sketch", "bk-track-squares"].map((className) => make("div", { className }));
  const board = make("div", { className: "bk-track" }, wood, paint, numbers, sketch, grid);
  const note = make("p", { className: "bk-track-note" });
  const button = (text, onclick) => make("button", { className: "bk-button jupyter-button", onclick }, text);
  const tools = Object.entries(TOOLS).map(([value, [name]]) => Object.assign(button(name, () => choose(value)), { value }));
  const undo = button("Undo", () => send("undo"));
  note.setAttribute("role", "status");
  grid.setAttribute("role", "group");
  grid.setAttribute("aria-label", "The squares of the track. Use the arrow keys to move, and Enter to choose.");

  const say = (text, isRefusal = false) => {
    note.textContent = text;
    note.classList.toggle("bk-refused", isRefusal);
  };
  const hold = (square) => {
    held = square;
    squares.forEach((it, index) => it.classList.toggle("bk-held", index + 1 === square));
  };
  const letGo = () => {
    hold(0);
    sketch.innerHTML = "";
    say(TOOLS[tool][1]);
  };
  const choose = (chosen) => {
    tool = board.dataset.tool = chosen;
    for (const it of tools) it.setAttribute("aria-pressed", it.classList.toggle("bk-on", it.value === tool));
    letGo();
  };
  const send = (what, ...on) => {
    hold(0); // The sketch stays until the real thing is drawn.
    model.send({ tool: what, squares: on });
  };
  // A held end moves, and the other end stays. From any other square a new one begins.
  const endsFor = (square) => model.get("paint").ends[held]?.map((it) => (it === held ? square : it)) ?? [held, square];
  const preview = (square, at) => {
    if (held) sketch.innerHTML = sketched(model.get("track"), endsFor(square), square, at);
  };
  const tap = (square) => {
    if (tool !== "jump") return send(tool, square);
    if (held === square) return letGo();
    if (held) return send(tool, held, square);
    hold(square);
    const what = square in model.get("paint").ends ? "this end moves to" : "the ladder or chute leads to";
    say(`You chose square ${square}. Now choose the square that ${what}.`);
  };

  const showTrack = () => {
    const track = model.get("track");
    [wood.innerHTML, numbers.innerHTML] = [track.wood, track.numbers];
    board.style.setProperty("--shape", track.width / track.height);
    board.style.setProperty("--widest", `${1.4 * track.width}px`);
    squares = track.middles.map((middle, index) => squareButton(track, middle, index + 1));
    grid.replaceChildren(...squares);
    showPaint();
  };
  const showPaint = () => {
    const { svg, names } = model.get("paint");
    paint.innerHTML = svg;
    squares.forEach((it, index) => it.setAttribute("aria-label", `Square ${index + 1}${names[index + 1] ?? ""}`));
  };
  const showReply = () => {
    const { text, is_refusal, can_undo } = model.get("reply");
    if (!held) letGo(); // She may have begun the next one already.
    if (text && !held) say(text, is_refusal);
    undo.disabled = !can_undo;
  };

  let drag = null;
  grid.onpointerdown = (event) => {
    if (!event.isPrimary || event.button) return;
    drag = tool === "jump" && event.target.value ? { from: +event.target.value, hasLeft: false } : null;
    if (drag) event.target.setPointerCapture(event.pointerId);
  };
  grid.onpointermove = (event) => {
    if (!event.isPrimary) return;
    const [square, at] = under(model.get("track"), board, event);
    if (drag && event.buttons && !drag.hasLeft && square !== drag.from) {
      drag.hasLeft = true;
      hold(drag.from);
    }
    preview(square, at);
  };
  grid.onpointerup = (event) => {
    if (!event.isPrimary || !drag?.hasLeft || !held) return;
    const [square] = under(model.get("track"), board, event);
    if (!square || square === held) return letGo();
    preview(square);
    send(tool, held, square);
  };
  grid.onpointercancel = () => drag?.hasLeft && letGo();
  grid.onclick = (event) => {
    const endsADrag = event.detail && drag?.hasLeft;
    drag = null;
    if (event.target.value && !endsADrag) tap(+event.target.value);
  };
  grid.addEventListener("focusin", (event) => {
    for (const it of squares) it.tabIndex = it === event.target ? 0 : -1; // one Tab stop for the board
    preview(+event.target.value);
  });
  grid.onkeydown = (event) => {
    const square = +event.target.value;
    if (event.key in ARROWS) squares[neighbor(model.get("track"), square, ARROWS[event.key]) - 1]?.focus();
    else if (event.key === "Escape") letGo();
    else if (["Delete", "Backspace"].includes(event.key)) send("remove", square);
    else return;
    event.preventDefault();
    event.stopPropagation();
  };

  el.append(make("div", { className: "bk-track-tools" }, ...tools, undo), note, board);
  model.on("change:track", () => (hold(0), showTrack()));
  model.on("change:paint", showPaint);
  model.on("change:reply", showReply);
  showTrack();
  choose(tool);
  showReply();
}

function squareButton({ width, height, cell }, [x, y], value) {
  const button = make("button", { value, tabIndex: value === 1 ? 0 : -1 });
  const [left, top] = [(x - cell[0] / 2) / width, (y - cell[1] / 2) / height];
  button.style.cssText = `left:${100 * left}%;top:${100 * top}%;width:${(100 * cell[0]) / width}%;height:${(100 * cell[1]) / height}%`;
  return button;
}

// The square at a point of the picture, or 0 if there is none.
function squareAt({ middles, cell }, [x, y]) {
  return 1 + middles.findIndex(([a, b]) => Math.abs(a - x) <= cell[0] / 2 && Math.abs(b - y) <= cell[1] / 2);
}

function under(track, board, event) {
  const box = board.getBoundingClientRect();
  const at = [event.clientX - box.left, event.clientY - box.top].map((it) => (it * track.width) / box.width);
  return [squareAt(track, at), at];
}

function neighbor(track, square, way) {
  return squareAt(track, track.middles[square - 1].map((it, axis) => it + way[axis] * track.cell[axis]));
}

// The ladder or chute that letting go would make. Off the track, its loose end follows the finger.
function sketched(track, [start, end], square, at) {
  const [from, to] = [start, end].map((it) => (it ? track.stands[it - 1] : at));
  if (!from || !to || start === end) return "";
  const [across, down] = [to[0] - from[0], to[1] - from[1]];
  const [length, isUp] = [Math.hypot(across, down), start && end ? end > start : down < 0];
  const rungs = Array.from({ length: length / 15 + 1 }, (_, n) => `M${15 * n},-9v18`).join("");
  const ladder = `M0,-9H${length}M0,9H${length}${rungs}`;
  const chute = `M0,0q${length / 4},${Math.min(30, length / 5)} ${length / 2},0t${length / 2},0`;
  const turned = `translate(${from}) rotate(${(Math.atan2(down, across) * 180) / Math.PI})`;
  const line = `<path d="${isUp ? ladder : chute}"/>`;
  const [x, y] = track.middles[square - 1] ?? [];
  // A finger hides the square that it is on, so the number is shown above it.
  const flag = `<g transform="translate(${x} ${y})"><rect x="-31" y="-31" width="62" height="62" rx="9"/><circle cy="-62" r="25"/><text y="-53">${square}</text></g>`;
  return `<svg viewBox="0 0 ${track.width} ${track.height}" aria-hidden="true" class="${isUp ? "bk-rising" : "bk-falling"}"><g transform="${turned}">${line}${line}</g>${square ? flag : ""}</svg>`;
}

export default { render };
