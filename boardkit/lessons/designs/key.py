"""The teacher's key to a project: every version's figures, however far the pupil has come."""

from collections.abc import Iterator
from html import escape

from boardkit.lessons.designs import saying
from boardkit.lessons.designs.challenges import challenges_of
from boardkit.lessons.designs.figures import figures_of
from boardkit.lessons.designs.poster import rules_list
from boardkit.lessons.designs.work import game_of
from boardkit.lessons.records import Version

ABOUT = "<h2>For you only: the answers</h2><p>This part is not on the pupil's poster.</p>"
REACHED = {True: "The pupil has seen these figures.", False: "The pupil has not reached these yet."}


def key_html(versions: list[Version]) -> str:
    each = (f"<h3>Version {n}</h3>{''.join(_answers(it))}" for n, it in enumerate(versions, 1))
    return f'<section class="bk-project-key">{ABOUT}{"".join(each)}</section>'


def _answers(version: Version) -> Iterator[str]:
    figures = figures_of(game := game_of(version))
    yield rules_list(game)
    if figures.trouble:
        yield f"<p>{escape(figures.trouble)}</p>"
    elif rows := saying.figure_rows(game):
        said = " · ".join(f"{title}: {figure}" for title, figure in rows.items())
        yield f"<p><b>{saying.kind(figures)}.</b> {escape(said)}. {REACHED[version.is_seen]}</p>"
    for it in challenges_of(game):
        yield f"<p>{'✓ ' * it.verdict.is_met}{it.title}: <b>{it.verdict.outcome}</b></p>"
