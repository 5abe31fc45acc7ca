// The class book while it is open. runtime/book_host.py answers the teacher's pages, and this keeps its bytes.

import { button, insist, make } from "./notices.js";
import { minutesSince } from "./sitting.js";
import * as store from "./store.js";
import { OVERTAKEN } from "./troubles.js";
import * as vault from "./vault.js";

const MINUTES_BEFORE_LOCKING = 30;
const GONE = "The class book has been deleted.";
const CHANGED = "The class book was not deleted, because another tab has saved different work in it. Reload this page to see that work.";
const REFUSED = "The class book was not deleted, because this browser would not change its storage. Open it and try again.";
export const OLDER_TEACHER = { id: "teacher" }; // under whom older sites kept her work, with no lock

export class ClassBook {
  isOpen = false;
  #key;
  #touched;
  #writes = 0; // that Python has not yet heard the end of

  // `events` are `outdated(why, carryOn)`, `reportOnSaving()` and `reopen()`.
  constructor(python, events) {
    Object.assign(this, { python, events });
    vault.onOtherTabsChange((id, why) => this.isOpen && id === this.#key.id && !this.trouble() && this.#giveWay(why));
  }

  // She may have gone to another page while the password was tried.
  async unlock(key, isWanted) {
    const bytes = await vault.read(key);
    if (!isWanted()) return;
    const older = Object.fromEntries(store.notebooksOf(OLDER_TEACHER).map((it) => [it, store.workOf(OLDER_TEACHER, it)]));
    this.python.send({ type: "unlock", older }, [bytes]);
    [this.#key, this.isOpen] = [key, true];
    navigator.storage?.persist?.().catch(() => {});
    this.touch();
    this.events.reopen();
  }

  // Python hands over any last changes first, and they need the key.
  lock() {
    if (!this.isOpen) return;
    this.isOpen = false;
    this.locked = this.python.send({ type: "lock" }).then(() => (this.#key = undefined));
  }

  // It is locked first, so that no last change comes after.
  async delete() {
    const key = this.#key;
    this.lock();
    this.locked = this.locked.then(() => vault.remove(key));
    this.events.reopen();
    const trouble = await this.locked;
    this.events.reportOnSaving();
    const close = button("Close", ({ target }) => target.closest("dialog").remove());
    insist(make("p", { role: "alert" }, !trouble ? GONE : trouble === OVERTAKEN ? CHANGED : REFUSED), close);
  }

  // `older` names the notebooks whose older work these bytes hold.
  async store(bytes, older) {
    const key = this.#key;
    this.#writes += 1;
    await vault.write(key, bytes, () => older.forEach((it) => store.forget(store.workKey(OLDER_TEACHER, it))));
    this.events.reportOnSaving(); // first, so that the reply is never taken to mean "Saved" when it does not
    if (this.isOpen && key === this.#key) await this.python.send({ type: "stored" });
    this.#writes -= 1;
  }

  touch = () => (this.#touched = Date.now());
  isIdle = () => minutesSince(this.#touched) >= MINUTES_BEFORE_LOCKING;
  isUnsaved = () => this.#writes > 0 || vault.isUnsaved();
  trouble = () => (this.isOpen ? vault.troubleWith(this.#key) : "");

  #giveWay(why) {
    this.events.outdated(why, ({ target }) => {
      const key = { ...this.#key };
      target.disabled = true;
      this.lock();
      this.locked.then(() => this.unlock(key, () => target.isConnected)).catch(this.events.reopen);
    });
  }
}
