"""A browser keeps a set's pictures once, for all who use it. Saved work has only their names."""

from dataclasses import replace

from anywidget import AnyWidget
from traitlets import Dict

from boardkit.lessons.sets.parts import Item, OwnQuestion, QuestionSet
from boardkit.lessons.sets.pictures import name_of
from boardkit.widgets.browser import static_text


class PictureStore(AnyWidget):
    """It keeps these, and puts back any on the page that is known only by its name."""

    _esm = static_text("pictures.js", "boardkit.lessons")
    pictures = Dict().tag(sync=True)


def stores_for(made: QuestionSet) -> list[PictureStore]:
    """None, unless it has pictures."""
    own = [it.picture for it in made.items if isinstance(it, OwnQuestion) and it.picture]
    whole = {name_of(it): it for it in own if it != name_of(it)}
    return [PictureStore(pictures=whole)] if own else []


def with_pictures_named(made: QuestionSet) -> QuestionSet:
    def named(item: Item) -> Item:
        if isinstance(item, OwnQuestion):
            return replace(item, picture=name_of(item.picture))
        return item

    return replace(made, items=tuple(map(named, made.items)))
