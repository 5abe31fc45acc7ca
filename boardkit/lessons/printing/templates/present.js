{
  const [main, menu, progress, back, reveal, next, full] = [
    "main", "select", "progress", "#back", "#reveal", "#next", "#full",
  ].map((selector) => document.querySelector(selector));
  const slides = [...main.querySelectorAll("section")];
  // The one-file site has the page's own name in the address, before this.
  const NAME = /#((?:step|before)-\d+)(?!.)/;
  let place = 0, stage = 0;

  const placeOf = (name) => Math.max(0, slides.findIndex((it) => it.dataset.name === name));
  const labels = () => [...new Set([...slides[place].querySelectorAll("[data-label]")].map((it) => it.dataset.label))];

  function go(to) {
    if (!slides[to]) return;
    history.pushState(null, "", `${location.href.replace(NAME, "")}#${slides[to].dataset.name}`);
    arrive();
  }

  function arrive() {
    if (!main.isConnected) return;
    place = placeOf(location.hash.match(NAME)?.[1]);
    slides.forEach((slide, n) => (slide.hidden = n !== place));
    menu.value = slides[place].dataset.name.replace("before", "step");
    if (!menu.value) menu.selectedIndex = menu.length - 1;
    progress.value = place + 1;
    progress.max = slides.length;
    back.setAttribute("aria-disabled", place === 0);
    next.setAttribute("aria-disabled", place === slides.length - 1);
    show(0);
    fit();
  }

  // What is still to come keeps its room, so that nothing moves when it appears.
  function show(to) {
    const all = labels(), answer = slides[place].querySelector(".answer");
    const views = [...slides[place].querySelectorAll(".stages > *")];
    stage = to;
    views.forEach((view, n) => view.classList.toggle("shown", n === Math.min(stage, views.length - 1)));
    answer?.classList.toggle("shown", stage === all.length);
    reveal.textContent = all[stage] ?? (all.length ? "Hide" : "Reveal");
    reveal.setAttribute("aria-disabled", !all.length);
  }

  // As large as it can be, and still be seen whole.
  function fit() {
    const boxes = [main, ...slides[place].querySelectorAll(".bk-wide, .blocks, .stages")];
    const spills = () => main.scrollHeight > main.clientHeight || boxes.some((it) => it.scrollWidth > it.clientWidth + 1);
    let size = Math.max(18, Math.min(innerHeight / 20, innerWidth / 28));
    do main.style.fontSize = size + "px";
    while (spills() && (size /= 1.04) > 14);
  }

  const forward = () => (stage < labels().length ? show(stage + 1) : go(place + 1));
  const backward = () => (stage ? show(stage - 1) : go(place - 1));
  const keys = { ArrowRight: forward, ArrowDown: forward, PageDown: forward, ArrowLeft: backward, ArrowUp: backward, PageUp: backward };

  back.onclick = () => go(place - 1);
  next.onclick = () => go(place + 1);
  reveal.onclick = () => show((stage + 1) % (labels().length + 1));
  menu.onchange = () => go(placeOf(menu.value));
  full.hidden = !document.fullscreenEnabled;
  full.onclick = () => (document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen());
  document.body.onkeydown = (event) => {
    const { key, target } = event;
    const act = key === " " && !target.closest("nav") ? forward : keys[key];
    const isMenus = target === menu && (key === "ArrowUp" || key === "ArrowDown");
    if (!act || isMenus || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    if (!event.repeat) act(); // A thumb that rests on the clicker must not run through the answers.
  };
  addEventListener("hashchange", () => placeOf(location.hash.match(NAME)?.[1]) !== place && arrive());
  addEventListener("resize", fit);
  arrive();
}
