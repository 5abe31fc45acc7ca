"""Copying the notebooks for `boardkit lab`."""

import os

import pytest

from boardkit.engine.errors import BoardkitError
from boardkit.server.notebooks import copy_notebooks


@pytest.fixture
def source(tmp_path):
    for name in ("a.ipynb", "lessons/b.ipynb", ".ipynb_checkpoints/a.ipynb", "game.json"):
        path = tmp_path / "source" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("original")
    return tmp_path / "source"


@pytest.fixture
def folder(tmp_path):
    return tmp_path / "my class" / "année 1"


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_text() for path in files}


def test_notebooks_are_copied_with_their_sub_folders_and_nothing_else(source, folder):
    assert copy_notebooks(source, folder) == []
    assert contents(folder) == {"a.ipynb": "original", "lessons/b.ipynb": "original"}


def test_unchanged_copies_are_not_reported(source, folder):
    copy_notebooks(source, folder)
    assert copy_notebooks(source, folder) == []


def test_a_changed_copy_is_kept_and_a_deleted_one_comes_back(source, folder):
    copy_notebooks(source, folder)
    (folder / "lessons/b.ipynb").write_text("mine")
    (folder / "a.ipynb").unlink()
    assert copy_notebooks(source, folder) == [folder / "lessons/b.ipynb"]
    assert contents(folder) == {"a.ipynb": "original", "lessons/b.ipynb": "mine"}


def test_a_file_is_refused_as_the_folder(source):
    with pytest.raises(BoardkitError, match=r"game\.json is a file"):
        copy_notebooks(source, source / "game.json")


def test_a_folder_that_cannot_be_made_is_refused(source):
    with pytest.raises(BoardkitError, match="Choose a folder that you can write to"):
        copy_notebooks(source, source / "game.json" / "inside")


@pytest.mark.skipif(os.name == "nt" or os.geteuid() == 0, reason="needs file modes that bind")
def test_a_read_only_folder_is_refused(source, folder):
    copy_notebooks(source, folder)
    folder.chmod(0o555)
    with pytest.raises(BoardkitError, match="Permission denied"):
        copy_notebooks(source, folder)
