// Fills in a front page. `done` has each notebook that was begun, with its number of steps done if that was saved.
function showProgress(done, classLesson) {
  for (const place of document.querySelectorAll("[data-progress]")) {
    const count = done[place.dataset.progress];
    const total = Number(place.dataset.steps);
    if (count === undefined) continue;
    if (count === null) place.append("You have worked on this.");
    else if (!total) place.append(`You have done ${count} of its steps.`);
    else place.append(Object.assign(document.createElement("progress"), { max: total, value: count, ariaHidden: "true" }), `${Math.min(count, total)} of ${total} steps done`);
  }
  const [game, ...lessons] = document.querySelectorAll("[data-go-on]");
  const isUnderWay = ({ dataset }) => dataset.goOn in done && (done[dataset.goOn] ?? 0) < (Number(dataset.steps) || Infinity);
  const given = lessons.filter(({ dataset }) => dataset.goOn === classLesson);
  for (const link of [...(game && isUnderWay(game) ? [game] : []), ...given, ...lessons.filter(isUnderWay).slice(-2)]) link.hidden = false;
}
