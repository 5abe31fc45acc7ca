// Keeping one whole build in the browser's cache, for service-worker.js to open with no network.

import { download, keepTrying, LOST, NetworkFault } from "./network.js";
import { downloadPart, folder, openCache, siteIn, snapshotName } from "./parts.js";

const READY = "✓ Ready to use offline.";
const NOT_YET = "Not ready to use offline yet. Stay online a little longer.";
const NEVER = "You need to be online to open this site here.";
const PAGE = "index.html";
const SECONDS_FOR_THE_LAST_PART = 10;

const siteOf = async (file) => siteIn(new DOMParser().parseFromString(await file.text(), "text/html"));
const partsOf = (site) => Object.values(site.parts).map(({ url }) => url);
const addressOf = (name) => name.split("/").map(encodeURIComponent).join("/");
const after = (seconds) => new Promise((resolve) => setTimeout(resolve, seconds * 1000));

// `lastPart` is a promise of the part that this page is still fetching, which need not come twice.
export async function keepForOffline(site, lastPart, say) {
  // A frame opens only when the page around it does.
  if (!(await openCache()) || !navigator.serviceWorker || window !== top) return say(NEVER);
  let latest = site;
  let updating = null;
  const report = async (otherwise = NOT_YET) => say((await isKept(latest).catch(() => false)) ? READY : otherwise);
  const update = async () => {
    await startServiceWorker();
    await Promise.race([lastPart, after(SECONDS_FOR_THE_LAST_PART)]);
    latest = await keepLatest(site);
  };
  const check = async () => {
    await report();
    // Any fault but the network's means that there is no room, or that it is not allowed.
    updating ??= keepTrying(update).then(() => report(), () => report(NEVER)).finally(() => (updating = null));
  };
  // The browser may empty its cache while the visitor is away.
  document.addEventListener("visibilitychange", () => document.hidden || check());
  check();
}

// Only a teacher needs Preview and Present, so service-worker.js keeps each when she opens it.
const keptAhead = (site) => site.documents.filter((name) => !/-(preview|present)\.html$/.test(name)).map(addressOf);

async function isKept(site) {
  const cache = await openCache();
  const registration = await navigator.serviceWorker.getRegistration();
  const page = await cache.match(PAGE);
  if (registration?.scope !== folder.href || !registration.active || !page) return false;
  const isThisBuild = JSON.stringify(await siteOf(page)) === JSON.stringify(site);
  const files = [...partsOf(site), ...keptAhead(site)];
  return isThisBuild && (await Promise.all(files.map((url) => cache.match(url)))).every(Boolean);
}

async function startServiceWorker() {
  const registration = await navigator.serviceWorker.register("service-worker.js").catch((error) => {
    throw error instanceof TypeError ? new NetworkFault(LOST) : error;
  });
  while (!registration.active) {
    const worker = registration.installing ?? registration.waiting;
    if (!worker) throw new NetworkFault(LOST);
    await new Promise((resolve) => worker.addEventListener("statechange", resolve, { once: true }));
  }
}

// The host's build may be newer than the `running` one. Its page goes in only after all the rest,
// so what opens offline is always whole.
async function keepLatest(running) {
  const cache = await openCache();
  const page = await download(PAGE, "no-cache");
  const site = await siteOf(page);
  if (!site) throw new NetworkFault("Some other page came.");
  if (!(await isKept(site))) {
    for (const part of Object.values(site.parts)) {
      if (!(await cache.match(part.url))) await cache.put(part.url, new Response(await downloadPart(part)));
    }
    const files = new Map();
    for (const url of keptAhead(site)) files.set(url, await download(url, "no-cache"));
    for (const [url, file] of files) await cache.put(url, new Response(file));
  }
  await cache.put(PAGE, new Response(page));
  await forgetAllBut(cache, [site, running]);
  return site;
}

async function forgetAllBut(cache, sites) {
  const names = sites.flatMap((site) => [...partsOf(site), ...site.documents.map(addressOf), snapshotName(site), PAGE]);
  const wanted = names.map((name) => new URL(name, folder).href);
  for (const request of await cache.keys()) if (!wanted.includes(request.url)) await cache.delete(request);
}
