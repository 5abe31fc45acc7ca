// Pages come from the host when it answers in time, and otherwise from what offline.js has kept.

const folder = new URL(".", location.href);
const PATIENCE = 3000;

addEventListener("install", () => skipWaiting());
addEventListener("activate", (event) => event.waitUntil(clients.claim()));
addEventListener("fetch", (event) => {
  if (event.request.mode === "navigate") event.respondWith(page(event.request));
});

async function page(request) {
  const { pathname } = new URL(request.url);
  const cache = await caches.open(`boardkit ${folder.pathname}`);
  // Links differ in which characters they escape.
  const name = pathname.slice(folder.pathname.length).replace(/[^/]+/g, (it) => encodeURIComponent(decodeURIComponent(it)));
  const kept = await cache.match(name || "index.html");
  const fresh = fetch(request.url, { cache: "no-cache", redirect: "manual" });
  if (/-(preview|present)\.html$/.test(name)) fresh.then((it) => it.ok && cache.put(name, it.clone())).catch(() => {});
  if (!kept) return fresh;
  const timeUp = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh.catch(() => null), timeUp]);
  return response?.ok || response?.type === "opaqueredirect" ? response : kept;
}
