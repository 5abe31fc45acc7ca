"""Every kind of practice problem, over many seeds."""

import hashlib
import os
import re
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

import pytest

from boardkit.engine.dice import Die
from boardkit.engine.state import State
from boardkit.lessons.practice.topics import TOPICS, as_read, problem, problems
from tests.practice import reading
from tests.practice.solving import score, solve

SEEDS = int(os.environ.get("PRACTICE_SEEDS", 40))  # Raise it after changing a generator.
LEVELS = [(topic, level) for topic in TOPICS for level in (1, 2, 3)]
KINDS = [(*at, it.__name__) for at in LEVELS for it in TOPICS[at[0]].generators[at[1]]]

GRAMMAR_FAULTS = {
    "left over from code": r"[{}\[\]*_]|None|Fraction|Chance\(|\(exact\)|\d\.\d{5}",
    "a plural after 1": r"(?<![\d./])(?<!and )(?<!, )(?<!to )\b1 (?:more )?(?:(?:red|blue|green|"
    r"yellow|white|purple) )?(?:counters|holes|times|points|tokens|pupils|squares|orders|turns"
    r"|faces|sectors|pairs|are|give|show)\b",
    "a singular after more": r"\b(?:[2-9]|\d\d+) (?:\w+ )?"
    r"(?:counter|hole|time|token|pupil|gives|shows)\b",
    "a for an": r"\b[Aa] (?:[aeiou]|8|11\b|18\b)",
    "an for a": r"\b[Aa]n (?![aeiou]|8|11\b|18\b)",
    "a small letter to begin": r"(?:^|[.?] )[a-z]",
    "no final stop": r"[^.?]$",
    "stray space or stop": r"  | [,.?]|[.,?]{2}|^ ",
    "a word twice": r"\b([a-z]+) \1\b",
    "a sum of one term": r"(?<![\d/.])(?<![+\u00d7\u2212\u00f7] )([\d/.]+) = \1(?![\d/]|\.\d)",
}


@cache
def examples(topic, level, kind):
    return [problem(topic, level, seed, kind) for seed in range(SEEDS)]


@pytest.fixture(params=KINDS, ids=lambda it: "-".join(map(str, it)))
def made(request):
    return examples(*request.param)


def all_examples():
    return [it for kind in KINDS for it in examples(*kind)]


def test_the_answer_is_what_listing_every_case_gives(made):
    for it in made:
        assert it.answer == solve(it), it.prompt
        assert it.answer > 0 if it.unit else 0.009 < it.answer < 0.991


def test_a_guess_of_a_half_is_not_called_a_wrong_division():
    made = (problem("single events", 1, seed) for seed in range(60))
    replies = {it.judge("1/2").reply for it in made if it.answer == Fraction(1, 3)}
    assert any("even chance" in it for it in replies)
    assert not any("divide" in it for it in replies)


def test_the_key_is_right_and_each_slip_gets_its_reply(made):
    for it in made:
        assert it.judge(str(Fraction(it.answer))).verdict == "right"
        assert it.judge(it.key().split(". ")[0]).verdict == "right", it.key()
        assert it.slips, it.prompt
        for slip, reply in it.slips.items():
            judged = it.judge(f"{slip.numerator}/{slip.denominator}")
            assert slip != it.answer
            assert judged.verdict == "wrong", (it.prompt, slip)
            assert judged.reply == reply, (it.prompt, slip)
            assert not re.search(r"\d/\d|\d\.\d", reply + it.hint)  # Neither gives a result away.


@pytest.mark.parametrize(
    ("which", "answer", "typed"),
    [
        # Of 1 to 13, seven are not prime, and seven are if 1 is counted.
        (("single events", 2, 7, "special_number"), "6/13", "7/13"),
        # Two squares of 2 x 4 will do: 2 of 2 + 4, or 2 against 6.
        (("sample spaces", 1, 9), "1/4", "1/3"),
    ],
)
def test_where_two_mistakes_give_one_number_neither_is_named(which, answer, typed):
    it = problem(*which)
    assert it.answer == Fraction(answer)
    assert it.judge(typed).reply == f"Not yet. {it.hint}"


def test_the_experiment_closes_in_on_the_answer(made):
    for it in made[:8]:
        _, future, quantity, given = it.trial
        results = future.distribution(quantity, given=given)
        assert results.is_exact
        assert results.mean == it.answer, it.prompt
        assert {isinstance(result, bool) for result in results} == {it.unit is None}
        assert future.sample(quantity, 1) in future.distribution(quantity)
        assert given is None or future.chance(given) >= Fraction(1, 10)  # so that enough are kept


def value_of(sum_text):
    plain = sum_text.translate(str.maketrans("\u00d7\u00f7\u2212", "*/-"))
    return eval(re.sub(r"[\d.]+", r"Fraction('\g<0>')", plain))


def test_the_working_adds_up_and_ends_with_the_answer(made):
    number = r"\(?\d+(?:[./]\d+)?\)?"
    side = rf"{number}(?: [+\u00d7\u00f7\u2212] {number})*"
    for it in made:
        assert 2 <= len(it.working) <= 5
        for equation in re.findall(
            rf"(?<!: ){side}(?: = {side})+|(?<=[a-z]: ){side}(?: = {side})+", " ".join(it.working)
        ):
            assert len(set(map(value_of, equation.split(" = ")))) == 1, equation
        assert Fraction(it.working[-1].split()[-1].rstrip(".")) == it.answer, it.working


def test_the_wording_is_grammatical(made):
    texts = {
        text
        for it in made
        for text in (it.prompt, it.hint, it.trial.title, *it.working, *it.slips.values())
    }
    for fault, pattern in GRAMMAR_FAULTS.items():
        assert sorted(filter(re.compile(pattern).search, texts)) == [], fault


@pytest.mark.parametrize(("topic", "level", "kind"), KINDS)
def test_the_numbers_suit_the_level(topic, level, kind):
    for it in examples(topic, level, kind):
        figures = reading.numbers(re.sub(r"0\.\d\d?\b", "", it.prompt))
        assert max(figures, default=0) <= (100 if level == 1 else 240), it.prompt
        assert Fraction(it.answer).denominator <= {1: 100, 2: 200, 3: 10_000}[level], it.prompt
        if it.unit and (level == 1 or topic != "expected value"):
            assert it.answer.denominator == 1, it.prompt


@pytest.mark.parametrize(("topic", "level"), LEVELS)
def test_a_level_has_a_hundred_problems_and_a_run_repeats_none(topic, level):
    assert len(TOPICS[topic].generators[level]) in (2, 3)
    run = problems(topic, level, 5, 110)
    assert len(set(map(as_read, run))) >= 100
    assert len(set(map(as_read, run[:20]))) == 20
    assert list(map(as_read, problems(topic, level, 5, 4))) == list(map(as_read, run[:4]))


def test_a_kind_has_enough_problems_to_offer_another_like_it():
    for kind in KINDS:
        assert len(set(map(as_read, examples(*kind)))) >= 8, kind


def test_only_relative_frequencies_are_estimates_and_none_is_called_exact():
    for kind in KINDS:
        for it in examples(*kind):
            is_estimate = "estimate" in it.key() and "exact" not in it.key()
            assert is_estimate == (kind[0] == "relative frequency")


# The pictures agree with the words


def pictured(kind):
    found = [(it, part) for it in all_examples() for part in it.pictures if isinstance(part, kind)]
    assert found
    return found


def faces_said(it):
    return [1, 2, 3, 4, 5, 6] if "six-sided" in it.prompt else reading.outcomes(it.prompt)


def test_a_device_holds_what_the_words_say():
    for it, device in pictured(Die):
        assert device.weight_of == Counter(faces_said(it)), it.prompt


def test_a_board_shows_what_the_words_say():
    for it, state in pictured(State):
        red = state.pieces["red"]
        if "holes ahead" in it.prompt:
            gaps = [28 + place - red[0] for place in state.pieces["yellow"]]
            assert gaps == reading.numbers(reading.between(it.prompt, "are", "holes ahead"))
        elif "Forward Advance" in it.prompt:
            assert sorted(red.values()) == reading.numbers(it.prompt.split(". ")[0])
        else:
            assert not red


def test_a_grid_of_scores_is_worked_out_rightly():
    grids = [
        it for it in all_examples() if re.search("The score is|total (is|of) .* or more", it.prompt)
    ]
    assert grids
    for it in grids:
        scoring = re.search("total|product|difference", it.prompt)[0]
        (_, *across), *lines = reading.rows(it)
        assert [int(line[0]) for line in lines] == faces_said(it)
        for down, *cells in lines:
            full = [str(score(scoring, int(down), int(n))) for n in across]
            assert cells in (full, [""] * len(across))


def forks_from_words(it):
    if chances := reading.decimals(it.prompt):
        return [[p, 1 - p] for p in (*chances, chances[-1])[:3]]
    things, labels = reading.outcomes(it.prompt), reading.tips(it)

    def fork(without=None):
        left = Counter(things) - Counter([without] * ("not put back" in it.prompt))
        return [Fraction(left[color], left.total()) for color in labels[1:3]]

    first = [Fraction(1, 2)] * 2 if "coin" in it.prompt else fork()
    return [first, fork(labels[0]), fork(labels[3])]


def test_a_tree_has_the_chances_that_the_words_give():
    trees = [it for it in all_examples() if "bk-fork" in reading.diagram(it)]
    assert trees
    for it in trees:
        for drawn, right in zip(reading.forks(it), forks_from_words(it), strict=True):
            assert drawn in (right, []), it.prompt


def test_every_picture_can_be_drawn_on_screen_and_on_paper():
    for kind, printed in product(KINDS, (False, True)):
        it = examples(*kind)[0]
        assert bool(it.figure(printed=printed)) == bool(it.pictures)


def test_a_seed_gives_the_same_problems_in_every_release():
    """A stored quiz holds only its topic, level, count and seed, and its problems are made again.

    So a change to what a generator draws, or in what order, would put pupils' stored answers beside
    other questions. Add a new topic instead. This digest has a problem's figures, colors and
    answer, which leaves its wording free to be mended.
    """
    digest = hashlib.sha256()
    for topic, level in LEVELS[:30]:
        for it in problems(topic, level, 2024, 12):
            # A tree only repeats the prompt's figures, so its markup is free to change.
            drawn = "" if "bk-fork" in reading.diagram(it) else reading.diagram(it)
            cells = " ".join(re.findall(r">([^<]+)<", drawn))
            figures = re.findall(rf"\d+|\b(?:{reading.COLOR})\b", f"{it.prompt} {cells}".lower())
            digest.update(f"{figures} {Fraction(it.answer)}\n".encode())
    assert digest.hexdigest()[:16] == "8eeeaaf48497ef09"
