// node compile.mjs PARTS ZIP: turns the zip's sources into bytecode for the browser's own Python.

import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const [parts, zip] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(parts, "node_modules/pyodide/pyodide.mjs")));
const python = await loadPyodide();

python.FS.writeFile("/in.zip", readFileSync(zip));
python.runPython(`
import importlib.util, marshal, zipfile

UNCHECKED = importlib.util.MAGIC_NUMBER + (1).to_bytes(4, "little") + bytes(8)  # a .pyc's header

with zipfile.ZipFile("/in.zip") as sources, zipfile.ZipFile("/out.zip", "w") as compiled:
    for name in sources.namelist():
        data = sources.read(name)
        if name.endswith(".py"):
            # Docstrings go, except where a library builds on its own, or they tell how to play a game.
            level = 0 if name.startswith(("boardkit/games", "ipywidgets", "traitlets", "openpyxl", "tqdm")) else 2
            data, name = UNCHECKED + marshal.dumps(compile(data, name, "exec", optimize=level)), name + "c"
        compiled.writestr(zipfile.ZipInfo(name), data)  # undated, so that builds come out the same
`);
writeFileSync(zip, python.FS.readFile("/out.zip"));
