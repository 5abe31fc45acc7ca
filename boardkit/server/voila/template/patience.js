// anywidget gives up on a widget that takes 2 s to start, which a busy tablet can exceed.
const timeout = AbortSignal.timeout?.bind(AbortSignal);
if (timeout) AbortSignal.timeout = (wait) => timeout(wait === 2000 ? 60_000 : wait);
