// Getting the site's large parts: from inside this page, from the browser's cache, or from the host.

const folder = new URL(".", location.href);
const CACHE = `boardkit ${folder.pathname}`;

const openCache = () => globalThis.caches?.open(CACHE).catch(() => null);

export async function loadParts(site, isWanted, progress = () => {}) {
  const wanted = Object.entries(site.parts).filter(([name]) => isWanted(name));
  const total = wanted.reduce((sum, [, part]) => sum + part.size, 0);
  let loaded = 0;
  const count = (bytes) => progress((loaded += bytes), total);
  const load = async ([name, part]) => {
    const packed = await (site.embedded ? embedded(name, count) : fetched(part, count));
    const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
    return [name, new Uint8Array(await new Response(unpacked).arrayBuffer())];
  };
  return Object.fromEntries(await Promise.all(wanted.map(load)));
}

async function embedded(name, count) {
  if (document.readyState === "loading") await new Promise((go) => addEventListener("DOMContentLoaded", go));
  const holder = document.getElementById(`part-${name}`);
  if (!holder) throw new Error("This file is cut short. Copy it again.");
  const blob = await (await fetch(`data:;base64,${holder.textContent}`)).blob();
  holder.remove();
  count(blob.size);
  return blob;
}

async function fetched({ url, size }, count) {
  const cache = await openCache();
  const kept = await cache?.match(url);
  const response = kept ?? (await fetch(url).catch(() => null));
  if (!response?.ok) throw new Error("A part of the site could not be fetched. Check the connection, and reload.");
  const chunks = [];
  for (const reader = response.body.getReader(); ; ) {
    const { value } = await reader.read();
    if (!value) break;
    chunks.push(value);
    count(value.length);
  }
  const blob = new Blob(chunks);
  if (blob.size !== size) throw new Error("A part of the site arrived damaged. A filter may be blocking it.");
  if (!kept) await cache?.put(url, new Response(blob)).catch(() => {}); // It still works online.
  return blob;
}

// Python's memory once it has started, which spares later visits most of the wait.
const snapshotName = (site) => `snapshot-${Object.values(site.parts).map(({ url }) => url.slice(-16, -4)).join("")}`;

export async function snapshotStore(site) {
  const cache = site.embedded ? null : await openCache();
  const name = snapshotName(site);
  const kept = await (await cache?.match(name))?.arrayBuffer().catch(() => undefined);
  return {
    kept,
    isWanted: Boolean(cache && !kept),
    keep: (memory) => cache.put(name, new Response(memory)).catch(() => {}),
    forget: () => cache.delete(name),
  };
}

// The page is kept only once all its parts are, so what opens offline is always one whole build.
export async function keepForOffline(site) {
  const cache = site.embedded ? null : await openCache();
  if (!cache) return;
  await navigator.serviceWorker.register("service-worker.js");
  const parts = Object.values(site.parts).map(({ url }) => url);
  const page = await fetch("index.html", { cache: "no-cache" });
  const text = await page.clone().text();
  const kept = await Promise.all(parts.map((url) => cache.match(url)));
  if (!kept.every(Boolean) || !parts.every((url) => text.includes(url))) return;
  if (text === (await (await cache.match("index.html"))?.text())) return;
  await cache.addAll(site.documents.map((url) => new Request(url, { cache: "no-cache" })));
  await cache.put("index.html", new Response(text, { headers: { "Content-Type": "text/html; charset=utf-8" } }));
  const wanted = [...parts, ...site.documents, "index.html", snapshotName(site)].map((url) => new URL(url, folder).href);
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
}
