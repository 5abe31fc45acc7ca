"""What the import form says about a sheet."""

from html import escape

from boardkit.engine.words import counted, listed
from boardkit.lessons.sheets.counting import Counted
from boardkit.lessons.sheets.sheet import Sheet
from boardkit.lessons.sheets.targets import Target
from boardkit.sampling.trials import result_name
from boardkit.teacher.import_table import FIRST_ROWS

MOST_NAMES_LISTED = 8


def about_target(target: Target) -> str:
    if target.activity:
        return f"The worksheet says: {target.activity.paper or target.activity.prompt}"
    return "If pupils wrote something else in the worksheet's boxes, choose that here."


def about_table(sheet: Sheet) -> str:
    text = "Over each column is what it was taken for. "
    text += "Change any that is wrong, and scroll sideways for any that do not fit."
    if len(sheet.body) > FIRST_ROWS:
        text += f" These are the first of {len(sheet.body):,} rows, and any that are left out."
    return text


def summary(target: Target, found: Counted) -> str:
    if not (totals := found.totals):
        return alert(f"No {target.units} were found. Check what each column is taken for.")
    names = [name for name, _ in found.entries]
    if len(names) > MOST_NAMES_LISTED:
        names[MOST_NAMES_LISTED - 1 :] = [f"{len(names) - MOST_NAMES_LISTED + 1} more"]
    is_short = not target.activity or target.is_yes_or_no
    results = [it for it in target.results.values() if is_short or it in totals]
    kind = "Result " if target.activity else "Face "
    kind *= not (target.is_yes_or_no or target.is_wordy)
    size = counted(totals.total(), target.unit, target.units)
    tiles = "".join(
        f"<li>{kind}{escape(result_name(it))}<b>{totals[it]:,}</b></li>" for it in results
    )
    return (
        f"<p><b>{size}</b>, from {escape(listed(names))}.</p>"
        f'<ul class="bk-import-counts">{tiles}</ul>'
    )


def small_print(text: str) -> str:
    return f'<p class="bk-note">{escape(text)}</p>'


def alert(text: str) -> str:
    return f'<p class="bk-alert" role="alert">{escape(text)}</p>'
