"""Settings for every test."""

import random
import shutil

import pytest
from hypothesis import HealthCheck, settings

from boardkit.server.notebooks import bundled_notebooks

# The same examples on every run and every machine, however slow it is.
settings.register_profile(
    "boardkit",
    derandomize=True,
    max_examples=25,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("boardkit")


@pytest.fixture
def anyio_backend():
    return "asyncio"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """A copy of the notebooks as the working directory, as a served page has."""
    shutil.copytree(bundled_notebooks(), tmp_path, dirs_exist_ok=True)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("VOILA_PREHEAT", "False")
    yield tmp_path
    random.seed()
