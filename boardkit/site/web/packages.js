// Downloading a SCORM package. Python makes it, from the site's own files: see teacher/packaging.

import { button, make, paragraph } from "./notices.js";
import { packedPart } from "./parts.js";

const UPLOAD = "Do not unzip it. Upload it to Moodle, Canvas, Schoology or Blackboard, as a SCORM package.";

let answer, stop;
const stopped = new Promise((resolve) => (stop = resolve));

export const hearOfPackage = (message, [zip]) => (answer = { ...message, zip });
export const giveUpOnPackages = (why) => stop({ why }); // Python will never answer.

// `wanted` has a `lesson` or a `set`. Closing the notice calls it off.
export async function offerPackage(site, python, wanted) {
  const dialog = make("dialog", { className: "boardkit-notice", ariaLabel: "Package", onclose: () => dialog.remove() });
  const say = (heading, ...more) => {
    dialog.replaceChildren(make("h1", { tabIndex: -1 }, heading), ...more);
    dialog.firstChild.focus();
  };
  const close = (label) => button(label, () => dialog.close(), "boardkit-quiet");
  document.body.appendChild(dialog).showModal();
  say("Making your package…", make("progress", { ariaLabel: "Making your package" }), close("Cancel"));
  const { why, advice, is_urgent, name, zip } = await Promise.race([stopped, made(site, python, wanted)]).catch((error) => ({ why: error.message }));
  const download = () => {
    save(name, zip);
    const room = advice && !is_urgent ? [paragraph(advice)] : [];
    say("Your package is ready", paragraph("Look for ", make("b", {}, name), " in your downloads."), paragraph(UPLOAD), ...room, close("Close"));
  };
  if (!dialog.isConnected) return;
  if (why) say("The package could not be made", paragraph(why), close("Close"));
  else if (is_urgent) say("Before you download it", paragraph(advice), button("Download it anyway", download), close("Cancel"));
  else download();
}

async function made({ pages, modules, pictures, parts, embedded }, python, wanted) {
  const bytesOf = async (name) => new Uint8Array(await (await packedPart({ parts, embedded }, name)).arrayBuffer());
  const buffers = await Promise.all(Object.keys(parts).map(bytesOf));
  await python.addTeachersPart();
  await python.send({ type: "package", wanted, site: { pages, modules, pictures, parts } }, buffers);
  const heard = answer ?? { why: "Python failed. Reload this page, and try again." };
  answer = undefined;
  return heard;
}

function save(name, bytes) {
  const href = URL.createObjectURL(new Blob([bytes], { type: "application/zip" }));
  make("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
