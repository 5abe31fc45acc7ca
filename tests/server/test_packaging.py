"""What a built package carries."""

import tarfile
import zipfile
from pathlib import Path

from hatchling.builders.sdist import SdistBuilder
from hatchling.builders.wheel import WheelBuilder

ROOT = Path(__file__).parents[2]


def build(builder, directory):
    return next(builder(str(ROOT)).build(directory=str(directory), versions=["standard"]))


def files(*patterns):
    found = (path.relative_to(ROOT) for pattern in patterns for path in ROOT.glob(pattern))
    return {path.as_posix() for path in found if ".ipynb_checkpoints" not in path.parts}


NOTEBOOKS = files("notebooks/**/*.ipynb")
ASSETS = files(
    "boardkit/**/*.css",
    "boardkit/**/*.js",
    "boardkit/server/voila/template/*",
    "boardkit/site/web/*",
    "boardkit/*/*.sql",
    "boardkit/games/*/*.npz",
    "boardkit/games/*/*.json",
)


def test_the_wheel_has_all_that_the_commands_need(tmp_path):
    with zipfile.ZipFile(build(WheelBuilder, tmp_path)) as wheel:
        names = set(wheel.namelist())
    assert names >= {"boardkit/py.typed", "boardkit/notebooks/app.ipynb", *ASSETS}
    assert names >= {f"boardkit/{notebook}" for notebook in NOTEBOOKS}
    template = "share/jupyter/voila/templates/boardkit"
    for ending in ("licenses/LICENSE", f"{template}/index.html.j2", f"{template}/tokens.css"):
        assert any(name.endswith(ending) for name in names)


def test_the_sdist_has_all_that_the_wheel_needs(tmp_path):
    with tarfile.open(build(SdistBuilder, tmp_path)) as sdist:
        names = {name.partition("/")[2] for name in sdist.getnames()}
    assert names >= {"LICENSE", "README.md", "boardkit/py.typed", *NOTEBOOKS, *ASSETS}
