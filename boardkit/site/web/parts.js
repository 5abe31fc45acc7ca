// Getting the site's large parts: from inside this page, from the browser's cache, or from the host.

import { download, keepTrying, NetworkFault } from "./network.js";
import { mustAvoidWasmGc } from "./wasm-gc.js";

export const folder = new URL(".", location.href);
export const siteIn = (page) => JSON.parse(page.getElementById("site")?.textContent ?? "null");

// A platform's packages share one copy of each part, whose name comes from its content.
const isPackage = () => Boolean(siteIn(document).package);
const keyOf = (name) => (isPackage() ? `/boardkit/${name}` : name);

// There is none over plain HTTP, or where storage is turned off.
export async function openCache() {
  try {
    return await caches.open(`boardkit ${isPackage() ? "packages" : folder.pathname}`);
  } catch {
    return null;
  }
}

// It waits out any trouble with the network, and meanwhile calls `hindered(why)`, and then `hindered("")`.
export async function loadParts(site, isWanted, hindered, progress = () => {}) {
  const wanted = Object.entries(site.parts).filter(([name]) => isWanted(name));
  const total = wanted.reduce((sum, [, part]) => sum + part.size, 0);
  const loaded = new Map();
  const faults = new Map();
  const load = async ([name, part]) => {
    const hinder = (why) => hindered([...faults.set(name, why).values()].find(Boolean) ?? "");
    const count = (bytes) => {
      progress([...loaded.set(name, bytes).values()].reduce((sum, it) => sum + it), total);
      if (bytes > part.size / 10) hinder(""); // More has come than a filter's own page would hold.
    };
    const packed = await (site.embedded ? embedded(name) : keepTrying(() => fetched(part, count), hinder));
    count(part.size);
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    return [name, new Uint8Array(await new Response(unpacked).arrayBuffer())];
  };
  return Object.fromEntries(await Promise.all(wanted.map(load)));
}

// Still compressed, as a package holds it. This tries only once.
export const packedPart = (site, name) => (site.embedded ? embedded(name) : fetched(site.parts[name], () => {}));

const taken = {}; // from the page, where each was larger
const embedded = (name) => (taken[name] ??= takeFromPage(name));

async function takeFromPage(name) {
  if (document.readyState === "loading") await new Promise((go) => addEventListener("DOMContentLoaded", go));
  const holder = document.getElementById(`part-${name}`);
  if (!holder) throw new Error("This file is cut short. Copy it again.");
  const blob = await (await fetch(`data:;base64,${holder.textContent}`)).blob();
  holder.remove();
  return blob;
}

async function fetched(part, count) {
  const cache = await openCache();
  const kept = await cache?.match(keyOf(part.url)).then((it) => it?.blob()).catch(() => null);
  if (kept?.size === part.size) return kept;
  const blob = await downloadPart(part, count);
  await cache?.put(keyOf(part.url), new Response(blob)).catch(() => {}); // It still works online.
  return blob;
}

const damaged = new Set(); // The browser may have kept the bad copy, so these are asked for afresh.

export async function downloadPart({ url, size }, count) {
  const blob = await download(url, damaged.has(url) ? "reload" : "default", count);
  if (blob.size === size) return blob;
  damaged.add(url);
  throw new NetworkFault("A part of the site arrived damaged. A filter may be blocking it.");
}

// Python's memory once it has started, which spares later visits most of the wait.
// It points into the modules that were loaded, so one made without wasm-gc is another one.
export function snapshotName(site) {
  const build = Object.values(site.parts).map(({ url }) => url.slice(-16, -4)).join("");
  return `snapshot-${build}${mustAvoidWasmGc() ? "-no-gc" : ""}`;
}

export async function snapshotStore(site) {
  const cache = site.embedded ? null : await openCache();
  const name = keyOf(snapshotName(site));
  const kept = await (await cache?.match(name))?.arrayBuffer().catch(() => undefined);
  return {
    kept,
    isWanted: Boolean(cache && !kept),
    keep: (memory) => cache.put(name, new Response(memory)).catch(() => {}),
    forget: () => cache.delete(name),
  };
}
