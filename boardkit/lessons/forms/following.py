"""Keeping an event's meaning while its situation is changed, and saying what it followed."""

from dataclasses import replace
from html import escape
from typing import Any

from boardkit.engine.dice import Dice, Face
from boardkit.lessons.sets.clauses import PLACES, face_groups, tests_for
from boardkit.lessons.sets.counting import results_of
from boardkit.lessons.sets.parts import Clause, Situation
from boardkit.widgets.ui import UI, show


class Follower:
    """`what` holds the events, such as "question". `places` has the stage of each result."""

    def __init__(self, ui: UI, situation: Situation | None, what: str) -> None:
        self._what, self._followed, self.notice = what, "", ui.html("bk-hidden")
        self.begin(situation, [])

    def begin(self, situation: Situation | None, places: list[Any]) -> None:
        self.situation = situation
        self._renames: dict[Face, Face] = {}
        # Before the last change, and after it.
        self._places: tuple[list[Any], list[Any]] = ([], places)
        self.dismiss_notice()

    def move_to(self, it: Situation, renames: dict[Face, Face], places: list[Any]) -> None:
        self.situation, self._renames, self._places = it, renames, (self._places[1], places)
        if self._followed and self._followed not in map(str, results_of(it).faces):
            self.dismiss_notice()

    def carried(self, event: Situation) -> Situation:
        """The same event in the situation as it now is. It follows a row that she has renamed."""
        now = self.situation or event
        old, new = results_of(event), results_of(now)

        def same(clause: Clause) -> Clause:
            if (test := self._same_stage(clause.test, old.size, tests_for(new))) != clause.test:
                return replace(clause, test=test, faces=self.renamed(clause.faces, new.faces))
            if any(clause.test not in tests_for(it) for it in (old, new)):
                return replace(clause, faces=self.renamed(clause.faces, new.faces))
            before, after = old.faces_for(clause.test), new.faces_for(clause.test)
            # "Even" still means even when a die gets more sides.
            groups = {name: faces for faces, name in face_groups(after).items()}
            group = groups.get(face_groups(before).get(clause.faces, ""))
            return replace(clause, faces=group or self.renamed(clause.faces, after))

        return replace(
            now,
            clauses=tuple(map(same, event.clauses)),
            join=event.join,
            given=event.given and same(event.given),
            rolls=event.rolls,
        )

    def _same_stage(self, test: str, size: int, tests: list[str]) -> str:
        """An event stays with its stage: "second" becomes "first" when the one before goes."""
        before, after = self._places
        if test not in PLACES or len(before) != size or not -size <= PLACES[test] < size:
            return test
        place = PLACES[test] % size
        stage, turn = before[place], before[:place].count(before[place])
        places = [n for n, it in enumerate(after) if it is stage]
        if test == "last" and places[-1:] == [len(after) - 1] and test in tests:
            return test
        names = {PLACES[it] % len(after): it for it in reversed(tests) if it in PLACES}
        if places[turn:] and (name := (names or {0: "some"}).get(places[turn])):
            return name
        self._say(f"The {self._what} was about a stage that has gone or moved. Check its event.")
        return test

    def _say(self, notice: str) -> None:
        self._followed = ""
        self.notice.value = f"<p class='bk-changed' role='status'>{escape(notice)}</p>"
        show(self.notice, True)

    def dismiss_notice(self) -> None:
        show(self.notice, False)

    def renamed(self, faces: Dice, among: Dice) -> Dice:
        """Their new names. One that is still `among` the results keeps its own."""
        names = {it: it if it in among else self._renames.get(it, it) for it in faces}
        for new in (str(new) for old, new in names.items() if str(old) != str(new)):
            self._say(f"The {self._what} has followed the label that now says “{new}”.")
            self._followed = new
        return tuple(names.values())
