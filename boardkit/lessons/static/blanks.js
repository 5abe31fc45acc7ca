// The browser's half of cards/fill_in.py. A blank is a text box, or a row of radio buttons.

const PAUSE = 250; // before what is typed is sent to be saved, even if the typing goes on

function render({ model, el }) {
  el.innerHTML = model.get("html");
  const blanks = [...el.querySelectorAll("input.bk-blank, [role=radiogroup]")];
  const nameOf = (blank) => blank.getAttribute("aria-label");
  const textOf = (blank) => blank.value ?? blank.querySelector(":checked")?.value ?? "";
  let timer;

  const send = () => {
    clearTimeout(timer);
    timer = null;
    model.set("answers", Object.fromEntries(blanks.map((it) => [nameOf(it), textOf(it)])));
    model.save_changes();
  };
  const fill = () => {
    for (const blank of blanks) {
      const text = model.get("answers")[nameOf(blank)] ?? "";
      if (blank.matches("input")) blank.value = text;
      if (blank.matches("input") && model.get("locked")) showSolved(blank);
      for (const dot of blank.querySelectorAll("input")) Object.assign(dot, { checked: dot.value === text, disabled: model.get("locked") });
    }
  };
  // A mark is about the text that was checked, and goes when that changes.
  const mark = () => {
    for (const blank of blanks) {
      const [verdict, text, reply] = model.get("verdicts")[nameOf(blank)] ?? [];
      const shown = text === textOf(blank) ? verdict : "";
      (blank.matches("input") ? blank.parentElement : blank).dataset.verdict = shown;
      blank.ariaInvalid = shown === "wrong";
      // A row's hint stays until the next check, so that the dots do not move under a finger.
      blank.querySelector(".bk-row-hint")?.replaceChildren(reply ?? "");
    }
  };

  el.oninput = () => {
    timer ??= setTimeout(send, PAUSE);
    mark();
  };
  el.onchange = send;
  el.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    send();
    const next = blanks.find((it) => !textOf(it));
    (next ?? el.closest(".bk").querySelector(".bk-checker")).focus();
  };
  // On an iPad, pressing a button does not leave the box.
  const closed = new AbortController();
  document.addEventListener("pointerdown", () => el.contains(document.activeElement) && send(), { signal: closed.signal });
  model.on("change:locked", fill);
  model.on("change:verdicts", mark);
  fill();
  mark();
  return () => closed.abort();
}

// A text box cannot hold a stacked fraction.
function showSolved(box) {
  const solved = Object.assign(document.createElement("span"), { className: "bk-blank bk-solved", textContent: box.value });
  solved.setAttribute("role", "group");
  solved.setAttribute("aria-label", box.getAttribute("aria-label"));
  box.style.display = "none";
  box.after(solved);
}

export default { render };
