"""One event or another, and what lies in both."""

from fractions import Fraction

from boardkit.engine.streams import Stream
from boardkit.engine.words import listed
from boardkit.lessons.activities.problem import Problem
from boardkit.lessons.activities.venn import LAYOUTS
from boardkit.lessons.practice import apparatus, boards, diagrams, stories
from boardkit.lessons.practice.choosing import between, pick, require, split
from boardkit.lessons.practice.figures import added, simplified
from boardkit.lessons.practice.posing import OPPOSITE, chance_of, posed, using
from boardkit.lessons.practice.stories import Survey
from boardkit.lessons.practice.topic import Topic

PICKED = "One of the pupils is picked at random. What is the probability that this pupil"
TWICE = "That counts the overlap twice."
NO_OVERLAP = "That leaves out the overlap, which counts too."
OUTSIDE = "The pupils outside the circles are part of the total too."


def shown_in_venn(survey: Survey) -> str:
    each = listed(f"how many {it.do}" for it in survey.traits)
    return f"For a group of pupils, the Venn diagram shows {each}."


def _in_all(survey: Survey) -> str:
    return f"There are {added(survey.counts.values())} = {survey.total} pupils."


def either_color(rng: Stream) -> Problem:
    thing = apparatus.colored(rng, between(rng, 3, 4), between(rng, 6, 12))
    wanted = apparatus.color_from(rng, thing, 2)
    trial = thing.trial(wanted)
    chance, (a, b) = chance_of(trial), map(thing.share, wanted.faces)
    return posed(
        f"{thing.used()} What is the probability of getting {wanted.words}?",
        chance,
        trial,
        pictures=[thing.device],
        slips=[
            (a * b, "That multiplies the probabilities. For one or the other, add them."),
            (chance / 2, "When you add fractions, the bottom number stays the same."),
            (a, "That is just one of the two colors."),
            (b, "That is just one of the two colors."),
        ],
        hint=f"Count the {thing.part}s of both colors.",
        working=[
            f"No {thing.part} is both {listed(wanted.faces)}, so the probabilities can be added.",
            f"The probability is {added([a, b])} = {simplified(chance)}.",
        ],
    )


def one_circle(rng: Stream) -> Problem:
    survey, which = stories.survey(rng, between(rng, 12, 30)), between(rng, 0, 1)
    trait, only, both = survey.traits[which], survey.counts[which,], survey.counts[0, 1]
    trial = survey.trial(f"Does the pupil {trait.do}?", lambda *has: has[which])
    chance = chance_of(trial)
    return posed(
        f"{shown_in_venn(survey)} {PICKED} {trait.does}?",
        chance,
        trial,
        pictures=[diagrams.venn(survey)],
        slips=[
            (Fraction(only, survey.total), NO_OVERLAP),
            (Fraction(chance.count, survey.total - survey.counts[()]), OUTSIDE),
        ],
        hint=f"Count everyone inside the {trait.label} circle, and then everyone in the diagram.",
        working=[
            _in_all(survey),
            f"The {trait.label} circle holds {only} + {both} = {chance.count}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def the_overlap(rng: Stream) -> Problem:
    survey = stories.survey(rng, between(rng, 12, 30))
    (a, b), inside = survey.traits, survey.total - survey.counts[()]
    trial = survey.trial("Does the pupil do both?", lambda *has: all(has))
    chance = chance_of(trial)
    return posed(
        f"{shown_in_venn(survey)} {PICKED} {a.does} and {b.does}?",
        chance,
        trial,
        pictures=[diagrams.venn(survey)],
        slips=[
            (Fraction(inside, survey.total), "That is everyone in either circle. Who is in both?"),
            (Fraction(chance.count, inside), OUTSIDE),
        ],
        hint="Which part of the diagram is inside both circles?",
        working=[
            _in_all(survey),
            f"The overlap holds {chance.count}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def either_circle(rng: Stream) -> Problem:
    survey = stories.survey(rng, between(rng, 25, 60))
    (a, b), both = survey.traits, survey.counts[0, 1]
    trial = survey.trial("Does the pupil do at least one?", lambda *has: any(has))
    chance = chance_of(trial)
    return posed(
        f"{shown_in_venn(survey)} {PICKED} {a.does} or {b.does}, or both?",
        chance,
        trial,
        pictures=[diagrams.venn(survey)],
        slips=[
            (Fraction(chance.count + both, survey.total), TWICE),
            (Fraction(chance.count - both, survey.total), NO_OVERLAP),
            (Fraction(both, survey.total), "That is only those who do both."),
        ],
        hint="Count everyone who is inside at least one circle, once each.",
        working=[
            _in_all(survey),
            f"The circles hold {added([survey.counts[0,], both, survey.counts[1,]])} "
            f"= {chance.count}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def overlapping_numbers(rng: Stream) -> Problem:
    thing = apparatus.numbered(rng, 10, 20)
    a = apparatus.special_numbers(rng, thing.device.faces)
    b = apparatus.any_numbers(rng, thing.device.faces)
    both = [it for it in a.faces if it in b.faces]
    require(0 < len(both) < min(len(a.faces), len(b.faces)))
    require(len(b.faces) <= 10 and " or " not in b.words)
    words = f"{a.words} or {b.words}"
    trial = using([thing.device], f"Do you get {words}?", lambda it: it in a.faces + b.faces)
    chance = chance_of(trial)
    return posed(
        f"{thing.used()} What is the probability of getting {words}, or both?",
        chance,
        trial,
        pictures=[thing.device],
        slips=[
            (
                thing.share(*a.faces, *b.faces),
                "You counted some numbers twice, because they are in both lists.",
            ),
            (
                thing.share(*both),
                "That is only what is in both lists. A number in only one list counts too.",
            ),
        ],
        hint="List the numbers of each kind. Is any number in both lists?",
        working=[
            thing.count_of(a),
            thing.count_of(b),
            f"Both lists have {listed(both)}, so there are {len(a.faces)} + {len(b.faces)} - "
            f"{len(both)} = {chance.count} different numbers.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def capture_or_come_in(rng: Stream) -> Problem:
    enter_on = pick(rng, boards.ENTRY_RULES)
    chase = boards.pursuit(rng, furthest=7, enter_on=enter_on)
    trial = boards.after_the_roll(
        chase.state,
        "Can Red capture or bring a marble in?",
        lambda state: boards.can_capture(state) or boards.can_come_in(state),
    )
    chance, both = chance_of(trial), [it for it in enter_on if it in chase.in_reach]
    return posed(
        f"{chase.intro} {chase.entry} What is the probability that this roll lets Red do at least "
        "one of these two things?",
        chance,
        trial,
        pictures=[chase.state],
        slips=[
            (
                Fraction(len(chase.in_reach) + len(enter_on), 6),
                "A roll that does both counts once.",
            ),
            (Fraction(len(both), 6), "That is the probability that Red could do both."),
            (1 - chance, OPPOSITE),
        ],
        hint="List the rolls for each. Is any roll in both lists?",
        working=[
            chase.captures,
            chase.entry,
            "Count each roll only once. The rolls are "
            f"{listed(sorted({*enter_on, *chase.in_reach}))}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


def find_the_overlap(rng: Stream) -> Problem:
    survey, wants_both = stories.survey(rng, between(rng, 30, 90)), pick(rng, (True, False))
    (a, b), total, neither = survey.traits, survey.total, survey.counts[()]
    first, second, both = survey.having(0), survey.having(1), survey.counts[0, 1]
    words = f"{a.does} and {b.does}" if wants_both else f"{a.does} but {b.does_not}"
    trial = survey.trial(f"Is it a pupil who {words}?", lambda x, y: x and y == wants_both)
    chance = chance_of(trial)
    forgotten = first + second - total  # the overlap, if nobody were outside
    careless = forgotten if wants_both else first - forgotten
    only = [] if wants_both else [f"That leaves {first} - {both} = {chance.count} who only {a.do}."]
    return posed(
        f"Of {total} pupils, {first} {a.do}, {second} {b.do} and {neither} {a.verb} neither. "
        f"{PICKED} {words}?",
        chance,
        trial,
        pictures=[diagrams.venn(survey, filled=False)],
        slips=[
            (Fraction(first, total), f"That is everyone who {a.does}. Split that circle in two."),
            (Fraction(first, total) - chance, f"That is the other part of the {a.label} circle."),
            *(
                [(Fraction(careless, total), "Remember the pupils who are outside both circles.")]
                if forgotten > 0
                else []
            ),
        ],
        hint="How many are inside the circles? Adding the two groups counts the overlap twice.",
        working=[
            f"The circles hold {total} - {neither} = {total - neither} pupils.",
            f"So the overlap holds {first} + {second} - {total - neither} = {both}.",
            *only,
            f"The probability is {simplified(chance)}.",
        ],
    )


def three_circles(rng: Stream) -> Problem:
    counts = dict(zip(LAYOUTS[3].regions, split(rng, between(rng, 40, 80), 8, 2), strict=True))
    survey = Survey(stories.traits(rng, 3), counts)
    words, sizes, mistaken, reply = pick(
        rng,
        (
            ("exactly one", (1,), (1, 2, 3), "That includes pupils who are in an overlap."),
            ("exactly two", (2,), (2, 3), "That includes the pupils in all three circles."),
            ("at least two", (2, 3), (2,), "The pupils in all three circles count too."),
            ("at most one", (0, 1), (1,), "The pupils outside the circles count too."),
        ),
    )
    verb = survey.traits[0].verb
    title = f"It shows how many circles that pupil is in. Is the pupil in {words} of the circles?"
    trial = survey.trial(title, lambda *has: sum(has) in sizes)
    chance = chance_of(trial)
    return posed(
        f"{shown_in_venn(survey)} {PICKED} {verb}s {words} of the three?",
        chance,
        trial,
        pictures=[diagrams.venn(survey)],
        slips=[
            (
                Fraction(sum(n for it, n in counts.items() if len(it) in mistaken), survey.total),
                reply,
            ),
            (Fraction(chance.count, survey.total - counts[()]), OUTSIDE),
        ],
        hint="For each region, ask how many of the circles it is inside.",
        working=[
            _in_all(survey),
            f"The regions inside {words} of the circles hold "
            f"{added(n for it, n in counts.items() if len(it) in sizes)} = {chance.count}.",
            f"The probability is {simplified(chance)}.",
        ],
    )


TOPIC = Topic(
    "“Or” and Venn diagrams",
    {
        1: (either_color, one_circle, the_overlap),
        2: (either_circle, overlapping_numbers, capture_or_come_in),
        3: (find_the_overlap, three_circles),
    },
)
