// The whole site is one page, so that Python starts once. What follows the # says what it shows.

export const APP = "app.ipynb";

export const addressOf = (notebook) => (notebook === "home" ? "#" : `#/${encodeURI(notebook.replace(/\.ipynb$/, ""))}`);

export const isSet = (notebook) => /^sets\/[0-9a-f]{12}\.ipynb$/.test(notebook);
export const isTeachers = (notebook) => ["teacher", "make.ipynb"].includes(notebook);
export const pageOf = (site, notebook) => site.pages[isSet(notebook) ? "sets/*.ipynb" : notebook] ?? site.fronts[notebook];
export const placeOf = (notebook) => ({ [APP]: "play", "design.ipynb": "play", home: "home", teach: "teach" })[notebook] ?? (isTeachers(notebook) ? "teach" : "learn");

// A number in front of a lesson's file only sorts it. Among namesakes, only the whole name will do.
export function currentName(site, notebook) {
  const unnumbered = (name) => name.replace(/^lessons\/\d{1,3}-/, "lessons/");
  const found = Object.keys(site.pages).filter((it) => unnumbered(it) === unnumbered(notebook));
  return found.length === 1 ? found[0] : notebook;
}

// After a "?" comes whatever the page itself reads, such as a set or a position.
export function notebookAt(site, hash) {
  const address = hash.split("?")[0].replace(/^#\/collect$/, "#/teacher").replace(/^#lessons$/, "#/learn"); // as older links have it
  if (/^#(\w+=|lab$|play$)/.test(address)) return APP;
  const name = decoded(address).slice(2);
  return [currentName(site, `${name}.ipynb`), name].find((it) => address.startsWith("#/") && pageOf(site, it)?.title !== undefined) ?? "home";
}

// In the one-file site, the printable pages are inside this one. After a second # comes a place in one.
export const documentAt = (site, hash) => Object.keys(site.embedded ?? {}).find((name) => decoded(hash.split("#")[1] ?? "") === `/${name}`);

function decoded(hash) {
  try {
    return decodeURIComponent(hash);
  } catch {
    return hash; // It has a stray %.
  }
}

// Notebooks link to one another as files. This mends a link just before it is used.
export function mendLink(site, notebook, link) {
  const href = link.getAttribute("href");
  if (site.embedded && documentAt(site, `#/${href}`)) return Object.assign(link, { href: `#/${href}`, target: "_blank" });
  const target = new URL(href, `https://site.invalid/${notebook}`);
  const name = currentName(site, decodeURIComponent(target.pathname.slice(1)));
  if (target.host === "site.invalid" && !href.startsWith("#") && pageOf(site, name)) {
    link.href = name === APP && target.hash ? target.hash : addressOf(name) + target.hash.replace("#", "?");
  }
}
