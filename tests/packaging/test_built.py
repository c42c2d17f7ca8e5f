"""The files in dist/ install, and pass the packaging linters."""

import pytest

from installs import assert_npm_installs, assert_pip_installs, sh
from support import REPOSITORY


def built(pattern):
    [path] = (REPOSITORY / "dist").glob(pattern)
    return str(path)


def test_npm_installs_the_tarball(project):
    assert_npm_installs(project, built("*.tgz"))


@pytest.mark.parametrize("pattern", ["*.whl", "*.tar.gz"])
def test_pip_installs_the_wheel_and_the_sdist(project, pattern):
    assert_pip_installs(project, built(pattern))


def test_publint():
    sh("publint", "--strict", built("*.tgz"), cwd=REPOSITORY)


def test_are_the_types_wrong():
    sh("attw", built("*.tgz"), cwd=REPOSITORY)
