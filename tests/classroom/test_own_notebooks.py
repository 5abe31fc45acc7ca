"""A teacher's own folder: its modules, its game at a table, and edits while it is served."""

import shutil
from pathlib import Path

import pytest

from boardkit.lessons.loading import load
from boardkit.notebook_folder.lessons import read_lesson
from boardkit.site.notebooks import site_modules, site_pages
from tests import launch
from tests.classroom.steps import log_of, nickname

APP = "import boardkit as bk\nfrom tiny import Pig\nbk.App(games=[Pig(goal={})])"
LESSON = """
from boardkit.lessons import Lesson, Question
from wording.prompts import PROMPT
lesson = Lesson()
lesson.add(Question(PROMPT, 1))
"""


@pytest.fixture
def folder(tmp_path):
    folder = tmp_path / "mine"
    for name in ("lessons", "wording"):
        (folder / name).mkdir(parents=True)
    shutil.copy(Path(__file__).parents[1] / "games" / "tiny.py", folder)
    (folder / "wording" / "prompts.py").write_text("from .first import PROMPT")
    (folder / "wording" / "first.py").write_text("PROMPT = 'One?'")
    (folder / "private.py").write_text("")
    launch.write_notebook(folder / "app.ipynb", [APP.format(5)])
    launch.write_notebook(folder / "lessons" / "mine.ipynb", [LESSON])
    return folder


def test_a_lesson_that_is_only_read_imports_its_modules_afresh(folder):
    file = read_lesson(folder / "lessons" / "mine.ipynb")
    assert load(file).steps[0].prompt == "One?"
    (folder / "wording" / "first.py").write_text("PROMPT = 'Two?'")
    assert load(file).steps[0].prompt == "Two?"
    assert not list(folder.rglob("__pycache__"))


def test_a_site_gets_only_the_modules_that_are_imported(folder):
    modules = site_modules(folder, site_pages(folder))
    assert list(modules) == ["tiny.py", "wording/first.py", "wording/prompts.py"]


def test_a_class_plays_it_at_a_table_and_gets_edits_at_the_next_load(folder, tmp_path, visit):
    flags = ["--host=127.0.0.1", "--pupils=2", f"--data={tmp_path}", f"--notebooks={folder}"]
    with launch.serve([*launch.BOARDKIT, "classroom", *launch.ANY_PORT, *flags]) as server:
        ann, ben = visit(server.url), visit(server.url)
        ann.press("Together", "Open a table")
        code = ann.reads(r"Table code: (\w{4})")[1]
        ben.press("Together")
        ben.enter("Table code", code, "Join")
        ann.press("Hold")
        ben.reads("played hold")
        ben.press("Roll")
        ann.reads(f"{nickname(ben)} rolled")
        launch.wait_until(lambda: log_of(ann) == log_of(ben), "the logs to agree")

        module = folder / "tiny.py"
        module.write_text(module.read_text().replace('"hold")', '"bank")'))
        launch.write_notebook(folder / "app.ipynb", [APP.format(7)])
        ann.open(f"{server.origin}/app.ipynb")
        ann.reads(f"The game at table {code} has changed")
        ann.press("Leave the table", "How to play")
        ann.reads(r"Goal:\s+7")
        assert ann.usable("Bank")

        launch.write_notebook(folder / "lessons" / "new.ipynb", [LESSON])
        ben.open(f"{server.origin}/lessons/new.ipynb")
        ben.reads(r"One\?")
