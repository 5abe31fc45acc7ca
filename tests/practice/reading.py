"""Reading a problem as a pupil does: from its words, and from the HTML of its diagrams."""

import math
import re
from fractions import Fraction

COLOR = "red|blue|green|yellow|white|purple"


def numbers(text):
    return [int(it) for it in re.findall(r"\d+", text)]


def between(text, before, after):
    return re.search(f"{before}(.*?){after}", text)[1]


def decimals(text):
    return [Fraction(it) for it in re.findall(r"0\.\d+", text)]


def outcomes(text):
    """Each face, sector or counter of the first device that the text describes."""
    sentence = re.search(r"[^.]*(?:bag holds|sectors|numbered)[^.]*", text)[0]
    if found := re.search(r"numbered 1 to (\d+)", sentence):
        return list(range(1, int(found[1]) + 1))
    if counts := re.findall(rf"(\d+) ({COLOR})", sentence):
        listed = [color for count, color in counts for _ in range(int(count))]
    else:
        listed = numbers(re.split("marked|numbered", sentence)[1])
    stated = re.search(r"(\d+) equal sectors", sentence)
    assert not stated or int(stated[1]) == len(listed)
    return listed


def meaning(words):
    """The test that words such as "an odd number or a multiple of 3" put to a result."""
    if " or " in words:
        tests = list(map(meaning, words.split(" or ")))
        return lambda it: any(test(it) for test in tests)
    if re.fullmatch(COLOR, words):
        return lambda it: it == words
    n = (numbers(words) or [0])[0]
    return {
        "an even number": lambda it: it % 2 == 0,
        "an odd number": lambda it: it % 2 == 1,
        "a prime number": lambda it: sum(it % d == 0 for d in range(1, it + 1)) == 2,
        "a square number": lambda it: math.sqrt(it).is_integer(),
        f"a number greater than {n}": lambda it: it > n,
        f"a number less than {n}": lambda it: it < n,
        f"a multiple of {n}": lambda it: it % n == 0,
        f"a factor of {n}": lambda it: n % it == 0,
        **dict.fromkeys((f"a {n}", f"an {n}", str(n)), lambda it: it == n),
    }[words]


def diagram(problem):
    html = "".join(it for it in problem.pictures if isinstance(it, str))
    return re.sub(r"(?s)<style>.*?</style>", "", html)


def rows(problem):
    lines = re.findall(r"<tr>(.*?)</tr>", diagram(problem))
    return [re.findall(r"<t[hd][^>]*>(.*?)</t[hd]>", line) for line in lines]


def table(problem):
    """The value beside each heading, or None for a question mark."""
    lines = rows(problem)
    (_, *heads), (_, *values) = lines if len(lines) == 2 else zip(*lines, strict=True)
    names = (int(it) if it.isdigit() else it.lower() for it in heads)
    return {a: None if b == "?" else Fraction(b) for a, b in zip(names, values, strict=True)}


def tallied(problem):
    return [name for name, count in table(problem).items() for _ in range(int(count))]


def pupils_in_venn(problem):
    """For each pupil, the names of the circles that their number is drawn inside."""
    html = diagram(problem)
    width, height = numbers(between(html, 'viewBox="0 0', '"'))
    circles = [numbers(it) for it in re.findall(r"<circle (.*?)/>", html)]
    spans = re.findall(r'left: ([\d.]+)%; top: ([\d.]+)%">(.*?)</span>', html)
    placed = [((float(x) * width / 100, float(y) * height / 100), it) for x, y, it in spans]
    titles = [(at, it[3:-4].lower()) for at, it in placed if it.startswith("<b>")]
    names = [min(titles, key=lambda it: math.dist(it[0], circle[:2]))[1] for circle in circles]
    named = list(zip(names, circles, strict=True))
    return [
        {name for name, (x, y, radius) in named if math.dist(at, (x, y)) < radius}
        for at, text in placed
        if text.isdigit()
        for _ in range(int(text))
    ]


def forks(problem):
    """The chances written on each fork of a tree, from the root and then downward."""
    drawn = re.findall(r'class="bk-fork".*?</div>', diagram(problem))
    flat = (re.sub(r"</sup><i>/</i><sub>", "/", fork) for fork in drawn)
    written = r"<i>(?:<span[^>]*><sup>)?([^<]*)"
    return [[Fraction(it) for it in re.findall(written, fork)] for fork in flat]


def tips(problem):
    found = re.findall(
        r'class="bk-tip"[^>]*>(.+?)</div>', diagram(problem).replace("></div>", ">\n")
    )
    return [it.lower() for it in found]
