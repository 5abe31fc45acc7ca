// In a classroom, a pupil's Home and Learn pause with the class, and go where it is sent.
async function followTheClass(pupil) {
  try {
    const reply = document.hidden ? null : await fetch("/standing", { signal: AbortSignal.timeout?.(8000) });
    const standing = reply?.ok && (await reply.json());
    if (standing?.isCalled || reply?.status === 403) return location.assign(`/?as=${pupil}`);
    if (standing) {
      document.querySelector(".front-pause").hidden = !standing.isPaused;
      for (const part of document.querySelectorAll("header, main")) part.toggleAttribute("inert", standing.isPaused);
    }
  } catch {
    // The wifi or the server may be back by the next time.
  }
  setTimeout(followTheClass, 2000, pupil);
}
