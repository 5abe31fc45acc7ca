// anywidget calls these two, which Safari has only from 17.4. No widget of ours starts without them.

AbortSignal.any ??= (signals) => {
  const either = new AbortController();
  for (const signal of signals) {
    const follow = () => either.abort(signal.reason);
    if (signal.aborted) follow();
    else signal.addEventListener("abort", follow, { signal: either.signal });
  }
  return either.signal;
};

Promise.withResolvers ??= function () {
  const parts = {};
  parts.promise = new this((resolve, reject) => Object.assign(parts, { resolve, reject }));
  return parts;
};
