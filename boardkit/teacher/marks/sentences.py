"""What pupils wrote when they looked back. The class sees only what she has read and chosen."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from html import escape

from boardkit.lessons import LookBack
from boardkit.session.messages import Focus
from boardkit.teacher.shown import Shown
from boardkit.widgets.ui import UI

ABOUT = "<p class='bk-note'>Those that you choose go on the projector, with no names.</p>"


def sentences_html(ui: UI, shown: Shown, focus_on: Callable[[Focus], None]) -> Iterator[str]:
    focus = shown.focus
    for number, step in enumerate(shown.work.versions.steps, 1):
        if isinstance(step, LookBack) and (written := shown.work.sentences(step)):
            asked = f"<b>{shown.work.shown_number(number)}.</b> {escape(step.prompt)}"
            yield f"<h2>Sentences</h2><p>{asked}</p>{ABOUT}"
            for key, sentence in written.items():
                is_on = key in focus.sentences
                chosen = [it for it in focus.sentences if it != key] + [key] * (not is_on)
                after = replace(focus, step=number, shows_key=False, sentences=chosen)
                label = "Take it down" if is_on else "Show the class"
                link = ui.link(f"sentence {key}", label, partial(focus_on, after))
                looks = "bk-line" + " bk-chosen" * is_on
                yield f'<div class="{looks}"><p>{escape(sentence)}</p>{link}</div>'
