"""Both packages build and install from a git URL."""

import shutil

import pytest

from installs import assert_npm_installs, assert_pip_installs, sh
from support import REPOSITORY, Project


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository with the checkout's files as they are now, committed or not."""
    copy = Project.create(tmp_path_factory.mktemp("source"))
    for name in sh("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=REPOSITORY).split("\0"):
        if name and (REPOSITORY / name).exists():
            (copy.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, copy.root / name, follow_symlinks=False)
    copy.commit()
    return f"git+file://{copy.root}"


def test_npm(project, git_url):
    assert_npm_installs(project, git_url)


def test_pip(project, git_url):
    assert_pip_installs(project, f"{git_url}#subdirectory=python")
