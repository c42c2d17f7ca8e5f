"""The npm package's executable: hooks reach it without Node, and the wasm command stands in where it cannot run."""

from __future__ import annotations

import json
import shutil
from pathlib import Path

import pytest

import runs
from npm_hooks import blocks_with, with_only
from support import Project, npm_package

SETTINGS = ".claude/settings.json"


@pytest.fixture
def project(project: Project) -> Project:
    """An approved run, in a project that has its own copy of the package."""
    package = project.root / "node_modules/planrail"
    shutil.copytree(npm_package(), package)
    (project.root / "node_modules/.bin").mkdir()
    (project.root / "node_modules/.bin/planrail").symlink_to("../planrail/npm/dist/bin/planrail.js")
    project.write(".gitignore", "node_modules\n")
    runs.approved(project)
    project = with_only(project, project.root / "node_modules/.bin/planrail")
    project.ok("install", "--agent", "claude")
    return project


def executable(project: Project) -> Path:
    (path,) = project.root.glob("node_modules/planrail/npm/dist/bin/*/planrail")
    return path


DAMAGE = {
    "none for this platform": lambda path: path.unlink(),
    "not executable": lambda path: path.chmod(0o644),
    "empty": lambda path: path.write_text(""),
    "no such loader": lambda path: path.write_text("#!/lib/ld-of-another-libc.so\n"),
    "libc too old": lambda path: path.write_text("#!/bin/sh\necho 'version GLIBC_9 not found' >&2; exit 1\n"),
    "crashes with the payload": lambda path: path.write_text("#!/bin/sh\ncat >/dev/null; exit 101\n"),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_the_wasm_command_stands_in(project: Project, damage: str) -> None:
    assert blocks_with(project, project.root / SETTINGS) == "sh"
    DAMAGE[damage](executable(project))
    assert blocks_with(project, project.root / SETTINGS) == "node"
    assert project.json("abort")


def test_the_command_hands_over_all_but_view(project: Project) -> None:
    executable(project).write_text('#!/bin/sh\necho "native $*"; test "$1" = --version || { cat; exit 3; }\n')
    assert project.run("plan", "-", stdin="text", code=3).stdout == "native plan -\ntext"
    assert "live page" in project.ok("view", "--help").stdout


def test_sync_moves_hooks_from_the_command_to_the_launcher(project: Project) -> None:
    line = '"$CLAUDE_PROJECT_DIR/node_modules/.bin/planrail" hook pre-tool --agent claude'
    project.write(SETTINGS, json.dumps({"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": line}]}]}}))
    assert blocks_with(project, project.root / SETTINGS) == "node"
    assert "planrail sync" in project.run("doctor", code=1).stdout
    project.ok("sync")
    assert blocks_with(project, project.root / SETTINGS) == "sh"
    assert "the hooks call node_modules/planrail/npm/dist/bin/planrail" in project.ok("doctor").stdout


def test_the_launcher_runs_only_hooks(project: Project) -> None:
    assert "only runs" in project.execute("node_modules/planrail/npm/dist/bin/planrail", "approve", code=2).stderr
