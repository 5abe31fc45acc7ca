"""What `boardkit site` writes, and what it refuses. tests/browser/test_site.py uses the result."""

import gzip
import io
import os
import shutil
import subprocess
import sys
import tomllib
import zipfile

import pytest
from click.testing import CliRunner
from hatchling.builders.wheel import WheelBuilder
from packaging.requirements import Requirement

from boardkit.cli import main
from boardkit.server.notebooks import bundled_notebooks
from boardkit.site.toolchain import WEB
from tests import sites
from tests.server.test_packaging import ROOT, build


def site(*arguments):
    return CliRunner().invoke(main, ["site", *map(str, arguments)])


def contents(folder):
    return {it.relative_to(folder): it.read_bytes() for it in folder.rglob("*") if it.is_file()}


def pinned_versions():
    lines = (WEB / "pins.txt").read_text().splitlines()
    return dict(line.split()[0].split("==") for line in lines if not line.startswith("#"))


def bundled_versions(folder):
    for part in folder.glob("parts/*.zip-*"):
        for name in zipfile.ZipFile(io.BytesIO(gzip.decompress(part.read_bytes()))).namelist():
            if name.endswith(".dist-info/METADATA"):
                library, version = name.removesuffix(".dist-info/METADATA").split("-")
                yield library.replace("_", "-"), version


def test_the_pins_are_versions_that_boardkit_accepts():
    needs = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]["dependencies"]
    ranges, pins = {it.name: it.specifier for it in map(Requirement, needs)}, pinned_versions()
    assert {"anywidget", "ipycanvas", "numpy"} <= (shared := ranges.keys() & pins.keys())
    assert [it for it in shared if not ranges[it].contains(pins[it], prereleases=True)] == []


def test_the_site_is_small_enough_and_carries_its_licenses():
    files = contents(sites.built("maths"))
    sizes = {name.name: len(gzip.compress(data, 6)) for name, data in files.items()}
    first = (size for name, size in sizes.items() if name.endswith((".bin", "index.html")))
    [for_later] = (size for name, size in sizes.items() if name.startswith("teacher.zip"))
    assert sum(first) - for_later < 12_000_000
    assert sum(sizes.values()) < 18_000_000
    licenses = (sites.built("maths") / "licenses.txt").read_text("utf-8").lower()
    for name in ("pyodide", "numpy", "ipycanvas", "ipywidgets", "anywidget", "mozilla public"):
        assert name in licenses
    assert "@noble/ciphers" in licenses
    assert "python software foundation license version 2" in licenses


def test_a_wheel_builds_a_site_of_a_teachers_own_lessons_from_the_pins(tmp_path):
    with zipfile.ZipFile(build(WheelBuilder, tmp_path)) as wheel:
        wheel.extractall(tmp_path / "installed")
    (newer := tmp_path / "installed" / "anywidget-99.0.dist-info").mkdir()
    (newer / "METADATA").write_text("Metadata-Version: 2.1\nName: anywidget\nVersion: 99.0\n")
    (newer / "RECORD").write_text(f"{newer.name}/METADATA,,\n")
    lessons = shutil.copytree(bundled_notebooks(), tmp_path / "mine") / "lessons"
    first, *others = sorted(lessons.glob("*.ipynb"))
    first.rename(lessons / "Würfel & more.ipynb")
    for other in others:
        other.unlink()
    run = "import boardkit.cli as cli; print(cli.__file__); cli.main()"
    command = [sys.executable, "-c", run, "site", "out", "--notebooks", "mine"]
    settings = os.environ | {"PYTHONPATH": str(tmp_path / "installed")}
    assert "installed" in subprocess.check_output(command, cwd=tmp_path, env=settings, text=True)
    worksheets = [it.name for it in (tmp_path / "out" / "pack").glob("*-worksheet.html")]
    assert worksheets == ["Würfel & more-worksheet.html"]
    assert dict(bundled_versions(tmp_path / "out")) == (pins := pinned_versions())
    assert f"anywidget {pins['anywidget']}" in (tmp_path / "out/licenses.txt").read_text("utf-8")


def test_a_new_build_removes_only_what_the_last_one_wrote(tmp_path):
    folder = shutil.copytree(sites.built("maths"), tmp_path / "maths")
    (folder / "CNAME").write_text("mine")
    notebooks = shutil.copytree(bundled_notebooks(), tmp_path / "notebooks")
    next(notebooks.glob("lessons/02-*")).unlink()
    assert list(folder.glob("pack/*-is-a-six-*"))
    assert site(folder, "--notebooks", notebooks).exit_code == 0
    assert not list(folder.glob("pack/*-is-a-six-*"))
    assert (folder / "CNAME").read_text() == "mine"


@pytest.mark.parametrize(
    ("target", "why"),
    [(".", "has files that boardkit did not write"), ("index.html", "is not a boardkit site")],
)
def test_other_files_are_never_overwritten(tmp_path, target, why):
    (tmp_path / "index.html").write_text("mine")
    before, result = contents(tmp_path), site(tmp_path / target)
    assert result.exit_code == 1
    assert why in result.output
    assert contents(tmp_path) == before


@pytest.mark.parametrize(
    ("missing", "why"),
    [("node", "needs node"), ("npm", "needs npm"), ("network", "needs the network")],
)
def test_what_the_build_lacks_is_named(tmp_path, monkeypatch, missing, why):
    def which(name, real=shutil.which):
        return None if name == missing else real(name)

    monkeypatch.setattr(shutil, "which", which)
    monkeypatch.setattr("platformdirs.user_cache_path", lambda *_, **__: tmp_path / "cache")
    monkeypatch.setenv("npm_config_offline", "true")
    monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
    result = site(tmp_path / "out")
    assert result.exit_code == 1
    assert why in result.output
    assert not (tmp_path / "out").exists()
    assert not list(tmp_path.glob("cache/*"))
