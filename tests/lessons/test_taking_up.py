"""Which saved work a lesson takes up, on a host that only holds it."""

import json
from dataclasses import dataclass

import numpy as np
import pytest

import boardkit as bk
from boardkit.lessons import Lesson, Match, Question, TreeGrower, TryIt
from boardkit.lessons.cut_down import FirstOut
from boardkit.session.host import NoHost
from boardkit.session.messages import FetchChanges, Reply, Visit
from boardkit.session.session import Session, entered
from boardkit.site.runtime.browser_host import BrowserHost
from boardkit.storage.codec import as_json
from tests.lessons.doing import fill
from tests.widgets.looking import enter, press, shown, words

ROLL = bk.Future(bk.ForwardAdvance().start(), steps=1)


def opened(*tasks, records=(), is_in_class=False):
    host, lesson = NoHost(), Lesson()
    host.visit = Visit(work={"lesson": json.loads(as_json(records))}, is_in_class=is_in_class)
    with entered(Session(host)):
        return [shown(lesson.add(task)) for task in tasks]


def has_kinds(count):
    return lambda state: len(set(state.dice)) == count


@pytest.mark.parametrize("given", [None, lambda state: 6 in state.dice])
@pytest.mark.parametrize(
    ("prompt", "kinds", "is_kept"),
    [("Roll three dice. Is it a triple?", 1, True), ("Roll three dice. Is it a double?", 2, False)],
)
def test_trials_outlast_new_words_but_not_a_new_event(prompt, kinds, is_kept, given, monkeypatch):
    monkeypatch.setattr("secrets.randbits", lambda bits: 1)
    first = TryIt("Roll three dice. Is it a tripple?", ROLL, has_kinds(1), given=given)
    press(*opened(first), "1,000", "Continue")
    edited = TryIt(prompt, ROLL, has_kinds(kinds), given=given)
    opened(edited, records=first.slots.records())
    assert edited.is_done == is_kept


def test_a_new_activity_does_not_spoil_the_work_of_a_later_one_that_it_resembles():
    def tree(prompt, label):
        return TreeGrower(prompt, FirstOut().start(), label, lambda state: state.winner)

    def outcome(step):
        return "In" if step.after.is_over else "Out"

    first = tree("Grow the tree of results.", outcome)
    fill(*opened(first), {"In": "2/6"})
    [saved] = first.slots.records()
    new, same = tree("Grow the tree of rolls.", lambda step: step.dice), tree(first.prompt, outcome)
    opened(new, same, records=[saved])
    assert same.slots.record_of(same).answers == saved.answers == {"In": "2/6"}


def test_work_is_saved_when_a_bot_holds_an_array():
    @dataclass
    class Trained:
        weights: np.ndarray

        def __call__(self, state, rng):
            return state.moves()[0]

    opened(match := Match("Who wins?", bk.Wahoo(players=2), Trained(np.ones(3)), "random"))
    assert match.slots.records()[0].fingerprint


def test_the_limit_on_presses_is_for_the_whole_page():
    cards = opened(Question("One?", 1), Question("Two?", 2, unit=""), is_in_class=True)
    enter(cards[0], "1")
    press(cards[1], *["Check"] * 40)
    assert "over 40 presses" in words(cards[1])


def test_a_slip_may_be_a_choice_that_is_a_number():
    question = Question("Which?", 2, choices=[1, 2], slips={1: "Count again.", 2: "Right now."})
    assert question.judge("1").reply == "Count again."
    assert len(question.typical_mistakes()) == 1


def test_a_sittings_changes_are_upgraded_as_the_site_reads_them():
    host, old = BrowserHost(lambda _: None), {"kind": "Question", "tries": [["right", "1/6"]]}
    changes = host.send(FetchChanges())
    host.awaited.settle(Reply({"page": [{"lesson": [old]}, {}]}))
    before, _ = changes.result()["page"]
    assert before["lesson"][0]["tries"] == ["1/6"]
