"""Hints, replies and the rules' pages say the house rules in force."""

import pytest

import boardkit as bk
from boardkit.games.registry import LEAFLETS
from boardkit.games.rules_sheet import rules_sheet
from boardkit.lessons.printing.pack import pack_pages
from tests.lessons.editing import edited, house_rule, save
from tests.lessons.keys import LESSONS, activities
from tests.lessons.test_paper import words
from tests.widgets import looking

LOADED = "die=bk.Die([1, 1, 1, 1, 1, 3])"


def all_said(lesson):
    said = []
    for task in activities(lesson):
        said += [task.prompt, *(vars(task.paper).values() if task.paper else ())]
        said += [getattr(task, "hint", ""), task.key() or "", *getattr(task, "slips", {}).values()]
    return " ".join(said)


@pytest.mark.parametrize(
    ("number", "keywords", "stale", "fresh"),
    [
        (1, LOADED, "How many faces", "8 equally likely sides"),
        (2, "enter_on=[6]", "More than one face", "You need a 6."),
        (2, "enter_on=[2, 3]", "1 or a 6", "You need a 2 or a 3."),
        (3, "enter_on=[6]", "Now only a 6", "Now only a 1 or a 6"),
        (4, LOADED, "How many faces are left", "multiply their numbers of sides"),
        (5, LOADED, "With 7 dice", "With 3 dice"),
        (6, LOADED, "tells you nothing", "tells you a little"),
        (7, "again_on=[5, 6]", "1 or a 6", "A 5 or a 6 earns"),
        (7, "again_on=[]", "called skewed", "No roll earns another"),
        (8, "again_on=[6]", "a 1 and then", "A 6 earns another"),
        (9, LOADED, "the wait is the same", "With this die they expect"),
    ],
)
def test_a_lessons_words_follow_its_rules(number, keywords, stale, fresh):
    usual, changed = map(all_said, (edited(number), edited(number, house_rule(number, keywords))))
    assert (stale in usual, fresh in usual) == (True, False)
    assert (stale in changed, fresh in changed) == (False, True)


@pytest.mark.parametrize("leaflet", LEAFLETS.values(), ids=lambda it: it.slug)
def test_each_choice_of_a_house_rule_has_headings_of_its_own(leaflet):
    for rule in leaflet.house_rules:
        values = [it() if callable(it) else it for it in rule.choices.values()]
        games = [leaflet.game(**{rule.keyword: value}) for value in values]
        headings = {tuple(it.heading for it in leaflet.in_force(game)) for game in games}
        assert len(headings) == (1 if rule.keyword in ("players", "marbles") else len(games))
        assert all("<svg" in rules_sheet(leaflet, game) for game in games)  # Its moves are legal.


def test_the_rules_keep_a_mystery_dies_secret():
    dice = (bk.Die(weights, mystery=True) for weights in ([1] * 6, [1, 1, 1, 1, 1, 4]))
    assert len({rules_sheet(LEAFLETS[bk.Wahoo], bk.Wahoo(die=die)) for die in dice}) == 1


def test_a_spinner_is_not_called_a_die():
    rules = bk.Wahoo(die=bk.Spinner({1: 1, 2: 1, 3: 5, 4: 2, 5: 1, 6: 2}))
    sheet = rules_sheet(LEAFLETS[bk.Wahoo], rules)
    assert "A spinner replaces the die" in sheet
    assert "take 1, 1, 5, 2, 1 and 2 of its equal shares" in sheet


def test_the_pack_prints_most_lessons_rules_and_names_the_exceptions(tmp_path):
    for number in (2, 3):
        save(edited(number, house_rule(number, "enter_on=[5], center=True")), tmp_path)
    save(LESSONS[7], tmp_path)
    pages = pack_pages(tmp_path)
    rules, exceptions = words(pages["wahoo-rules.html"]).split("Lessons with other rules")
    assert "Roll a 5 to bring one" in rules
    assert "Come in on a 1" not in rules
    assert exceptions == (
        " Where is it safe to stand? Come in on a 1 or a 6. The center shortcut is switched off."
    )
    sheet = words(pages["06-am-i-due-worksheet.html"])
    assert "House rules: Come in on a 5. The center is a shortcut." in sheet
    assert "House rules" not in pages["13-where-is-it-safe-worksheet.html"]
    assert "Green" in words(pages["wahoo-board.html"])  # though every lesson seats only two


def test_the_apps_rules_are_those_of_the_game_on_the_board():
    app = bk.App()
    app._begin(bk.Game(bk.Wahoo(again_on=[])))
    looking.press(app, "How to play")
    assert "No roll earns another" in looking.words(app)
