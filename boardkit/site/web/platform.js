// The host of a package's page. runtime/platform_host.py says what to keep, and this sees that it is kept.

import { isReachable, Scorm } from "./scorm.js";
import { minutesSince } from "./sitting.js";

const SECONDS_OF_QUIET = 0.7; // before typing is sent
const LONGEST_WAIT = 3; // in seconds, however much they type
const SECONDS_BETWEEN_TRIES = 4;
// A page cannot read what another device has saved, so one that was left open must not write again.
// Reading, or rolling real dice, can take ten minutes with no touch. Going home takes longer than this.
const MINUTES_UNTOUCHED = 20;
const ROOM = 4096; // in suspend_data
const [WORK, STATUS, SCORE] = ["cmi.suspend_data", "cmi.core.lesson_status", "cmi.core.score.raw"];
const FINISHED = ["completed", "passed", "failed"];

const MISSING = "This page cannot find your school's website, so your work is not being saved.";
const UNREAD = "Your school's website did not give this page your earlier work, so new work is not being saved.";
const REFUSED = "Your school's website did not save your work. This page will keep trying.";
const LOST = "The connection is lost, so your work is not saved yet. This page will keep trying.";
const UNTOUCHED = `Nobody has used this page for ${MINUTES_UNTOUCHED} minutes.`;
const REOPENED = "You have opened this work in another window.";
const STOPPED = "So this page has stopped saving, and your last changes may not be saved. Get your file before you close it.";

const isOnItsWay = () => Boolean(document.querySelector("[data-unheard]")); // Python has yet to pass on the last key.
const isOptional = (name) => name.startsWith("cmi.interactions.") || /score\.(min|max)$/.test(name); // for a platform

// "Lee, Ana" is Ana Lee. In Chinese, Japanese and Korean, the family name stays first.
const FAMILY_FIRST = /^[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{scx=Hangul}\s,]+$/u;
const natural = (name) => name.replace(/^([^,]*),\s*(.*)$/, FAMILY_FIRST.test(name) ? "$1 $2" : "$2 $1").trim();

// A harmless value to send just before the true one, for each element that a teacher reads.
function otherThan(name, value) {
  const other = {
    suspend_data: value.length < ROOM && `${value} `,
    lesson_status: value === "completed" && "browsed",
    raw: value === "0" ? "0.01" : "0",
    id: `${value}_`,
    student_response: value === "-" ? "?" : "-",
    result: value === "neutral" ? "unanticipated" : "neutral",
  }[name.split(".").pop()];
  return other ? [[name, other]] : [];
}

export class Platform {
  #scorm = new Scorm();
  #wanted = {}; // each element's value
  #kept = {}; // as the platform is known to have it
  #doubtful = new Set(); // the elements of a commit that failed
  #closed = ""; // why nothing will ever be written
  #unfit = ""; // why Python has nothing to write
  #failure = ""; // why the last try did not work
  #isSending = false;
  #isOver = false; // It has been closed with nothing left to save.
  #timer;
  #waitingSince;
  #touched = Date.now();
  #windows; // the others in this browser that have the same pupil and package

  // `changed()` is called when there is news, and `ended(why)` when the page must close, with all of its work saved.
  constructor(notebook, { changed, ended }) {
    Object.assign(this, { changed, ended });
    const scorm = this.#scorm;
    scorm.initialize();
    const [id, name, mode, credit, status] = ["student_id", "student_name", "lesson_mode", "credit", "lesson_status"].map((it) => scorm.get(`cmi.core.${it}`) ?? "");
    const work = scorm.get(WORK);
    const isPreview = ["review", "browse"].includes(mode) || credit === "no-credit";
    this.launch = { pupil: id, name: natural(name), suspended: work?.trim() ?? "", is_preview: isPreview };
    this.#closed = !scorm.isFound ? MISSING : work === null ? UNREAD : "";
    this.#kept = { [WORK]: work, [STATUS]: status };
    this.hasPassMark = Boolean(scorm.get("cmi.student_data.mastery_score"));
    // On leaving, a platform takes "not attempted" to mean "completed".
    if (status === "not attempted") this.#wanted[STATUS] = isPreview ? "browsed" : "incomplete";
    if (!isPreview) this.#wanted["cmi.core.exit"] = "suspend"; // now, since a tablet may give no warning
    if (!scorm.isFound) return;
    this.#sendIn(0);
    document.addEventListener("visibilitychange", () => this.#send());
    addEventListener("blur", () => this.#send()); // They may be about to press the platform's own way out.
    for (const type of ["pointerdown", "keydown", "wheel", "click", "input"]) addEventListener(type, () => this.#touch(), { capture: true, passive: true });
    if (isPreview || this.#closed) return;
    this.#windows = new BroadcastChannel(`boardkit ${notebook} ${id}`);
    this.#windows.onmessage = () => this.#retire(REOPENED);
    this.#windows.postMessage("opened");
  }

  answer({ kind, values, trouble }) {
    if (kind === "SaveOnPlatform") this.#want(values, trouble);
    return { value: null };
  }

  news() {
    return { trouble: this.#closed || this.#unfit || this.#failure, is_behind: this.#isSending || this.#unsent().length > 0 };
  }

  isUnsaved() {
    const { trouble, is_behind } = this.news();
    if (this.#isOver || this.launch.is_preview) return false;
    return isOnItsWay() || Boolean(this.hasWork && trouble && (is_behind || this.#closed || this.#unfit));
  }

  leave() {
    this.#retireIfUntouched();
    this.#windows?.close();
    clearTimeout(this.#timer);
    this.#sendBlind();
    if (!this.launch.is_preview) this.#scorm.setTime();
    this.#scorm.finish();
    this.#wanted = {};
  }

  #touch() {
    this.#retireIfUntouched();
    this.#touched = Date.now();
  }

  // By the clock, since no timer runs while a tablet sleeps.
  #retireIfUntouched() {
    if (minutesSince(this.#touched) >= MINUTES_UNTOUCHED) this.#retire(UNTOUCHED);
  }

  #retire(why) {
    const neverWrites = this.launch.is_preview || this.#closed || (this.#unfit && !(WORK in this.#wanted));
    if (neverWrites) return;
    const isSaved = !this.#unfit && !this.#unsent().length && !isOnItsWay();
    this.#scorm.abandon();
    [this.#closed, this.#wanted] = [`${why} ${STOPPED}`, {}];
    this.#isOver = isSaved;
    if (isSaved) this.ended(why);
    else this.changed();
  }

  #want(values, trouble) {
    [this.hasWork, this.#unfit] = [true, trouble];
    if (this.#closed || this.launch.is_preview) return;
    if (FINISHED.includes(this.#kept[STATUS]) || FINISHED.includes(this.#wanted[STATUS])) delete values[STATUS];
    // With a pass mark, any score would end the attempt as passed or failed.
    else if (this.hasPassMark && values[STATUS] !== "completed") delete values[SCORE];
    const isMarked = Object.keys(values).some((it) => /(status|result)$/.test(it) && values[it] !== this.#wanted[it]);
    Object.assign(this.#wanted, values);
    if (this.#failure || !this.#unsent().length) return;
    if (document.hidden) return this.#send(); // A timer might never run.
    this.#waitingSince ??= Date.now();
    // A mark goes at once, so that leaving cannot take back an answer.
    this.#sendIn(isMarked || !document.hasFocus() ? 0 : Math.min(SECONDS_OF_QUIET, LONGEST_WAIT - (Date.now() - this.#waitingSince) / 1000));
  }

  #unsent() {
    return Object.entries(this.#wanted).filter(([name, value]) => value !== this.#kept[name] || this.#doubtful.has(name));
  }

  #sendIn(seconds) {
    clearTimeout(this.#timer);
    this.#timer = setTimeout(() => this.#send(), seconds * 1000);
  }

  async #send() {
    this.#retireIfUntouched();
    if (document.hidden) return this.#sendBlind();
    if (this.#isSending) return this.#sendIn(0.1);
    [this.#isSending, this.#waitingSince] = [true, undefined];
    this.#failure = this.#unsent().length ? await this.#try() : "";
    this.#isSending = false;
    if (this.#failure) this.#sendIn(SECONDS_BETWEEN_TRIES);
    this.changed();
  }

  // The page may be about to go, and there is no way to learn whether this works.
  #sendBlind() {
    if (this.#unsent().length) this.#commit(this.#unsent());
  }

  // Return what went wrong.
  async #try() {
    if (!(await isReachable())) return LOST;
    this.#retireIfUntouched(); // The tablet may have slept since this try began.
    const entries = this.#unsent();
    // Moodle sends only what has changed since its last commit, even if that one failed.
    const others = entries.filter(([name]) => this.#doubtful.has(name)).flatMap(([name, value]) => otherThan(name, value));
    if ((others.length && !this.#commit(others)) || !this.#commit(entries)) return REFUSED;
    if (!(await isReachable())) return LOST;
    for (const [name, value] of entries) {
      this.#kept[name] = value;
      if (value === this.#wanted[name]) this.#doubtful.delete(name);
    }
    return "";
  }

  #commit(entries) {
    const scorm = this.#scorm;
    for (const [name] of entries) this.#doubtful.add(name);
    // The work goes first, so that no mark is kept without it.
    const inOrder = [...entries].sort(([a], [b]) => (b === WORK) - (a === WORK));
    if (!inOrder.every(([name, value]) => scorm.set(name, value) || isOptional(name))) return false;
    if (!this.launch.is_preview) scorm.setTime();
    return scorm.commit();
  }
}
