"""Killed processes, a disk that fails, and a server at its limits."""

import shutil

import pytest
from click.testing import CliRunner

from boardkit.cli import main
from boardkit.server.classroom import serving
from tests import launch
from tests.classroom.steps import choose_lesson, exported, is_saved, predict_in_lesson_one
from tests.protocol import NEWCOMER, Visitor


def test_what_was_saved_survives_kill_9_of_the_kernels_and_then_the_server(tmp_path, visit):
    with launch.serve_classroom(tmp_path) as server:
        teacher = visit(server.teacher_url)
        choose_lesson(teacher, "Is a six harder")
        pupil = visit(server.url)
        predict_in_lesson_one(pupil, "1/4")
        is_saved(pupil)
        for kernel in server.kernels():
            kernel.kill()
        launch.wait_until(pupil.ending, "the page to end")
        pupil.open(pupil.origin).enter("Your rolls", "1 2 3", "Add")
        is_saved(pupil)
        kernels, links = server.kernels(), (server.url, server.teacher_url)
        server.process.kill()
        launch.wait_until(lambda: not any(map(launch.is_alive, kernels)), "the kernels to go")
    with launch.serve_classroom(tmp_path, port=server.port) as server:
        assert (server.url, server.teacher_url) == links
        pupil.open(pupil.origin).reads("Locked in: 1/4.*3 of 12")
        rows = exported(teacher.open(f"{server.origin}/teacher"))
        values = [it["value"] for it in rows if it["what"] in ("prediction", "my rolls")]
        assert values == ["1/4", "1 2 3"]
        second = CliRunner().invoke(main, ["classroom", "--host=127.0.0.1", f"--data={tmp_path}"])
        assert "already running" in second.output


def test_play_goes_on_without_a_disk_and_is_saved_when_it_is_back(tmp_path, visit):
    data, away = tmp_path / "data", tmp_path / "away"
    with launch.serve_classroom(data) as server:
        teacher, pupil = visit(server.teacher_url), visit(server.url)
        shutil.move(data, away)
        data.touch()  # where the folder was
        pupil.press("Roll")
        rolled = pupil.reads(r"Red rolled an? \d")[0]
        for page in (pupil, teacher):
            page.reads("Not saved.*Work is not being saved")
        assert "Warning: cannot save" in server.output()
        assert rolled in pupil.open(pupil.origin).words()
        data.unlink()  # The folder stays lost, so all of it must be written again.
        pupil.reads("✓ Saved")
        assert b'"steps": [{"roll"' in (data / "classroom.sqlite3").read_bytes()
        assert "nothing was lost" in server.output()


def test_past_the_limit_a_newcomer_waits_until_an_idle_page_is_culled(tmp_path, visit):
    with launch.serve_classroom(tmp_path, limits={"pages": 1, "seconds_idle": 4}) as server:
        first, newcomer = visit(server.url), Visitor()
        newcomer.tap(newcomer.get(server.url), NEWCOMER)
        refusal = newcomer.get(server.origin)
        assert (refusal.status_code, "The class is full" in refusal.text) == (503, True)
        first.press("Roll")
        first.reads("Red rolled")
        launch.wait_until(first.ending, "the page to be culled")
        assert "Who are you?" in first.get(server.origin).text
        newcomer.join(server.url).control("Roll")
        newcomer.close()


@pytest.mark.parametrize("host", ["not an address", "::1"])
def test_a_host_that_cannot_be_used_is_named(host, tmp_path):
    result = CliRunner().invoke(main, ["classroom", "--host", host, "--data", str(tmp_path)])
    assert result.exit_code == 1
    assert f"{host!r} is not an IPv4 address of this computer" in result.output


def test_opening_to_the_network_is_said_plainly():
    said = serving._who_can_reach("0.0.0.0", ["192.168.1.5", "10.0.0.2"])
    assert "opening to the local network" in said
    assert "choose another address" in said
