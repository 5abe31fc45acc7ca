// Shrinks what is on the page until it fits, however much a pupil has written.
const page = document.querySelector("main");
const content = page.lastElementChild;
const spills = () => content.getBoundingClientRect().bottom > page.getBoundingClientRect().bottom - 8;
for (let percent = 120; percent >= 30; percent -= 2) {
  content.style.fontSize = `${percent}%`;
  if (!spills()) break;
}
