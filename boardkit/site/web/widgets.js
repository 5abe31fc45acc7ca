// The Jupyter widgets' own manager, with messages to Python in place of a kernel's.

import * as base from "@jupyter-widgets/base";
import { ManagerBase } from "@jupyter-widgets/base-manager";
import * as controls from "@jupyter-widgets/controls";
import styles from "@jupyter-widgets/controls/css/widgets.built.css";
import { Widget } from "@lumino/widgets";

const modules = { "@jupyter-widgets/base": base, "@jupyter-widgets/controls": controls };

document.head.prepend(Object.assign(document.createElement("style"), { textContent: styles }));

export const definer = (name) => (needs, make) => (modules[name] = make(...needs.map((it) => modules[it])));

const asView = (it) => (ArrayBuffer.isView(it) ? new Uint8Array(it.buffer, it.byteOffset, it.byteLength) : new Uint8Array(it));

export class Manager extends ManagerBase {
  #comms = new Map();
  #views = [];

  // `send(message, buffers)` gives a promise that Python has dealt with it.
  constructor(send) {
    super();
    this.send = send;
  }

  async loadClass(name, module) {
    if (modules[module]?.[name]) return modules[module][name];
    throw new Error(`This site has no ${name} from ${module}.`);
  }

  hear({ type, id, data, metadata }, buffers) {
    const message = { content: { comm_id: id, data }, metadata, buffers, parent_header: {} };
    if (type === "comm_open") this.handle_comm_open(this.#comm(id), message);
    else this.#comms.get(id)?.deliver(type, message);
    if (type === "comm_close") this.#comms.delete(id);
  }

  async show(id, element) {
    const view = await this.create_view(await this.get_model(id));
    if (!element.isConnected) return;
    Widget.attach(view.luminoWidget, element);
    this.#views.push(view);
  }

  // Lumino must take its widgets off the page itself, before their cells go.
  hideAll() {
    for (const view of this.#views.splice(0)) view.remove();
    document.querySelector(".bk-styles")?.remove(); // The next page brings its own.
  }

  // Messages wait in order until the model, which is made later, listens for them.
  #comm(id) {
    const listeners = {};
    let listen;
    const listening = new Promise((resolve) => (listen = resolve));
    const comm = {
      comm_id: id,
      target_name: "jupyter.widget",
      on_close: (listener) => (listeners.comm_close = listener),
      on_msg: (listener) => listen((listeners.comm_msg = listener)),
      deliver: (type, message) => listening.then(() => listeners[type](message)),
      close: () => "",
      send: (data, callbacks, _metadata, buffers = []) => {
        const idle = () => callbacks?.iopub?.status?.({ content: { execution_state: "idle" } });
        this.send({ type: "comm_msg", id, data }, buffers.map(asView)).then(idle);
        return base.uuid();
      },
    };
    this.#comms.set(id, comm);
    return comm;
  }
}
