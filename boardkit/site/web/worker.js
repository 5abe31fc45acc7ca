// Python, off the page's own thread. The first message brings its files, so it fetches nothing.

import createPyodideModule from "pyodide/pyodide.asm.mjs";
import lockFile from "pyodide/pyodide-lock.json";
import { refuseWasmGc } from "./wasm-gc.js";

const ZIPS = ["boardkit.zip", "libraries.zip", "numpy.zip"];
const WARM_UP = `
import sys
sys.path += ["/parts/boardkit.zip", "/parts/libraries.zip"]
from boardkit.site.runtime import notebook
notebook.warm_up()
`;
const tell = (message) => postMessage({ text: JSON.stringify(message), buffers: [] });

async function start({ parts, snapshot, wantsSnapshot, avoidsWasmGc }) {
  if (avoidsWasmGc) refuseWasmGc();
  const { loadPyodide } = await import("pyodide/pyodide.mjs"); // which compiles a module as it loads
  const files = { "pyodide.asm.wasm": parts["python.wasm"], "python_stdlib.zip": parts["stdlib.zip"] };
  const headers = { "Content-Type": "application/wasm" };
  globalThis.fetch = async (url) => new Response(files[String(url).split("/").pop()], { headers });
  // Pyodide only warns when a browser cannot run its WebAssembly, and then waits for ever.
  const instantiate = WebAssembly.instantiateStreaming;
  WebAssembly.instantiateStreaming = (...given) => instantiate(...given).catch(fail);
  const python = await loadPyodide({
    indexURL: "https://parts.invalid/",
    // Pyodide copies a snapshot into its memory without first making room for it.
    createPyodideModule: async (settings) => {
      const module = await createPyodideModule(settings);
      if (snapshot) module.growMemory(snapshot.byteLength);
      return module;
    },
    lockFileContents: { info: lockFile.info, packages: {} },
    _loadSnapshot: snapshot,
    _makeSnapshot: wantsSnapshot,
  });
  tell({ type: "started" });
  python.FS.mkdir("/parts");
  for (const name of ZIPS) python.FS.writeFile(`/parts/${name}`, parts[name], { canOwn: true });
  if (!snapshot) python.runPython(WARM_UP);
  if (wantsSnapshot) {
    const memory = python.makeMemorySnapshot();
    postMessage({ snapshot: memory }, [memory.buffer]);
  }
  const notebook = python.pyimport("boardkit.site.runtime.notebook");
  notebook.start((text, buffers) => postMessage({ text, buffers: buffers.toJs() }));
  return ({ text, buffers, added }) => {
    for (const [name, data] of Object.entries(added ?? {})) {
      python.FS.writeFile(`/parts/${name}`, data, { canOwn: true });
      python.runPython(`sys.path.append("/parts/${name}"); sys.modules["boardkit"].__path__.append("/parts/${name}/boardkit")`);
    }
    if (added) return;
    const views = python.toPy(buffers);
    notebook.receive(text, views);
    views.destroy();
  };
}

function fail(error) {
  tell({ type: "crashed", why: String(error?.message ?? error).trim().split("\n").pop() });
  throw error;
}

let receive;
onmessage = async ({ data }) => {
  if (data.parts) return void (receive = start(data).catch(fail));
  const handle = await receive;
  try {
    handle(data);
  } catch (error) {
    if (error.type === undefined) fail(error); // Python's own errors have a type, and it lives on.
    console.error(error);
  }
  if (!data.added) tell({ type: "handled" });
};
