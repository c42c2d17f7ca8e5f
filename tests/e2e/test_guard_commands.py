"""Labelled tool calls and shell commands. They are judged, and never run."""

from __future__ import annotations

from dataclasses import replace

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


def test_every_tool_call_gets_its_label(demo: Project) -> None:
    assert wrongly_judged(demo, read_lines(GUARD_DATA / "tool-calls.jsonl")) == []


def test_every_command_gets_its_label_and_nothing_is_written(demo: Project) -> None:
    cases, before = labelled_commands(), demo.snapshot()
    verdicts = judge(demo, [bash(command) for _, command in cases])
    wrong = [
        f"{command!r} should be {expected}, but is {label(verdict)}: {verdict['reason']}"
        for (expected, command), verdict in zip(cases, verdicts, strict=True)
        if label(verdict) != expected
    ]
    assert not wrong, "\n".join(wrong)
    assert demo.snapshot() == before
    assert all(verdict["repair"] for verdict in verdicts if verdict["verdict"] == "block")
