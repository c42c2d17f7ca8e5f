"""Fixtures for every test that drives the `planrail` command."""

from __future__ import annotations

import os
import signal
from collections.abc import Callable, Iterator
from pathlib import Path

import pytest

pytest.register_assert_rewrite("installs", "npm_hooks", "support")

from agents.mock_model import Model, serve  # noqa: E402
from support import Project, commands  # noqa: E402

# A shell has its background jobs ignore Ctrl-C, and their children would too.
signal.signal(signal.SIGINT, signal.default_int_handler)


@pytest.fixture
def make_project(tmp_path: Path) -> Callable[..., Project]:
    """Makes further projects: `make_project("other", git=False)`."""

    def make(name: str, *, git: bool = True) -> Project:
        return Project.create(tmp_path / name, git=git)

    return make


@pytest.fixture
def project(tmp_path: Path) -> Project:
    """A git repository on `main` with one commit, and a home of its own."""
    return Project.create(tmp_path)


@pytest.fixture(params=list(commands()))
def each_project(request: pytest.FixtureRequest, project: Project) -> Project:
    """`project`, once with each package's command."""
    return project.using(request.param)


@pytest.fixture
def model() -> Iterator[Model]:
    """A scripted model on loopback, for a real agent client."""
    with serve() as model:
        yield model


@pytest.fixture(scope="session")
def corpus() -> Path:
    """The folder of outside plans and cases."""
    folder = os.environ.get("PLANRAIL_CORPUS")
    if not folder or not Path(folder).is_dir():
        pytest.fail("set PLANRAIL_CORPUS to the corpus's folder")
    return Path(folder).resolve()
