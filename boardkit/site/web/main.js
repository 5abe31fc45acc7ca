// Where the page starts. In the one-file site, its address may name a printable page.

import { documentAt } from "./addresses.js";
import { showDocument } from "./documents.js";
import { siteIn } from "./parts.js";

const site = siteIn(document);
if (documentAt(site, location.hash)) {
  showDocument(site);
  addEventListener("hashchange", () => showDocument(site));
} else {
  import("./shell.js");
}
