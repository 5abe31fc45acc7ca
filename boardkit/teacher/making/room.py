"""A set travels in each pupil's hand-in code, so it must leave room there for their answers."""

from boardkit.engine.errors import BoardkitError
from boardkit.lessons.hand_in.envelope import share_of_a_code
from boardkit.lessons.sets.parts import QuestionSet
from boardkit.lessons.sets.picture_store import with_pictures_named
from boardkit.lessons.sets.writing import set_record

MOST_OF_A_CODE = 0.6
TOO_LONG = (
    "With so much text in the set, pupils may have no room to hand in their answers. "
    "Shorten the text, or put some of the questions in another set."
)


def is_too_long(made: QuestionSet) -> bool:
    return _share(made) > MOST_OF_A_CODE


def check_room(old: QuestionSet, new: QuestionSet) -> None:
    """One that came too long, from a file, can still be made shorter."""
    if is_too_long(new) and _share(new) > _share(old):
        raise BoardkitError(TOO_LONG)


def _share(made: QuestionSet) -> float:
    return share_of_a_code(set_record(with_pictures_named(made)))
