"""A real classroom, visited by protocol."""

from contextlib import ExitStack

import pytest

from tests import launch
from tests.classroom.steps import start_class
from tests.protocol import NEWCOMER, Visitor


@pytest.fixture
def visit():
    """`visit(url)` opens a page on a new device. At a class's link, it taps `name`."""
    with ExitStack() as stack:

        def visit(url, name=NEWCOMER):
            stack.callback((visitor := Visitor()).close)
            return visitor.arrive(url, name)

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
    teacher.link = start_class(teacher)
    teacher.server = server
    return teacher
