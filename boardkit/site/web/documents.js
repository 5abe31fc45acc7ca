// The one-file site's printable pages and licenses. Each takes the place of the whole page.

import { documentAt } from "./addresses.js";
import { make } from "./notices.js";

export function showDocument(site) {
  const name = documentAt(site, location.hash);
  if (!name) return location.reload();
  const page = name.endsWith(".html") ? linked(site, name) : plain(name, site.embedded[name]);
  document.documentElement.replaceWith(page.documentElement);
  scrollTo(0, 0);
}

function linked(site, name) {
  const page = new DOMParser().parseFromString(site.embedded[name], "text/html");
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
