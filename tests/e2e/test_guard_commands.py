"""The guard's labelled cases, judged in a real git repository. They are never run.

The tests of core/guard judge them in memory, bar those that need the repository's history or an archive.
"""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path
from typing import Any

import pytest

from guarded import GUARD_DATA, bash, fixture_project, judge, label, read_lines, wrongly_judged
from support import Project, commands


@pytest.fixture(scope="module", params=commands())
def demo(request: pytest.FixtureRequest, tmp_path_factory: pytest.TempPathFactory) -> Project:
    return replace(fixture_project(tmp_path_factory.mktemp("guard")), command=commands()[request.param])


def labelled_commands() -> list[tuple[str, str]]:
    lines = (GUARD_DATA / "commands.txt").read_text().replace("\n> ", "\0").splitlines()
    parts = (line.replace("\0", "\n").partition(" ") for line in lines if line and not line.startswith("#"))
    return [(expected, command) for expected, _, command in parts]


def listing(project: Project) -> dict[str, Any]:
    """The work tree, as repository.json describes it. The archive's bytes are left out."""
    paths = {name: project.root / name for name in sorted(project.snapshot())}
    files = {name: path for name, path in paths.items() if path.is_file() and not path.is_symlink()}
    tracked = project.git("ls-files", "-z").split("\0")
    return {
        "files": {name: "" if name.endswith(".tar") else project.read(name) for name in files},
        "links": {name: str(path.readlink()) for name, path in paths.items() if path.is_symlink()},
        "executable": [name for name, path in files.items() if path.stat().st_mode & 0o100],
        "untracked": [name for name in files if name not in tracked],
    }


def test_the_repository_in_memory_is_the_one_that_the_script_builds(tmp_path: Path) -> None:
    assert json.loads((GUARD_DATA / "repository.json").read_bytes()) == listing(fixture_project(tmp_path))


def test_every_case_gets_its_label_and_nothing_is_written(demo: Project) -> None:
    cases, before = labelled_commands(), demo.snapshot()
    verdicts = judge(demo, [bash(command) for _, command in cases])
    wrong = [
        f"{command!r} should be {expected}, but is {label(verdict)}: {verdict['reason']}"
        for (expected, command), verdict in zip(cases, verdicts, strict=True)
        if label(verdict) != expected
    ]
    assert not wrong, "\n".join(wrong)
    assert wrongly_judged(demo, read_lines(GUARD_DATA / "tool-calls.jsonl")) == []
    assert demo.snapshot() == before
    assert all(verdict["repair"] for verdict in verdicts if verdict["verdict"] == "block")
