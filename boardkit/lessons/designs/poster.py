"""A pupil's project as one piece of HTML, which they print and their teacher marks.

Every figure is worked out again from the game. A version whose exact answer the pupil has not yet
reached shows none, so a poster is no way round a prediction.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from html import escape

from boardkit.drawing.ink import for_paper
from boardkit.drawing.tables import html_table
from boardkit.engine.devices import Bag
from boardkit.engine.words import counted
from boardkit.games.race.rules import Race
from boardkit.games.race.scene import board_scene
from boardkit.lessons.designs import race_working, saying, stall_working
from boardkit.lessons.designs.challenges import challenges_of
from boardkit.lessons.designs.changes import changes
from boardkit.lessons.designs.design import rules_of
from boardkit.lessons.designs.fair import pooled_for
from boardkit.lessons.designs.figures import figures_of
from boardkit.lessons.designs.guesses import in_words
from boardkit.lessons.designs.results import Result
from boardkit.lessons.designs.stall import Stall, chances, name_of
from boardkit.lessons.designs.work import design_of, game_of, plays_of, trials_of
from boardkit.lessons.printing.paper import device_picture
from boardkit.lessons.records import StudioRecord, Version
from boardkit.session.messages import FairGame
from boardkit.widgets.browser import style_tags

MOST_RESULTS, MOST_CHANGES, MOST_PICTURED = 12, 3, 6
NOT_YET, NO_WORDS = "Not worked out yet", "<i>There is no explanation yet.</i>"


def poster(record: StudioRecord, fair: Sequence[FairGame] = ()) -> str:
    """It is about the latest version that has been worked out."""
    versions = record.versions
    place = max((n for n, it in enumerate(versions) if it.is_seen), default=len(versions) - 1)
    design = design_of(record, place)
    rules = f"Rules of version {place + 1}" if versions[1:] else "Rules"
    found = f'<p class="bk-own">{escape(design.explanation) or NO_WORDS}</p>'
    left = [picture(design.game), _section(rules, rules_list(design.game))]
    right = [_section("Working", _working(design.game) if versions[place].is_seen else NOT_YET)]
    tables = "".join(f"<div>{it}</div>" for it in _results(versions, place, fair))
    below = [_section("Versions and challenges", _versions(versions))]
    results = _section("Results", f'<div class="bk-halves">{tables}</div>')
    if isinstance(design.game, Race):  # Its board and rules fill their half.
        below.insert(0, results)
    else:
        left.append(results)
    halves = "".join(f"<div>{''.join(it)}</div>" for it in (left, right))
    return (
        f'{style_tags("poster", package="boardkit.lessons")}<div class="bk-poster">'
        f"<h1>{escape(design.title)}</h1>{_section('What I found', found)}"
        f"{''.join(_predictions(versions))}"
        f'<div class="bk-halves">{halves}</div>'
        f"{''.join(below)}</div>"
    )


def picture(game: Race | Stall, *, in_gray: bool = False) -> str:
    if isinstance(game, Race):
        scene = board_scene(game)
        return f'<figure class="bk-track">{(for_paper(scene) if in_gray else scene).svg()}</figure>'
    used = game.draws.devices
    # Two draws come from one bag, but two rolls are shown as two dice.
    shown = (
        it
        for n, it in enumerate(used)
        if it not in used[:n] or not (isinstance(it, Bag) or len(used) > MOST_PICTURED)
    )
    devices = (device_picture(it, printed=in_gray) for it in shown)
    return f'<div class="bk-devices">{"".join(devices)}</div>'


def rules_list(game: Race | Stall) -> str:
    return f"<ul>{''.join(f'<li>{escape(it)}</li>' for it in rules_of(game))}</ul>"


def _section(heading: str, body: str) -> str:
    return f"<section><h2>{heading}</h2>{body}</section>"


def _predictions(versions: list[Version]) -> Iterator[str]:
    for number, version in enumerate(versions, 1):
        if lines := [*in_words(game_of(version), version.guesses, answered=version.is_seen)]:
            heading = f"Prediction for version {number}" if versions[1:] else "Prediction"
            yield _section(heading, "".join(f"<p>{escape(it)}</p>" for it in lines))


def _working(game: Race | Stall) -> str:
    if isinstance(game, Race):
        return race_working.working_html(game, with_chart=True)
    return stall_working.working_html(game)


def _results(versions: list[Version], place: int, fair: Sequence[FairGame]) -> Iterator[str]:
    """Of that version, and of those that were played most: by hand, in trials and at the fair."""
    pooled = [pooled_for(it, fair) for it in versions]
    most_pooled = max(range(len(versions)), key=lambda n: (pooled[n].total(), n == place))
    most_played = max(
        range(len(versions)), key=lambda n: (plays_of(versions[n]).total(), n == place)
    )
    most_run = max(range(len(versions)), key=lambda n: (versions[n].trials, n == place))
    for n in sorted({most_played, most_run, most_pooled, place}):
        yield f"<h3>Version {n + 1}</h3>" * (len(versions) > 1) + _compared(versions[n], pooled[n])


def _compared(version: Version, pooled: Counter[Result]) -> str:
    """The plays by hand, the trials and the game's own figures, side by side."""
    game, plays, trials = game_of(version), plays_of(version), trials_of(version)
    columns = {
        name: _observed(game, results)
        for name, results in (
            (f"{counted(plays.total(), 'play')} by hand", plays),
            (f"{counted(pooled.total(), 'play')} in the game room", pooled),
            (counted(trials.total(), "trial"), trials),
        )
        if results
    }
    if version.is_seen:
        columns[saying.kind(figures_of(game))] = _expected(game)
    rows = dict.fromkeys(row for column in reversed(columns.values()) for row in column)
    lines = [[row, *(it.get(row, "0") for it in columns.values())] for row in rows]
    if not lines:
        return "<p>It has not been played yet.</p>"
    is_cut = isinstance(game, Stall) and len(chances(game)) > MOST_RESULTS
    note = f"<p>These are the {MOST_RESULTS} most likely results.</p>" * is_cut
    return html_table([["", *columns], *lines], "bk-compared") + note


def _listed(game: Race | Stall) -> list[Result]:
    """The results that get a row each: the likeliest, where there are no players to name."""
    if isinstance(game, Race) or game.players:
        return []
    likeliest = Counter(chances(game)).most_common(MOST_RESULTS)
    return sorted((it for it, _ in likeliest), key=lambda it: it.number)


def _observed(game: Race | Stall, results: Counter[Result]) -> dict[str, str]:
    def share(times: int) -> str:
        return f"{times:,} ({saying.share(Fraction(times, results.total()))})"

    won = Counter[str]()
    for result, times in results.items():
        won[result.winner] += times
    if isinstance(game, Stall) and not game.players:
        rows = {name_of(game, it): share(results[it]) for it in _listed(game)}
    else:
        seats = [*game.seats, *[""] * bool(won[""])]
        rows = {saying.winner_title(game, it): share(won[it]) for it in seats}
    # A race that was stopped has no winner, and no length either.
    ended = Counter({it: n for it, n in results.items() if it.winner or isinstance(game, Stall)})
    if ended and (isinstance(game, Race) or game.has_a_mean):
        mean = Fraction(sum(it.number * n for it, n in ended.items()), ended.total())
        rows[saying.mean_title(game)] = saying.average(game, mean)
    return rows


def _expected(game: Race | Stall) -> dict[str, str]:
    figures = figures_of(game)
    if isinstance(game, Stall) and not game.players:
        rows = {name_of(game, it): saying.exactly(chances(game)[it]) for it in _listed(game)}
    else:
        seats = [*figures.wins, *[""] * bool(figures.nobody)]
        rows = {saying.winner_title(game, it): saying.chance_of(figures, it) for it in seats}
    return rows if figures.mean is None else rows | {saying.mean_title(game): saying.mean_of(game)}


def _versions(versions: list[Version]) -> str:
    games = [game_of(it) for it in versions]
    rows = [["Version", "What changed", "Tests", "Figures", "Challenges met"]]
    for place, (version, game) in enumerate(zip(versions, games, strict=True)):
        changed = changes(games[place - 1], game) if place else ["The first game."]
        if more := changed[MOST_CHANGES + 1 :]:
            changed[MOST_CHANGES:] = [f"There are {len(more) + 1} more changes."]
        tests = f"{counted(plays_of(version).total(), 'play')}\n{counted(version.trials, 'trial')}"
        verdicts = _verdicts(game) if version.is_seen else [NOT_YET, ""]
        rows.append([str(place + 1), " ".join(changed), tests, *verdicts])
    return html_table(rows, "bk-compared bk-history")


def _verdicts(game: Race | Stall) -> list[str]:
    figures = figures_of(game)
    said = " · ".join(f"{title}: {figure}" for title, figure in saying.figure_rows(game).items())
    met = (f"✓ {it.title}" for it in challenges_of(game) if it.verdict.is_met)
    return [
        figures.trouble or f"{said} ({saying.kind(figures).lower()})",
        "\n".join(met) or "None yet",
    ]
