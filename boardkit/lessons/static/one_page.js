// Shrinks what is on the page until it fits. What would then be under 8 pt takes two pages instead.
const page = document.querySelector("main");
const content = page.lastElementChild;
const spills = () => content.getBoundingClientRect().bottom > page.getBoundingClientRect().bottom - 8;
for (let percent = 120; percent >= 78; percent -= 2) {
  content.style.fontSize = `${percent}%`;
  if (!spills()) break;
}
if (spills()) {
  content.style.fontSize = "80%";
  page.style.height = "auto";
}
