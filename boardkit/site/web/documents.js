// The one-file site's printable pages and licenses. Each takes the place of the whole page.

import { documentAt } from "./addresses.js";
import { make } from "./notices.js";

let shown;

export function showDocument(site) {
  const name = documentAt(site, location.hash);
  if (!name) return location.reload();
  if (name !== shown) replacePage(site, name);
  document.getElementById(location.hash.split("#")[2])?.closest("article > *")?.scrollIntoView(); // a how-to's heading
}

function replacePage(site, name) {
  shown = name;
  const text = site.embedded[name].map((place) => site.pieces[place]).join("");
  const page = name.endsWith(".html") ? linked(site, text) : plain(name, text);
  document.documentElement.replaceWith(page.documentElement);
  scrollTo(0, 0);
  // A script that was only parsed does not run.
  for (const script of document.querySelectorAll("script")) script.replaceWith(make("script", {}, script.textContent));
}

function linked(site, text) {
  const page = new DOMParser().parseFromString(text, "text/html");
  for (const link of page.querySelectorAll("a[href]")) {
    const address = `#/pack/${link.getAttribute("href")}`;
    if (documentAt(site, address)) link.href = address;
  }
  return page;
}

function plain(name, text) {
  const page = document.implementation.createHTMLDocument(name);
  page.body.append(make("pre", { style: "white-space: pre-wrap" }, text));
  return page;
}
