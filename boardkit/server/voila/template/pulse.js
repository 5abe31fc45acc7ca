// On boardkit's own servers: notice a lost connection, say so, and load again when it is back.

const LOST = "Connection lost. Trying to reconnect…";
const BLOCKED = "This page cannot connect. The network may be blocking WebSockets.";
const ENDINGS = {
  elsewhere: "This is now open in another tab, or on another device.",
  asleep: "This page went to sleep. Your work is saved.",
  "too fast": "This page sent too much too quickly, and was stopped.",
  incomplete: "Part of this page did not arrive.",
};
let hasOpened = false;
let isCutOff = false;
let isIncomplete = false;
let isLeaving = false;
let timer;

const loadAgain = () => (pulse.home ? location.replace(pulse.home) : location.reload());

function say(text, action) {
  document.querySelector(".boardkit-curtain")?.remove();
  document.getElementById("rendered_cells")?.toggleAttribute("inert", Boolean(text));
  if (!text) return;
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
  const card = make("div", { className: "boardkit-notice", role: "alert" });
  card.append(make("p", { textContent: text }));
  if (action) card.append(make("button", { textContent: action, onclick: loadAgain }));
  document.body.appendChild(make("div", { className: "boardkit-curtain" })).append(card);
}

async function askHowWeStand() {
  try {
    const reply = await fetch(pulse.url, { signal: AbortSignal.timeout?.(8000) });
    if (reply.status >= 500) return "no answer";
    return reply.ok ? (await reply.json()).ending : "lost";
  } catch {
    return "no answer";
  }
}

async function check() {
  const told = await askHowWeStand();
  const ending = told ?? (isCutOff ? "lost" : isIncomplete ? "incomplete" : null);
  clearTimeout(timer);
  if (!isLeaving && ending in ENDINGS) return say(ENDINGS[ending], "Carry on here");
  timer = setTimeout(check, 2000);
  if (isLeaving) return;
  if (ending === "lost" && !document.hidden) {
    // A socket also fails when the server has ended its page, as for a change of lesson.
    const isBlocked = !told && !hasOpened;
    sessionStorage.boardkitFailures = isBlocked ? Number(sessionStorage.boardkitFailures ?? 0) + 1 : 0;
    if (sessionStorage.boardkitFailures >= 3) {
      clearTimeout(timer);
      return say(BLOCKED, "Try again");
    }
    leave(30_000);
    loadAgain();
  } else if (!ending || !document.querySelector(".boardkit-curtain")) {
    say(ending && LOST);
  }
}

// While the next page is on its way, loading again would only cancel it.
function leave(milliseconds) {
  isLeaving = true;
  setTimeout(() => (isLeaving = false), milliseconds);
}
addEventListener("beforeunload", () => leave(30_000));

window.WebSocket = class extends WebSocket {
  constructor(...details) {
    super(...details);
    this.addEventListener("open", () => {
      hasOpened = true;
      sessionStorage.boardkitFailures = 0;
    });
    this.addEventListener("close", () => {
      isCutOff = true;
      if (!isLeaving) check();
    }, { once: true });
  }
};

// A script that fails to arrive is not asked for again. If one fails twice, loading again is no cure.
addEventListener("error", ({ target }) => {
  if (!(target instanceof HTMLScriptElement) || isIncomplete) return;
  isIncomplete = true;
  isCutOff ||= Date.now() - Number(sessionStorage.boardkitMissedAt ?? 0) > 60_000;
  sessionStorage.boardkitMissedAt = Date.now();
}, { capture: true });

document.addEventListener("visibilitychange", () => isCutOff && check());
timer = setTimeout(check, 2000);
