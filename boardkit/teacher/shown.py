"""What the teacher's views are given to show."""

from typing import NamedTuple

from boardkit.session.messages import ClassNews, Spotlight
from boardkit.storage.rows import SchoolClass
from boardkit.teacher.class_work import ClassWork


class Shown(NamedTuple):
    news: ClassNews | None  # None where there is no server
    school_class: SchoolClass
    work: ClassWork
    is_live: bool  # and not a class that is only being looked at
    spotlight: Spotlight | None = None
