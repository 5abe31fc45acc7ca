// What a page is told when its work is not safe.

export const ELSEWHERE = "This is now open in another tab.";
export const NOT_STORED = "This browser is not keeping your work, because its storage is full or turned off.";
export const OVERTAKEN = "The work here cannot be saved, because another tab has saved different work.";
export const DELETED = "This class book has been deleted in another tab.";
const FRAMED = "This page is inside another website, so your browser may forget your work.";

// Safari keeps such a frame's storage only until it quits, and a page cannot test for that.
function isInAnotherSite(frame = window) {
  try {
    return frame !== top && (frame.parent.origin !== origin || isInAnotherSite(frame.parent));
  } catch {
    return true;
  }
}

export const doubt = () => (isInAnotherSite() ? FRAMED : "");
