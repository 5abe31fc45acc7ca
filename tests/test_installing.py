"""run.py, with a pip that only pretends, and what pyproject.toml asks for on each system."""

import os
import runpy
import shutil
import subprocess
import sys
import tomllib
import venv
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[1]
NO_VERSION = "ERROR: No matching distribution found for voila<0.6,>=0.5.13"
BUILD_FAILED = "  error: subprocess-exited-with-error"
RETRYING = "WARNING: Retrying after connection broken by 'NewConnectionError(...)'"


@pytest.fixture
def checkout(tmp_path):
    """run.py, a stand-in for boardkit, and a .venv from which no .pth file leads to it."""
    (folder := tmp_path / "Łucja" / "checkout").mkdir(parents=True)
    for name in ("run.py", "pyproject.toml"):
        shutil.copy(ROOT / name, folder)
    write_package(folder / "boardkit", "print('the right boardkit')")
    venv.create(folder / ".venv", symlinks=os.name != "nt")
    (folder / ".venv" / "boardkit-installed.txt").write_text("an earlier install")
    return folder


def write_package(folder, main):
    folder.mkdir()
    (folder / "__init__.py").touch()
    (folder / "__main__.py").write_text(main)


def site_packages(checkout):
    return next(checkout.glob(".venv/[Ll]ib/**/site-packages"))


def run(checkout, pip, cwd):
    write_package(site_packages(checkout) / "pip", pip)
    command, env = [sys.executable, checkout / "run.py"], os.environ | {"PYTHONPATH": ""}
    return subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)


def test_it_runs_its_own_boardkit_from_any_folder(checkout, tmp_path):
    write_package(tmp_path / "boardkit", "print('another boardkit')")
    assert "the right boardkit" in run(checkout, "", tmp_path).stdout


def test_the_pth_file_reads_the_same_in_any_code_page(checkout, tmp_path):
    link = site_packages(checkout) / "_boardkit.pth"
    run(checkout, f"open({str(link)!a}, 'wb').write({bytes(checkout)})", tmp_path)
    assert (link.parent / link.read_bytes().decode("cp1252")).resolve() == checkout.resolve()


def test_a_failed_install_shows_pips_words_and_then_the_cause(checkout, tmp_path):
    done = run(checkout, "raise SystemExit('ERROR: Failed building wheel for llvmlite')", tmp_path)
    assert done.returncode == 1
    assert "Failed building wheel" in done.stdout
    assert "llvmlite has no ready-made version" in done.stderr


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        (f"{RETRYING}\n{NO_VERSION}", "internet connection"),
        (f"{BUILD_FAILED}\n{RETRYING}\n{NO_VERSION}", "internet connection"),
        (f"{RETRYING}\nFailed to build llvmlite", "llvmlite has no ready-made"),
        (f"Collecting click\nCollecting scipy>=1.11\n{BUILD_FAILED}", "scipy has no ready-made"),
        (NO_VERSION, "voila has no ready-made"),
        (f"{RETRYING} [SSL: CERTIFICATE_VERIFY_FAILED]\n{NO_VERSION}", "filter"),
        ("OSError: [Errno 28] No space left on device", "disk is full"),
        ("OSError: [WinError 5] Access is denied", "could not be written"),
        ("HINT: this system does not have Windows Long Path support enabled.", "too long"),
        ("Something new", "just above"),
    ],
)
def test_the_cause_of_a_failed_install(output, cause):
    assert cause in runpy.run_path(str(ROOT / "run.py"))["cause_in"](output)


@pytest.mark.parametrize(
    ("system", "machine", "is_wanted"),
    [("darwin", "x86_64", False), ("darwin", "arm64", True), ("linux", "x86_64", True)],
)
def test_numba_is_left_out_on_intel_macs_only(system, machine, is_wanted):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
    [numba] = [it for it in map(Requirement, project["dependencies"]) if it.name == "numba"]
    assert numba.marker.evaluate({"sys_platform": system, "platform_machine": machine}) is is_wanted
