// The page's end of its line to Python, which starts once and then runs one notebook after another.

import { make } from "./notices.js";
import { loadParts, snapshotStore } from "./parts.js";
import { mustAvoidWasmGc } from "./wasm-gc.js";

const SECONDS_BEFORE_BUSY = 5;
const NEEDED = ["WebAssembly", "Worker", "DecompressionStream"];
const isTeachersPart = (name) => ["teacher.zip", "cipher.js"].includes(name); // which a pupil's page need not wait for

export class Python {
  #handled = []; // what to call as each message is dealt with
  #busyTimer;
  #adding;

  // `events` are `progress(share, text)`, `message(message, buffers)`, `busy(isBusy)`, `failed(why)`,
  // and `hindered(why, isTeachersPart)` while a part is being tried again.
  constructor(site, events) {
    this.events = events;
    this.site = site;
    this.worker = this.#start(site);
    this.worker.catch((error) => events.failed(error.message));
  }

  async send(message, buffers = []) {
    const worker = await this.worker;
    worker.postMessage({ text: JSON.stringify(message), buffers });
    const done = new Promise((resolve) => this.#handled.push(resolve));
    if (this.#handled.length === 1) this.#watch();
    return done;
  }

  addTeachersPart() {
    const add = async () => {
      const { "cipher.js": cipher, ...added } = await loadParts(this.site, isTeachersPart, (why) => this.events.hindered(why, true));
      runScript(cipher);
      this.worker.then((worker) => worker.postMessage({ added }));
    };
    return (this.#adding ??= add());
  }

  async #start(site) {
    const lacking = NEEDED.find((name) => !globalThis[name]);
    if (lacking) throw new Error(`This browser is too old, or has ${lacking} turned off.`);
    const snapshots = snapshotStore(site);
    const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
    const progress = (loaded, total) => this.events.progress((0.7 * loaded) / total, `Loading: ${megabytes(loaded)} of ${megabytes(total)} MB`);
    const hindered = (why) => this.events.hindered(why, false);
    const { "worker.js": source, "widgets.js": widgets, ...parts } = await loadParts(site, (name) => !isTeachersPart(name), hindered, progress);
    this.events.progress(0.7, "Starting Python");
    const worker = new Worker(await scriptAddress(source), { type: "module" });
    worker.onerror = (event) => this.events.failed(event.message || "This browser could not start it.");
    this.snapshots = await snapshots;
    const { kept: snapshot, isWanted: wantsSnapshot, keep } = this.snapshots;
    worker.onmessage = ({ data }) => (data.snapshot ? keep(data.snapshot) : this.#hear(JSON.parse(data.text), data.buffers));
    const buffers = [...Object.values(parts).map((it) => it.buffer), ...(snapshot ? [snapshot] : [])];
    worker.postMessage({ parts, snapshot, wantsSnapshot, avoidsWasmGc: mustAvoidWasmGc() }, buffers);
    runScript(widgets);
    return worker;
  }

  #hear(message, buffers) {
    if (message.type === "started") this.events.progress(0.85, "Setting up the board");
    else if (message.type === "crashed") this.#crashed(message.why);
    else if (message.type === "handled") this.#handled.shift()();
    else this.events.message(message, buffers);
    this.isReady ||= message.type === "handled";
    this.#watch();
  }

  async #crashed(why) {
    const mayBeTheSnapshot = this.snapshots.kept && !this.isReady && (await this.snapshots.forget());
    if (mayBeTheSnapshot) location.reload();
    else this.events.failed(why);
  }

  #watch() {
    const say = (isBusy) => this.events.busy((this.isBusy = isBusy));
    clearTimeout(this.#busyTimer);
    if (this.isBusy) say(false);
    if (this.isReady && this.#handled.length) this.#busyTimer = setTimeout(say, SECONDS_BEFORE_BUSY * 1000, true);
  }
}

const runScript = (bytes) => document.head.append(make("script", { text: new TextDecoder().decode(bytes) }));

// A page that was opened from a file may not start a worker from a blob.
function scriptAddress(bytes) {
  const blob = new Blob([bytes], { type: "text/javascript" });
  if (location.protocol !== "file:") return URL.createObjectURL(blob);
  return new Promise((resolve) => {
    Object.assign(new FileReader(), { onload: ({ target }) => resolve(target.result) }).readAsDataURL(blob);
  });
}
