// Fetching from a host that may come and go.

const SECONDS_OF_SILENCE = 30; // after which a connection counts as lost
const LONGEST_PAUSE = 15; // in seconds

// Something that may go right the next time.
export class NetworkFault extends Error {}

export const LOST = "The connection has been lost.";
const GONE = "A part of the site is missing. If the site has just been changed, reload this page.";

// `count(bytes)` hears how much has come so far.
export async function download(url, cache, count = () => {}) {
  const silence = new AbortController();
  const inTime = async (step) => {
    const timer = setTimeout(() => silence.abort(), SECONDS_OF_SILENCE * 1000);
    try {
      return await step;
    } catch {
      throw new NetworkFault(LOST);
    } finally {
      clearTimeout(timer);
    }
  };
  const response = await inTime(fetch(url, { cache, signal: silence.signal }));
  if (!response.ok) throw new NetworkFault(response.status === 404 ? GONE : `The site answered with error ${response.status}.`);
  const chunks = [];
  for (let reader = response.body.getReader(), bytes = 0; ; ) {
    const { value } = await inTime(reader.read());
    if (!value) return new Blob(chunks, { type: response.headers.get("Content-Type") ?? "" });
    chunks.push(value);
    count((bytes += value.length));
  }
}

export async function keepTrying(action, hindered = () => {}) {
  for (let seconds = 1; ; seconds = Math.min(2 * seconds, LONGEST_PAUSE)) {
    try {
      return await action();
    } catch (error) {
      if (!(error instanceof NetworkFault)) throw error;
      hindered(error.message);
    }
    await pause(seconds);
  }
}

// It ends early if the device gets back on a network.
function pause(seconds) {
  return new Promise((resolve) => {
    const end = () => resolve(removeEventListener("online", end));
    addEventListener("online", end);
    setTimeout(end, seconds * 1000);
  });
}
