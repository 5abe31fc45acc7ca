// Fills in a front page. `begun` has the number of steps that were begun in each notebook.
function showProgress(begun, classLesson) {
  for (const place of document.querySelectorAll("[data-progress]")) {
    const count = begun[place.dataset.progress];
    const total = Number(place.dataset.steps);
    if (!count) continue;
    if (!total) place.append(`You have worked on ${count} of its steps.`);
    else place.append(Object.assign(document.createElement("progress"), { max: total, value: count, ariaHidden: "true" }), `${Math.min(count, total)} of ${total} steps`);
  }
  const [game, ...lessons] = document.querySelectorAll("[data-go-on]");
  const isUnderWay = ({ dataset }) => begun[dataset.goOn] > 0 && begun[dataset.goOn] < (Number(dataset.steps) || Infinity);
  const given = lessons.filter(({ dataset }) => dataset.goOn === classLesson);
  for (const link of [...(game && isUnderWay(game) ? [game] : []), ...given, ...lessons.filter(isUnderWay).slice(-2)]) link.hidden = false;
}
