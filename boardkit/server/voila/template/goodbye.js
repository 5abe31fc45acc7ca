// Stop this page's kernel when the page goes away.

// Voilà tries that on "beforeunload", which phones do not fire, and which some links fire
// without leaving the page. This listener comes before it, so it can hold back Voilà's.
addEventListener("beforeunload", (event) => event.stopImmediatePropagation());

addEventListener("pagehide", () => {
  const config = document.getElementById("jupyter-config-data");
  if (!config) return; // The kernel has not started yet.
  const { baseUrl, kernelId, boardkitPulse } = JSON.parse(config.textContent);
  if (boardkitPulse) return; // boardkit's own servers see the websocket close.
  const form = new URLSearchParams({ _xsrf: xsrfToken(baseUrl) });
  navigator.sendBeacon(`${baseUrl}voila/api/shutdown/${kernelId}`, form);
});

// A page that Back brings out of the browser's cache has lost its kernel.
addEventListener("pageshow", (event) => event.persisted && location.reload());

// The server wants a POST to repeat the _xsrf cookie, but Voilà never sets one.
function xsrfToken(path) {
  const existing = document.cookie.match(/(?:^|; )_xsrf=([^;]+)/);
  if (existing) return existing[1];
  const token = crypto.getRandomValues(new Uint32Array(4)).join("");
  document.cookie = `_xsrf=${token}; path=${path}; SameSite=Strict`;
  return token;
}
