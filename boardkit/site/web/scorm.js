// The SCORM 1.2 API, which a school's platform puts in a window around this one.

const SECONDS_OF_SILENCE = 15; // after which the connection counts as lost

function windowWithApi(frame) {
  try {
    if (frame.API?.LMSInitialize) return frame;
  } catch {} // It is another site's, but one above it may not be.
  return frame && frame.parent !== frame ? windowWithApi(frame.parent) : null;
}

// Moodle says that a commit worked even when the network is down, so the page asks its own host too.
export async function isReachable() {
  if (!location.protocol.startsWith("http")) return true; // An app has it on the device.
  const silence = new AbortController();
  setTimeout(() => silence.abort(), SECONDS_OF_SILENCE * 1000);
  return fetch(location.href, { method: "HEAD", cache: "no-store", redirect: "manual", signal: silence.signal }).then(() => true, () => false);
}

export class Scorm {
  #frame = windowWithApi(window) ?? windowWithApi(opener) ?? windowWithApi(top.opener);
  #began = Date.now();

  get isFound() {
    return Boolean(this.#frame);
  }

  // It may refuse because this frame has loaded before. Reading will show whether that matters.
  initialize() {
    this.#call("LMSInitialize", "");
  }

  // Or null, if it cannot be read.
  get(name) {
    const value = this.#call("LMSGetValue", name);
    return Number(this.#call("LMSGetLastError") ?? 1) === 0 ? value : null;
  }

  set(name, value) {
    return this.#call("LMSSetValue", name, value) === "true";
  }

  setTime() {
    const seconds = Math.max(0, Math.round((Date.now() - this.#began) / 1000));
    const parts = [Math.min(seconds / 3600, 9999), (seconds / 60) % 60, seconds % 60];
    this.set("cmi.core.session_time", parts.map((it) => String(Math.floor(it)).padStart(2, "0")).join(":"));
  }

  commit() {
    return this.#call("LMSCommit", "") === "true";
  }

  finish() {
    this.#call("LMSFinish", "");
    this.abandon();
  }

  // With no LMSFinish, at which some platforms store all that they hold for this page, however old.
  abandon() {
    this.#frame = null;
  }

  #call(method, ...given) {
    try {
      return this.#frame.closed ? null : String(this.#frame.API[method](...given) ?? "");
    } catch {
      return null;
    }
  }
}
