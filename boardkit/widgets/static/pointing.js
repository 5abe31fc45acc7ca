// A line of text that names a place carries its mark, as an SVG path (see board/overlay.py).
// Pointing at the line, tapping it or focusing it draws that on the board, without asking Python.

function markWhatIsPointedAt(root) {
  let hovered = null;
  let chosen = null; // by a tap or the keyboard, so it stays when the pointer leaves
  let marked = null;
  const lineAt = (target) => {
    if (target.closest(".bk") !== root) return null;
    const line = target.closest("[data-mark], .bk-pointing");
    return line?.matches("[data-mark]") ? line : line?.querySelector("[data-mark]");
  };
  // A list is written afresh as it grows, and the same line may still be in it.
  const stillShown = (line) => {
    const lines = line ? [line, ...root.querySelectorAll("[data-mark]")] : [];
    return lines.find((it) => it.offsetParent && it.dataset.mark === line.dataset.mark);
  };
  const draw = () => {
    hovered = hovered?.offsetParent ? hovered : null;
    chosen = stillShown(chosen);
    const line = hovered ?? chosen;
    const marks = root.querySelector(".bk-marks");
    if (!marks || marks.closest(".bk") !== root) return;
    for (const path of marks.children) {
      path.setAttribute("d", line?.dataset[path.matches(".bk-better") ? "better" : "mark"] ?? "");
    }
    marked?.removeAttribute("data-pointed");
    line?.setAttribute("data-pointed", "");
    marked = line;
    marks.closest(".bk-table").toggleAttribute("data-in-view", Boolean(chosen));
  };
  const choose = ({ target }) => {
    chosen = lineAt(target);
    draw();
    if (chosen) keepClearOfTheBoard(chosen, root.querySelector(".bk-table"));
  };
  const on = (type, handle) => root.addEventListener(type, handle, { capture: true });
  on("pointerover", ({ target, pointerType }) => {
    const line = pointerType === "touch" ? null : lineAt(target);
    if (line === hovered) return;
    hovered = line;
    draw();
  });
  root.addEventListener("pointerleave", () => {
    hovered = null;
    draw();
  });
  on("click", (event) => {
    choose(event);
    // A line about another position has a button to go there, which a tap on its words presses.
    const row = chosen?.contains(event.target) ? chosen.closest(".bk-pointing") : null;
    row?.querySelector(".bk-go-there")?.click();
  });
  on("focusin", (event) => {
    // A press focuses too, and the board must not move until the press is over.
    if (!event.target.matches(":focus-visible")) return;
    hovered = null;
    choose(event);
  });
  return () => marked && draw();
}

// On a narrow screen the board comes down to stay in view, and the line must not end up under it.
function keepClearOfTheBoard(line, board) {
  const [text, table] = [line.getBoundingClientRect(), board.getBoundingClientRect()];
  if (text.left >= table.right || text.top >= table.bottom) return;
  line.style.scrollMarginTop = `${table.bottom + 8}px`;
  line.scrollIntoView({ block: "start" });
}
