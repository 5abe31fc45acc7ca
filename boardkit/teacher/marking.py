"""Each nickname's progress and answers, and the way to set an entry aside."""

from collections.abc import Iterator
from functools import partial
from html import escape
from typing import Any

from boardkit.engine.words import counted
from boardkit.lessons.activity import Record
from boardkit.sampling.trials import Trials
from boardkit.storage.entries import PAPER
from boardkit.storage.names import spaced
from boardkit.teacher.state import ClassState
from boardkit.widgets.desk import desk
from boardkit.widgets.ui import UI, mark

LONGEST_NOTE = 400


class Marking:
    def __init__(self, ui: UI) -> None:
        self._ui = ui
        self._rows: dict[str, Any] = {}  # kept, so that no button vanishes under a finger
        self._chosen = ""
        self._shown: object = None
        self._list, self._details = ui.box("bk-column"), ui.box("bk-card bk-details")
        warning = "<p>Keep this off the projector: it shows answers and resume codes.</p>"
        roll = ui.box("bk-card bk-roll", ui.html("bk-note", warning), self._list)
        self.widget = ui.box("bk-marking", roll, self._details)

    def update(self, state: ClassState) -> Iterator[None]:
        self._state = state
        pupils = sorted(state.entries["pupils"], key=lambda pupil: str(pupil["nickname"]))
        self._list.children = (
            *(self._row(it["id"], it["nickname"], _progress(it, state)) for it in pupils),
            *(self._row(it["id"], it["name"], _on_paper(it)) for it in state.entries["paper"]),
        )
        self._show_details()
        yield

    def _row(self, owner: str, name: str, summary: str) -> Any:
        ui = self._ui
        if owner not in self._rows:
            button = ui.button(name, partial(self._choose, owner), "bk-quiet bk-toggle")
            self._rows[owner] = ui.box("bk-pupil", button, ui.html())
        self._rows[owner].children[1].value = f"<p>{escape(summary)}</p>"
        return self._rows[owner]

    def _choose(self, owner: str) -> None:
        self._chosen = owner
        for other, row in self._rows.items():
            mark(row.children[0], "bk-on", other == owner)
        self._show_details()

    def _show_details(self) -> None:
        entries = self._state.entries
        everyone = (*entries["pupils"], *entries["paper"])
        chosen = next((it for it in everyone if it["id"] == self._chosen), {})
        if chosen != self._shown:
            self._shown = chosen
            self._ui.refill(self._details, partial(self._detail_parts, chosen))

    def _detail_parts(self, chosen: dict[str, Any]) -> Iterator[Any]:
        html = self._ui.html
        if not chosen:
            yield html(value="<p>Choose a nickname to see its answers, or to set one aside.</p>")
        elif "tally" in chosen:
            faces = ", ".join(f"{face}s: {n}" for face, n in enumerate(chosen["tally"], 1))
            yield html(value=f"<h2>{escape(chosen['name'])}</h2>")
            yield self._entry(PAPER, f"<p>{escape(chosen['file'])}</p><p>{faces}</p>", chosen)
        else:
            code = f'<span class="bk-code">{spaced(chosen["resume_code"])}</span>'
            yield html(value=f"<h2>{escape(chosen['nickname'])}</h2><p>Resume code: {code}</p>")
            for name, record in chosen["activities"].items():
                if any(value for _, value in record["notes"]):
                    yield self._entry(name, _notes(record), record)

    def _entry(self, activity: str, text: str, entry: dict[str, Any]) -> Any:
        ui, is_aside = self._ui, entry["aside"]
        where = {"lesson": self._state.lesson, "owner": self._chosen, "activity": activity}
        toggle = partial(desk.ask, "set_aside", **where, is_on=not is_aside)
        button = ui.button("Restore" if is_aside else "Set aside", toggle, "bk-quiet")
        return ui.box(f"bk-answer{' bk-aside' * is_aside}", ui.html(value=text), button)


def _progress(pupil: dict[str, Any], state: ClassState) -> str:
    records = pupil["activities"]
    done = sum(records.get(it._saved_as, {}).get("done", False) for it in state.activities)
    facts = [f"{done} of {len(state.activities)} steps"] * bool(state.activities)
    for record in records.values():
        if record["done"] and "guess" in record:
            facts.append(f"predicted {record['guess']}")
        if any(record.get("tally", ())):
            facts.append(_sixes(record["tally"]))
    facts += ["has an entry set aside"] * any(record["aside"] for record in records.values())
    facts.append("here" if pupil["id"] in state.news["present"] else "away")
    return " · ".join(facts)


def _sixes(tally: list[int]) -> str:
    return f"{counted(sum(tally[5:6]), 'six', 'sixes')} in {counted(sum(tally), 'roll')}"


def _on_paper(row: dict[str, Any]) -> str:
    return f"on paper · {_sixes(row['tally'])}{' · set aside' * row['aside']}"


def _notes(record: Record) -> str:
    runs = record.get("runs", {}).items()
    notes = [(name or "trials", Trials.restored(run).summary()) for name, run in runs]
    notes = notes or record["notes"][: 1 if "tally" in record else None]
    lines = (f"{what}: {str(value)[:LONGEST_NOTE]}" for what, value in notes)
    return f'<p class="bk-note">{escape(record["task"])}</p><p>{escape(" · ".join(lines))}</p>'
