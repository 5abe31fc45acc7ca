// WebAssembly's garbage-collected types crash Safari on iOS 18 (WebKit bug 293113). Pyodide has two
// small modules that use them, and does without either if the browser will not compile it.

const EXPORTS = /JsvError_Check|trampoline_call/; // one from each
const MOST_BYTES = 2000;

// Stack switching (`Suspending`) came to WebKit after the repair, and cannot do without the modules.
// Ask in the page, since a worker is not told the vendor.
export const mustAvoidWasmGc = () => navigator.vendor === "Apple Computer, Inc." && !WebAssembly.Suspending;

export function refuseWasmGc() {
  const checked = (bytes) => {
    const usesGc = bytes.byteLength < MOST_BYTES && EXPORTS.test(new TextDecoder().decode(bytes));
    if (usesGc) throw new WebAssembly.CompileError("wasm-gc is not safe in this browser.");
    return bytes;
  };
  const { compile, Module } = WebAssembly;
  WebAssembly.compile = async (bytes) => compile(checked(bytes));
  WebAssembly.Module = new Proxy(Module, { construct: (_, [bytes]) => new Module(checked(bytes)) });
}
