"""What no page could have saved, whatever its lesson."""

from collections.abc import Iterable

from boardkit.lessons import limits, records
from boardkit.lessons.activities.rolling import Match

LONGEST_TEXT, DEEPEST, LARGEST = 1_000, 14, 2**64
MOST_TRIALS, MOST_RESULTS, MOST_CHOICES = 1_000_000, 201, 50
MOST_FACES, MOST_BRANCHES = 1_000, 2_000


def is_modest(value: object, depth: int = 0) -> bool:
    """Whether JSON has no NaN, huge number, deep nest, long text or text that cannot be sent."""
    match value:
        case str():
            return len(value) <= LONGEST_TEXT and not any("\ud800" <= c <= "\udfff" for c in value)
        case int() | float():
            return abs(value) <= LARGEST
        case list() | dict():
            parts = [*value, *value.values()] if isinstance(value, dict) else value
            return depth < DEEPEST and all(is_modest(it, depth + 1) for it in parts)
    return False


def is_within_limits(record: records.Record) -> bool:
    match record:
        case records.QuestionRecord(tries=tries):
            return len(tries) <= limits.MOST_TRIES_KEPT + 1
        case records.TryItRecord(runs=runs):
            return len(runs) <= MOST_CHOICES and all(map(_is_a_run, runs.values()))
        case records.DiceTallyRecord(mine=mine, others=others, computer=computer):
            most = 2 * limits.MOST_COMPUTER_ROLLS  # The last batch may pass the limit.
            tallies = (others, computer)
            return len(mine) <= limits.MOST_OWN_ROLLS and all(
                _add_up(it.values(), most) and len(it) <= MOST_FACES for it in tallies
            )
        case records.DieTestRecord(rolls=rolls):
            return _add_up(rolls.values(), limits.MOST_TEST_ROLLS)
        case records.MatchRecord(scores=scores):
            are_fair = all(0 <= wins <= games <= Match.games for wins, games in scores)
            return are_fair and len(scores) <= limits.MOST_MATCHES
        case records.TreeGrowerRecord(grown=grown) if _branches(grown) > MOST_BRANCHES:
            return False
        case records.FillInRecord(answers=answers, checks=checks):
            return checks >= 0 and len(answers) <= limits.MOST_BLANKS
        case records.OutcomeGridRecord(checks=count) | records.PeekRecord(peeks=count):
            return count >= 0
    return True


def _add_up(counts: Iterable[object], most: int) -> bool:
    """Whether they are all whole numbers above 0, which come to no more than `most`."""
    return sum(it if type(it) is int and it > 0 else most + 1 for it in counts) <= most


def _is_a_run(run: records.Run) -> bool:
    results = [result for result, _ in run.counts]
    return (
        not run.readings
        and run.seed >= 0
        and run.played <= MOST_TRIALS
        and _add_up((times for _, times in run.counts), run.played)
        and all(isinstance(it, str | int | float) for it in results)
        and len(set(results)) == len(results) <= MOST_RESULTS
    )


def _branches(shape: object) -> int:
    return 1 + sum(map(_branches, shape.values())) if isinstance(shape, dict) else MOST_BRANCHES + 1
