"""Gathering evidence: a mystery die's rolls, and matches between bots."""

import math
import random
from collections import Counter
from dataclasses import KW_ONLY, dataclass
from fractions import Fraction

from boardkit.engine.bots import BotChoice, bot_name, find_bot
from boardkit.engine.dice import Die
from boardkit.engine.errors import BoardkitError
from boardkit.engine.game import Game
from boardkit.engine.rules import Rules
from boardkit.engine.words import listed, shown
from boardkit.lessons.activities.activity import Activity
from boardkit.lessons.assessment import Assessment, require
from boardkit.lessons.limits import ENOUGH_MATCHES, GAMES_IN_A_MATCH
from boardkit.lessons.printing import paper
from boardkit.lessons.printing.experiments import SEED
from boardkit.lessons.printing.slide import Slide, captioned
from boardkit.lessons.records import DieTestRecord, MatchRecord
from boardkit.sampling.estimate import Estimate
from boardkit.widgets.pictures import faces_chart_html

SIGNIFICANT = 0.05


@dataclass(frozen=True, eq=False, repr=False)
class DieTest(Activity[DieTestRecord]):
    """Is `die` loaded toward `face`? Its weights are shown only after the verdict.

    `prompt`, `id`, `paper` and `labels` are as for `Question`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import DieTest
    >>> step = DieTest("Is it fair?", bk.Die(weights=[1, 1, 1, 1, 1, 3], mystery=True))
    """

    die: Die
    _: KW_ONLY
    face: int = 6

    record_type = DieTestRecord
    verdicts = ("It is fair", "It is loaded")

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.die, Die) or self.die.words.device != "die":
            raise BoardkitError(f"DieTest needs a Die, not {shown(self.die)}.")
        if self.die.own_faces:
            raise BoardkitError("DieTest needs a die with the faces 1, 2, 3... Give it weights=.")

    def basis(self) -> object:
        return self.die, self.face

    def p_value(self, rolls: Counter[int]) -> Fraction:
        """The exact chance that a fair die shows the face at least this often."""
        faces, count = len(self.die.weights), rolls.total()
        hits = range(rolls[self.face], count + 1)
        ways = sum(math.comb(count, k) * (faces - 1) ** (count - k) for k in hits)
        return Fraction(ways, faces**count)

    def assess(self, record: DieTestRecord) -> Assessment:
        if not record.verdict:
            return Assessment()
        is_loaded = len(set(self.die.weights)) > 1
        truth = self.verdicts[is_loaded]
        told = f"{truth}. The weights of its faces are {listed(self.die.weights)}."
        if (self.p_value(record.rolls) < SIGNIFICANT) != is_loaded:
            told += " This time the rolls were misleading, which can always happen."
        return Assessment(True, told, "right" if record.verdict == truth else "wrong")

    def check(self, record: DieTestRecord) -> None:
        faces = range(1, len(self.die.weights) + 1)
        require(set(record.rolls).issubset(faces), "a roll that the die cannot give")
        is_given = record.rolls and record.verdict in self.verdicts
        require(is_given or not record.verdict, "a verdict that cannot be given")

    def on_paper(self) -> str:
        heads = ("Face", *range(1, len(self.die.weights) + 1), "Total")
        return paper.table(heads, [("Tally",)], "fill") + paper.tick_boxes(self.verdicts)

    def weighed(self, rolls: Counter[int]) -> str:
        chance = self.p_value(rolls)
        figure = "less than 0.1%" if chance < 0.001 else f"about {float(chance):.1%}"
        return (
            f"The {self.face} came {rolls[self.face]} times in {rolls.total()} rolls. The "
            f"probability that a fair die gives that many or more is {figure}. That is the p-value."
        )

    def on_slide(self) -> Slide:
        faces, stages = len(self.die.weights), {}
        rolls = random.Random(SEED).choices(range(1, faces + 1), self.die.weights, k=200)
        for count in (10, 50, 200):
            tally = Counter(rolls[:count])
            chart = faces_chart_html(tally, faces, "The mystery die")
            stages[f"Show {count} rolls"] = captioned([chart], self.weighed(tally))
        told = self.assess(
            DieTestRecord(id="", **self.label_fields, rolls=tally, verdict="?")
        ).reply
        return Slide(
            start=paper.device_picture(Die([1] * faces), printed=False), stages=stages, answer=told
        )


@dataclass(frozen=True, eq=False, repr=False)
class Match(Activity[MatchRecord]):
    """Matches between bots A and B, who take turns to go first. Their names come at the end.

    `a` and `b` are the bots, and `rules` is their game. `prompt`, `id`, `paper` and `labels` are as
    for `Question`.

    >>> import boardkit as bk
    >>> from boardkit.lessons import Match
    >>> step = Match("Which is better?", bk.Wahoo(players=2), "random", "greedy")
    """

    rules: Rules
    a: BotChoice
    b: BotChoice

    record_type = MatchRecord
    games = GAMES_IN_A_MATCH

    def __post_init__(self) -> None:
        if (players := len(self.rules.seats)) != 2:
            raise BoardkitError(f"A match needs rules for two players, not {players}.")
        for bot in (self.a, self.b):
            find_bot(self.rules, bot)
        super().__post_init__()

    def basis(self) -> object:
        return self.rules, self.a, self.b

    def assess(self, record: MatchRecord) -> Assessment:
        is_done = record.confirmed and len(record.scores) >= ENOUGH_MATCHES
        return Assessment(is_done, self.key() * is_done)

    def does_a_win(self, number: int, seed: int | None = None) -> bool | None:
        """Play that game of a match. None if nobody wins it."""
        mine, theirs = reversed(self.rules.seats) if number % 2 else self.rules.seats
        winner = Game(self.rules, bots={mine: self.a, theirs: self.b}, seed=seed).finish().winner
        return winner == mine if winner else None

    def key(self) -> str:
        return f"A was the {bot_name(self.a)} bot, and B was the {bot_name(self.b)} bot."

    def on_paper(self) -> str:
        return paper.boxes(self.games)

    def on_slide(self) -> Slide:
        games = range(ENOUGH_MATCHES * self.games)
        wins = [self.does_a_win(number, seed=SEED + number) for number in games]
        matches = [wins[first : first + self.games] for first in games[:: self.games]]

        def scores(count: int) -> str:
            items = (f"<li>{it.count(True)}-{it.count(False)}</li>" for it in matches[:count])
            return (
                f'<p>Each match, with A\'s wins first:</p><ul class="scores">{"".join(items)}</ul>'
            )

        a_wins, b_wins = wins.count(True), wins.count(False)
        summary = f"A has won {a_wins} games. Estimate: {Estimate(a_wins, a_wins + b_wins)}."
        many = f'{scores(ENOUGH_MATCHES)}<p class="caption">{summary}</p>'
        stages = {"Play 1 match": scores(1), f"Play {ENOUGH_MATCHES} matches": many}
        return Slide(stages=stages, answer=self.key())
