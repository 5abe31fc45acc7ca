// The libraries that load a page give up on whatever is slow, and never try again. On a busy
// machine anything can be slow, so their time limits are taken away.

// anywidget allows 2 s for a widget to start.
const timeout = AbortSignal.timeout?.bind(AbortSignal);
AbortSignal.timeout = (wait) => (timeout && wait !== 2000 ? timeout(wait) : new AbortController().signal);

// webpack allows 2 minutes for a script. The widget manager allows 4 s for all the widgets' states,
// and then asks for each by itself, which floods the server and waits forever for one that closes.
const isLimit = (action, wait) => wait === 120_000 || (wait === 4000 && `${action}`.includes("Control comm"));
const startTimer = setTimeout;
window.setTimeout = (...details) => (isLimit(...details) ? 0 : startTimer(...details));
