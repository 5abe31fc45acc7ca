"""Taking up the real autosaves in app-v1.sqlite3, in which every lesson was completed."""

import json
import random
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest

import boardkit as bk
from boardkit.storage.database import Database
from boardkit.widgets.desk import desk
from tests.lessons.keys import LESSONS, activities, name
from tests.widgets.looking import words


@pytest.fixture
def sit_down(tmp_path):
    database = Database(Path(shutil.copy(Path(__file__).parent / "app-v1.sqlite3", tmp_path)))

    def sit_down(notebook):
        [row] = database.read("SELECT record FROM work WHERE notebook = ?", notebook)
        work = json.loads(row["record"])
        desk.seat(Mock(), {"nickname": "", "news": {}, "work": work})
        random.seed(desk.seed)
        return json.loads(row["record"])

    yield sit_down
    desk.clear()
    random.seed()


@pytest.mark.parametrize("lesson", LESSONS, ids=name)
def test_a_lesson_comes_back_whole(sit_down, lesson):
    saved = sit_down(f"lessons/{lesson.path.name}")["lesson"]
    *steps, _ = activities(lesson)
    assert all(activity.is_done for activity in steps)
    assert json.loads(json.dumps({it._saved_as: it._whole_record() for it in steps})) == saved


def test_the_games_come_back(sit_down):
    sit_down("app.ipynb")
    assert "Red rolled" in words(bk.App())
