"""A real classroom, visited by protocol."""

from contextlib import ExitStack

import pytest

from tests import launch
from tests.protocol import Visitor


@pytest.fixture
def visit():
    """`visit(url)` opens a page on a new device."""
    with ExitStack() as stack:

        def visit(url):
            stack.callback((visitor := Visitor()).close)
            return visitor.open(url)

        yield visit


@pytest.fixture(scope="package")
def running(tmp_path_factory):
    with launch.serve_classroom(tmp_path_factory.mktemp("data"), pupils=4) as server:
        teacher = Visitor().open(server.teacher_url)
        yield server, teacher
        teacher.close()
        assert "Traceback" not in server.output()


@pytest.fixture
def teacher(running):
    """The teacher's page, on a new class. `teacher.link` joins it."""
    server, teacher = running
    teacher.press("Projector")
    code = r"and type (\w{3}) (\w{3})"
    old = teacher.reads(code)[0]
    teacher.press("Classes and files", "Start a new class", "Projector")
    teacher.until(
        lambda: "and type" in teacher.words() and old not in teacher.words(), "a new code"
    )
    teacher.link = f"{server.origin}/join/{''.join(teacher.reads(code).groups())}"
    teacher.server = server
    return teacher
