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


# Servers last for the session: a worker that steals tests leaves a package and comes back to it.
@pytest.fixture(scope="session")
def app_url():
    """The address of the real `boardkit app`. Each page gets a kernel of its own."""
    with launch.shared(launch.serve_app) as server:
        yield server.url


@pytest.fixture(scope="session")
def classroom():
    with launch.shared(launch.serve_small_class) as server:
        yield server


@pytest.fixture(scope="package")
def running(classroom):
    teacher = Visitor().open(classroom.teacher_url)
    yield classroom, teacher
    teacher.close()
    assert "Traceback" not in classroom.output()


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
