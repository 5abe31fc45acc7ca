"""The README and docs/: their `>>>` examples print what they say, and nothing is missing."""

import doctest
import re
from pathlib import Path

import pytest

import boardkit.drawing
import boardkit.envs
import boardkit.lessons

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
WITH_EXAMPLES = [page for page in PAGES if ">>>" in page.read_text(encoding="utf-8")]


@pytest.mark.parametrize("page", WITH_EXAMPLES, ids=lambda page: page.name)
def test_examples(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    # doctest would take a closing fence for part of the expected output.
    text = re.sub(r"(?m)^ *```.*$", "", page.read_text(encoding="utf-8"))
    examples = doctest.DocTestParser().get_doctest(text, {}, page.name, str(page), 0)
    runner = doctest.DocTestRunner(optionflags=doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE)
    results = runner.run(examples)
    assert results.attempted
    assert not results.failed


def test_the_manual_names_all_that_is_public():
    manual = "".join(page.read_text(encoding="utf-8") for page in PAGES)
    for module in (boardkit, boardkit.drawing, boardkit.lessons, boardkit.envs):
        assert [
            name for name in module.__all__ if not re.search(rf"[`.]{name}\b|: {name}\(", manual)
        ] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for path, anchor in re.findall(
        r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
    ):
        target = page.parent / path if path else page
        assert target.exists(), path
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", target.read_text(encoding="utf-8").lower())
            assert anchor in [re.sub(r"[^\w -]", "", it).replace(" ", "-") for it in headings]
