"""The files in dist/ install, and pass the packaging linters."""

import shutil

import pytest

import runs
from installs import assert_npm_installs, assert_pip_installs, built, sh
from npm_hooks import blocks_with, with_only
from support import REPOSITORY


def test_npm_installs_the_tarball(project):
    assert_npm_installs(project, built("*.tgz"))


@pytest.mark.parametrize("pattern", ["*.whl", "*.tar.gz"])
def test_pip_installs_the_wheel_and_the_sdist(project, pattern):
    assert_pip_installs(project, built(pattern))


def test_publint():
    sh("publint", "--strict", built("*.tgz"), cwd=REPOSITORY)


def test_are_the_types_wrong():
    sh("attw", built("*.tgz"), cwd=REPOSITORY)


IN_PROJECT = {
    "npm": ["npm", "install", "--no-audit"],
    "pnpm": ["npm", "exec", "--yes", "--", "pnpm@10", "add"],
    "yarn": ["npm", "exec", "--yes", "--", "yarn@1", "add"],
    "bun": [*(REPOSITORY / "tests/node_modules/@oven").glob("*/bin/bun"), "add"][-2:],
}


@pytest.mark.parametrize("manager", IN_PROJECT)
def test_a_projects_hooks_do_not_start_node(project, manager):
    project.write_all({"package.json": "{}", ".gitignore": "node_modules\n"})
    # Some managers keep a tarball by its path, whatever it holds by now.
    tarball = shutil.copy(built("*.tgz"), project.temp)
    sh(*IN_PROJECT[manager], "--ignore-scripts", tarball, cwd=project.root)
    project = with_only(project, project.root / "node_modules/.bin/planrail")
    runs.approved(project)
    project.ok("install", "--agent", "claude")
    assert blocks_with(project, project.root / ".claude/settings.json") == "sh"


@pytest.mark.parametrize("scope", ["workspace", "user"])
def test_a_global_installs_hooks_do_not_start_node(project, scope):
    prefix = project.temp / "global folder"
    sh("npm", "install", "--global", "--prefix", prefix, "--ignore-scripts", built("*.tgz"), cwd=project.root)
    project = with_only(project, prefix / "bin/planrail", prefix / "bin")
    runs.approved(project)
    project.ok("install", "--agent", "claude", "--scope", scope)
    settings = (project.home if scope == "user" else project.root) / ".claude/settings.json"
    assert blocks_with(project, settings) == "sh"
    assert blocks_with(project, REPOSITORY / "core/plugin/hooks/hooks.json") == "sh"
    assert (str(prefix) in settings.read_text()) == (scope == "user")
    project.ok("abort")
    project.ok("uninstall", "--scope", scope)
    assert not settings.exists()
