// The one-file site keeps the page's own name after the #, so a link must leave that alone.
document.querySelector("nav").onclick = (event) => {
  const link = event.target.closest("a");
  if (!link) return;
  event.preventDefault();
  const step = document.querySelector(link.hash);
  step.tabIndex = -1;
  step.focus();
  step.scrollIntoView();
};
for (const wide of document.querySelectorAll(".bk-wide, .blocks")) {
  if (wide.scrollWidth > wide.clientWidth) wide.tabIndex = 0; // so that the arrow keys scroll it
}
