"""A situation in words: how a question opens, and what pupils are told whatever she writes."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import groupby, pairwise

from boardkit.engine.devices import Bag
from boardkit.engine.dice import Die, Face
from boardkit.engine.rules import Rules
from boardkit.engine.words import a_face, counted, listed, titled
from boardkit.games.draws import Draws, Stage
from boardkit.games.leaflet import die_note
from boardkit.lessons.answers.number_words import spelled
from boardkit.lessons.printing.house_rules import differences
from boardkit.lessons.sets.parts import Situation
from boardkit.lessons.sets.stages import Fork, stages_of, table_in
from boardkit.lessons.sets.story import UNNAMED, Story, takes_a_number


def opening(it: Situation) -> str:
    rules, player = it.start.rules, titled(it.start.turn)
    if isinstance(rules, Draws):
        return _picking(rules, it.story) if it.story.noun else " ".join(_stages(rules, it.story))
    rolling = _several_rolls(it) if it.rolls > 1 else f"{player} is about to roll."
    return " ".join([rolling, *_changed_rules(rules)])


def _picking(draws: Draws, story: Story) -> str:
    if story.pictured:
        return f"One {story.noun} is picked at random from those in the table."
    cells = table_in(draws).cells.items()
    counts = "; ".join(f"{n:,} in “{row}” and “{column}”" for (row, column), n in cells)
    return f"There are {counts}. One {story.noun} is picked at random from all of these."


def _stages(draws: Draws, story: Story) -> Iterator[str]:
    stages = stages_of(draws)
    for stage, places in _runs(draws, story):
        if not isinstance(stage, Die):
            yield from _after_each(stage, places[0], story)
        elif story.name_at(places[0]):
            yield _lead_in(places, story) + _chances(Fork(places[0], None, stage), story)
        else:
            yield _used(stage, len(places))
    if story.names and stages[1:] and not draws.branches and not _bags_drawn_again(draws):
        yield "The results are independent."


def _after_each(stage: Mapping[Face, Die], place: int, story: Story) -> list[str]:
    name, before = story.name_at(place), story.name_at(place - 1)
    result = f"the result for {before}" if before else "that result"
    if not name:
        return [f"After {a_face(face)}: {_used(device, 1)}" for face, device in stage.items()]
    if story.pictured:
        return [f"The probabilities for {name} depend on {result}, as the table shows."]
    return [
        f"If {result} is “{face}”, then for {name}, the "
        + _chances(Fork(place, face, device), story)
        for face, device in stage.items()
    ]


def _runs(draws: Draws, story: Story) -> Iterator[tuple[Stage, list[int]]]:
    """Each stage, with the places in a row at which it is used."""
    stages = stages_of(draws)

    def kind(place: int) -> object:
        if not isinstance(stage := stages[place], Die):
            return place
        source = stage.runs_out and draws.sources[place]
        return stage, source, bool(story.name_at(place)), story.hidden_at(place)

    for _, run in groupby(range(len(stages)), kind):
        places = [*run]
        yield stages[places[0]], places


def uses_in(draws: Draws) -> list[tuple[Die, int]]:
    """Each device that no result picks, with how many times in a row it is used."""
    return [(it, len(places)) for it, places in _runs(draws, Story()) if isinstance(it, Die)]


def _lead_in(places: list[int], story: Story) -> str:
    name, names = story.names[places[0]], [*map(story.name_at, places)]
    if story.needs_no_name:
        return "The "
    if story.names == (name,) * len(places) and places[1:]:
        again = f"{_how_often(len(places))}. Each time, the "
        if name == UNNAMED:
            return f"Something happens {again}"
        if not takes_a_number(name):
            return f"We look at {name} {again}"
    return f"For {'each of ' * bool(names[1:])}{listed(names)}, the "


def _chances(fork: Fork, story: Story) -> str:
    hidden = story.hidden_at(fork.place, fork.after)
    known = (f"of “{it}” is {chance}" for it, chance in fork.rows(story) if it != hidden)
    return f"probability {listed(known)}." + f" The only other result is “{hidden}”." * bool(hidden)


def _how_often(times: int) -> str:
    return {1: "once", 2: "twice"}.get(times, f"{times} times")


def _shares(device: Die) -> str:
    marked = "" if isinstance(device.labels[0], str) else "marked "
    return listed(f"{n} {marked}{face}" for face, n in device.weight_of.items() if n)


def _contents(device: Die) -> str:
    """It follows "12 counters" or "12 equal parts"."""
    faces = device.faces
    if isinstance(faces[0], str) or max(device.weights) > 1:
        return f": {_shares(device)}"
    is_a_run = len(faces) > 3 and all(b == a + 1 for a, b in pairwise(faces))
    return f", numbered {f'{faces[0]} to {faces[-1]}' if is_a_run else listed(faces)}"


def _drawn(bag: Die, times: int) -> str:
    back = "and not put back" if bag.runs_out else "and each is put back"
    several = f"{titled(spelled(times))} are drawn one by one, {back}."
    return several if times > 1 else "One is drawn."


def _used(device: Die, times: int) -> str:
    name, total, how_often = device.words.device, sum(device.weights), _how_often(times)
    if name == "bag":
        return (
            f"A bag holds {counted(total, 'counter')}{_contents(device)}. {_drawn(device, times)}"
        )
    if name == "spinner":
        parts = counted(total, "equal part")
        return f"A spinner has {parts}{_contents(device)}. It is spun {how_often}."
    if device.own_faces:
        return f"A fair die with the faces {listed(device.own_faces)} is rolled {how_often}."
    is_fair, sides = len(set(device.weights)) == 1, len(device.weights)
    kind = name if name == "coin" or sides == 6 else f"{sides}-sided die"
    bias = "" if is_fair else f" In {total} {device.words.uses}, expect {_shares(device)}."
    return f"A {'fair' if is_fair else 'biased'} {kind} is {device.words.used} {how_often}.{bias}"


def _several_rolls(it: Situation) -> str:
    player = titled(it.start.turn)
    return f"{player} makes {it.rolls} rolls, then plays them in order. Nobody else moves."


def _changed_rules(rules: Rules) -> Iterator[str]:
    if changed := _house_rules(rules):
        yield f"House rules: {'. '.join(changed)}."
    if note := die_note(rules.die).strip():
        yield note


def _house_rules(rules: Rules) -> list[str]:
    return [*differences(replace(rules, die=Die()), type(rules)())]


def left_unsaid(it: Situation, text: str) -> str:
    """What the answer rests on and no picture shows. Only our own sentence can replace it."""
    said = " ".join(text.split())
    return " ".join(dict.fromkeys(note for note, own in _notes(it) if own not in said))


def _notes(it: Situation) -> Iterator[tuple[str, str]]:
    """Each with the sentence that says the same in the suggested text."""
    rules = it.start.rules
    if not isinstance(rules, Draws):
        facts = [*[_several_rolls(it)] * (it.rolls > 1), *_changed_rules(rules)]
        yield from zip(facts, facts, strict=True)
        return
    bags = [(bag, times) for bag, times in uses_in(rules) if isinstance(bag, Bag) and times > 1]
    are_alike = len({bag.runs_out for bag, _ in bags}) == 1
    for bag, times in bags:
        yield (_put_back(bag), _drawn(bag, times)) if are_alike else (_used(bag, times),) * 2
    if sum(times for bag, times in bags if bag.runs_out) < _bags_drawn_again(rules):
        note = "The same bag is used again, and each counter that was drawn from it stays out."
        yield note, note


def _bags_drawn_again(draws: Draws) -> int:
    """The number of draws from bags that keep counters out and are used more than once."""
    uses = {*enumerate(draws.sources), *((it.place, it.source) for it in draws.branches)}
    return sum(times for times in Counter(source for _, source in uses).values() if times > 1)


def _put_back(bag: Die) -> str:
    return "The counters are not put back." if bag.runs_out else "Each counter is put back."


def formerly_unsaid(it: Situation, text: str) -> str:
    """The note in formats 1 and 2. Nobody is shown it, but handed-in quizzes hold its digest."""
    rules, said = it.start.rules, " ".join(text.split())
    if isinstance(rules, Draws):
        bags = (bag for bag, n in uses_in(rules) if isinstance(bag, Bag) and n > 1)
        notes = (f"Each counter is {'not ' * bag.runs_out}put back." for bag in bags)
        return "" if re.search(r"(?i)\bback\b|replac", said) else " ".join(dict.fromkeys(notes))
    is_clear, die = (
        it.rolls == 1 or "nobody else moves" in said.lower(),
        die_note(rules.die).strip(),
    )
    new = [r for r in _house_rules(rules) if not re.search(rf"(?i){re.escape(r)}(?! or|\w)", said)]
    house = f"House rules: {'. '.join(new)}." * bool(new)
    return " ".join([_several_rolls(it) * (not is_clear), house, die * (die not in said)])
