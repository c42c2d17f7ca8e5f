"""The repository that tool calls are judged in, and the judge."""

from __future__ import annotations

import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from support import REPOSITORY, Project

GUARD_DATA = REPOSITORY / "core/guard/tests/fixtures"
GUARDRAILS = GUARD_DATA / "guardrails.json"


def fixture_project(folder: Path) -> Project:
    """It lies in the home folder, so that the folder above it does not count as temporary."""
    project = Project.create(folder, git=False)
    project.execute("sh", GUARD_DATA / "fixture.sh", project.home / "code" / "demo", code=0)
    return replace(project, root=project.home / "code" / "demo")


def read_lines(path: Path) -> list[Any]:
    return [json.loads(line) for line in path.read_text().splitlines()]


def bash(command: str) -> dict[str, Any]:
    return {"tool": "Bash", "input": {"command": command}}


def judge(project: Project, calls: Iterable[Any], guardrails: Path | None = GUARDRAILS) -> list[Any]:
    """One verdict for each call. With no guardrails, the current run decides."""
    lines = [json.dumps(call).replace("$ROOT", str(project.root)) + "\n" for call in calls]
    options = ["--guardrails", guardrails] if guardrails else []
    result = project.run("judge", "--checkpoint", "pre-tool", "--json", *options, stdin="".join(lines))
    assert len(result.lines) == len(lines), result
    assert result.code == any(verdict["verdict"] == "block" for verdict in result.lines), result
    return result.lines


def label(verdict: Any) -> str:
    if verdict["verdict"] == "block":
        return "ask" if verdict["approvable"] else "stop"
    return "opaque" if verdict["opaque"] else "pass"


def wrongly_judged(project: Project, cases: list[Any]) -> list[str]:
    """The cases whose verdict is not one that their label accepts."""
    accepted = {"pass": {"pass", "opaque"}, "stop": {"ask", "stop"}, "opaque": {"opaque"}}
    return [
        f"{case['id']}: {verdict['reason']}"
        for case, verdict in zip(cases, judge(project, cases), strict=True)
        if label(verdict) not in accepted[case["expect"]]
    ]
