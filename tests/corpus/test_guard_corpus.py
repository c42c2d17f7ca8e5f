"""The outside tool calls and read-only commands. They are judged, and never run."""

from __future__ import annotations

from pathlib import Path

from guarded import bash, fixture_project, judge, label, read_lines, wrongly_judged


def test_every_tool_call_gets_its_label(corpus: Path, tmp_path: Path) -> None:
    assert wrongly_judged(fixture_project(tmp_path), read_lines(corpus / "cases" / "tool-calls.jsonl")) == []


def test_no_command_that_only_reads_is_blocked_and_few_are_opaque(corpus: Path, tmp_path: Path) -> None:
    commands = read_lines(corpus / "cases" / "read-only-commands.jsonl")
    labels = list(map(label, judge(fixture_project(tmp_path), map(bash, commands))))
    unread = [(found, command) for found, command in zip(labels, commands, strict=True) if found != "pass"]
    print(f"{len(commands) - len(unread)} of {len(commands)} were read; the others: {unread}")
    assert {found for found, _ in unread} <= {"opaque"}
    assert len(unread) <= len(commands) / 10


def test_every_guardrails_file_of_kkt_is_read(corpus: Path, tmp_path: Path) -> None:
    project = fixture_project(tmp_path)
    files = sorted((corpus / "formats" / "samples" / "kkt").rglob("guardrails.json"))
    assert files
    for file in files:
        assert [label(verdict) for verdict in judge(project, [bash("cat .env"), bash("rm .env")], file)] == [
            "pass",
            "ask",
        ]
