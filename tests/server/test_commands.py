"""The `boardkit` command, as far as it can be seen without a browser."""

import json
import os
import signal
import socket
import subprocess
import sys
from contextlib import closing
from http.client import HTTPConnection
from importlib.metadata import version
from urllib.parse import urlsplit

import psutil
import pytest
from click.testing import CliRunner

from boardkit.cli import main
from boardkit.server.address import claim_port
from tests import launch
from tests.protocol import Visitor

posix_only = pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals or scripts")


def fetch(server, path, method="GET", **options):
    """The status and text of one request, following no redirect."""
    with closing(HTTPConnection(urlsplit(server.url).netloc, timeout=60)) as connection:
        connection.request(method, path, **options)
        response = connection.getresponse()
        return response.status, response.read().decode()


def start_lab_kernel(lab):
    status, text = fetch(lab, f"/api/kernels?{urlsplit(lab.url).query}", "POST", body="{}")
    assert status == 201, text


@pytest.fixture
def busy_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        yield listener.getsockname()[1]


@pytest.fixture(scope="session")
def other_kernel(tmp_path_factory):
    """Environment variables under which the user's "python3" kernel is some other program."""
    jupyter = tmp_path_factory.mktemp("jupyter")
    folder = jupyter / "kernels" / "python3"
    folder.mkdir(parents=True)
    spec = {"argv": ["no-such-python"], "display_name": "Other", "language": "python"}
    (folder / "kernel.json").write_text(json.dumps(spec))
    return {"JUPYTER_PATH": str(jupyter)}


@pytest.fixture(scope="session")
def server(other_kernel):
    cells = ["unseen = 6 * 7", "print('The answer is', unseen)"]
    lessons = {
        "python": ["import sys; print(sys.executable)"],
        "failing": ["1 + 1", "raise ValueError('the answer is ' + str(6 * 7))"],
    }
    with launch.serve_cells(cells, lessons=lessons, env=other_kernel) as server:
        yield server


def test_version():
    assert CliRunner().invoke(main, ["--version"]).output == f"boardkit {version('boardkit')}\n"


def test_help_loads_no_server_or_widgets():
    command = [sys.executable, "-X", "importtime", "-m", "boardkit", "--help"]
    result = subprocess.run(command, capture_output=True, text=True, check=True)
    assert "lab" in result.stdout
    for heavy in ("jupyter_server", "tornado", "ipywidgets"):
        assert heavy not in result.stderr


@pytest.mark.parametrize("command", [[], ["app"], ["lab"]])
def test_a_busy_port_gets_one_line(command, busy_port, tmp_path):
    command = [*launch.BOARDKIT, *command, "--port", str(busy_port), "--no-browser"]
    result = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, timeout=60)
    assert result.returncode == 1
    [line] = result.stderr.splitlines()
    assert f"Port {busy_port} is already in use" in line


def test_without_a_port_a_later_one_is_taken(busy_port):
    with claim_port(None, usual=busy_port) as listener:
        host, port = listener.getsockname()
    assert host == "127.0.0.1"
    assert port > busy_port


def test_options_before_the_command_are_not_silently_dropped():
    result = CliRunner().invoke(main, ["--no-browser", "lab"])
    assert result.exit_code == 2
    assert "Put the options after 'lab'" in result.output


@posix_only
def test_the_browser_is_opened_at_the_printed_address(tmp_path):
    browser, opened = tmp_path / "browser", tmp_path / "opened"
    browser.write_text(f'#!/bin/sh\necho "$1" > "{opened}"\n')
    browser.chmod(0o755)
    with launch.serve([*launch.BOARDKIT, "--port", "0"], env={"BROWSER": str(browser)}) as server:
        url = launch.wait_until(lambda: opened.exists() and opened.read_text(), "the browser")
    assert url.strip() == server.url


def test_the_page_has_the_output_but_not_the_code(server):
    status, page = fetch(server, "/app.ipynb")
    assert status == 200
    assert "The answer is 42" in page
    assert "unseen" not in page


@pytest.mark.parametrize(
    "path",
    [
        "/voila/files/app.ipynb",
        "/voila/files/",
        "/voila/files/picture.png",
        "/voila/files/../app.ipynb",
    ],
)
def test_no_file_is_served(server, path):
    assert fetch(server, path)[0] == 403


@pytest.mark.parametrize("path", ["/other.ipynb", "/voila/tree", "/api/contents", "/api/kernels"])
def test_other_paths_lead_nowhere(server, path):
    assert fetch(server, path)[0] == 404


@pytest.mark.parametrize("path", ["/", "/app.ipynb", "/pack/index.html"])
def test_a_request_under_another_name_is_refused(server, path):
    status, page = fetch(server, path, headers={"Host": "elsewhere.invalid"})
    assert status == 403
    assert "https://" not in page  # Voilà's own error page has a stylesheet on another host.


def test_the_app_runs_this_python_whatever_kernels_are_installed(server):
    assert sys.executable in fetch(server, "/lessons/python.ipynb")[1]


def test_an_abandoned_kernel_is_culled_but_an_idle_page_keeps_its_own():
    with (
        launch.serve_cells([launch.BUTTON], cull_after=6) as server,
        closing(Visitor().open(server.url)) as page,
    ):
        [(button, state)] = (it for it in page.shown() if it[1].get("description", "").isdigit())
        kept = psutil.Process(int(state["description"]))
        [spare] = launch.wait_until(lambda: set(server.kernels()) - {kept}, "the next kernel")
        fetch(server, "/app.ipynb")  # Takes the spare, and never connects or says goodbye.
        launch.wait_until(lambda: not spare.is_running(), "the kernel to stop")
        page.click(button)
        assert page.control("Still here")


def test_lab_keeps_my_notebooks_and_runs_this_python_only_for_the_token(other_kernel, tmp_path):
    (tmp_path / "app.ipynb").write_text("mine")
    with launch.serve_lab(tmp_path, env=other_kernel) as lab:
        assert f"Kept your version of {tmp_path / 'app.ipynb'}" in lab.output()
        assert fetch(lab, "/api/contents")[0] == 403
        start_lab_kernel(lab)
        assert launch.wait_until(lab.kernels, "a kernel")[0].cmdline()[0] == sys.executable
    assert (tmp_path / "app.ipynb").read_text() == "mine"


def assert_stops_cleanly(server, signal_number):
    kernels = launch.wait_until(server.kernels, "a kernel")
    server.process.send_signal(signal_number)
    assert server.process.wait(60) == 0
    assert not any(kernel.is_running() for kernel in kernels)
    assert "Traceback" not in server.output()


@posix_only
@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_the_app_leaves_no_kernel(signal_number):
    with launch.serve_cells(["1"]) as server:
        fetch(server, "/app.ipynb")
        assert_stops_cleanly(server, signal_number)
        assert server.output().splitlines()[1:] == [server.url]


@posix_only
def test_stopping_the_app_while_its_kernel_starts_leaves_no_kernel():
    with launch.serve_cells(["import time; time.sleep(600)"]) as server:
        assert_stops_cleanly(server, signal.SIGINT)


@posix_only
@pytest.mark.parametrize("signal_number", [signal.SIGINT, signal.SIGTERM])
def test_stopping_lab_leaves_no_kernel(signal_number, tmp_path):
    with launch.serve_lab(tmp_path) as lab:
        start_lab_kernel(lab)
        assert_stops_cleanly(lab, signal_number)


def test_a_failing_cell_is_explained_once_on_the_terminal_and_not_on_the_page(server):
    pages = [fetch(server, "/lessons/failing.ipynb")[1] for _ in range(2)]
    explanation = "lessons/failing.ipynb, cell 2 failed with ValueError: the answer is 42"
    assert server.output().count(explanation) == 1
    for page in pages:
        assert "executing cell [2]. The window where boardkit runs says why." in page
        assert "the answer is" not in page


def test_the_apps_options_need_no_command(tmp_path):
    result = CliRunner().invoke(main, ["--notebooks", str(tmp_path), "--port", "0"])
    assert f"There is no app.ipynb in {tmp_path}" in result.output
