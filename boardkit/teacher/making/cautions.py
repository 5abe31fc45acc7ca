"""What a teacher may not have noticed about what her pupils will see."""

from collections.abc import Iterator

from boardkit.games.draws import Draws
from boardkit.lessons.sets.asks import Ask
from boardkit.lessons.sets.counting import count
from boardkit.lessons.sets.parts import OwnTask, Situation

ONLY_HER_WORDS = (
    "The picture is off, so pupils see only your words. Give them every number that they need."
)
GIVEN_AWAY = (
    "Pupils can read this answer in the question. To have them work it out, leave its chance blank."
)


def cautions(task: OwnTask | Ask) -> Iterator[str]:
    """Its text is her own, or else empty."""
    it = task.situation
    if task.text and not it.story.pictured and isinstance(it.start.rules, Draws):
        yield ONLY_HER_WORDS
    elif isinstance(task, OwnTask) and task.use != "experiment" and _is_printed(it):
        yield GIVEN_AWAY


def _is_printed(it: Situation) -> bool:
    if len(it.story.names) != 1 or it.given:
        return False
    found = [str(face) for (face,), row in count(it).outcomes.items() if row.happens]
    return len(found) == 1 and found[0] != it.story.hidden_at(0)
