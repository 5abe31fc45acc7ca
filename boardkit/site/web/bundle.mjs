// node bundle.mjs PARTS OUT: joins this folder's scripts with the npm packages in PARTS.

import { writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";

const [parts, out] = process.argv.slice(2);
const here = dirname(fileURLToPath(import.meta.url));
const { buildSync } = createRequire(join(parts, "package.json"))("esbuild");

const bundle = (entry, name, options) =>
  buildSync({
    entryPoints: [join(here, entry)],
    outfile: join(out, name),
    absWorkingDir: parts,
    nodePaths: [join(parts, "node_modules")],
    bundle: true,
    minify: true,
    metafile: true,
    target: "safari16",
    logLevel: "error",
    ...options,
  });

const builds = [
  bundle("main.js", "shell.js"),
  bundle("widgets.js", "widgets.js", { globalName: "boardkitWidgets", loader: { ".css": "text" } }),
  bundle("cipher.js", "cipher.js", { globalName: "boardkitCipher" }),
  // Pyodide's own names must stay, since Python looks some of them up.
  bundle("worker.js", "worker.js", { format: "esm", minify: false, minifyWhitespace: true, target: "esnext", external: ["node:*", "ws"] }),
];
const inputs = builds.flatMap(({ metafile }) => Object.keys(metafile.inputs));
const packages = inputs.flatMap((path) => path.match(/^(node_modules.*)?node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? []);
writeFileSync(join(out, "bundled.json"), JSON.stringify([...new Set(packages)].sort()));
