"""Payloads in each agent's own shape: what they would write, and the shape of the answer."""

from __future__ import annotations

import json
import shutil
from pathlib import Path
from typing import Any

import pytest

from agents.chat import PLAN, Answer, propose, read_answer
from guarded import GUARD_DATA
from support import REPOSITORY, Project

DATA = REPOSITORY / "tests/agents/data"
CASES = [json.loads(line) for line in (DATA / "hook-payloads.jsonl").read_text(encoding="utf-8").splitlines()]
EVENTS = {
    "post-tool": ("PostToolUse", "afterFileEdit"),
    "prompt": ("UserPromptSubmit", "BeforeAgent", "chat.message", "input"),
    "stop": ("Stop", "stop"),
    "session-start": ("SessionStart",),
}
SHELL_WRITES = {
    "claude-bash-in-subdir": "src/lib/math.js",
    "claude-monitor": "config/seen.txt",
    "claude-powershell": ".env",
    "codex-patch-in-shell": "migrations/005_y.sql",
    "codex-bash-workdir": "migrations/001_init.sql",
    "gemini-shell-dir-path": "src/generated/types.js",
    "cursor-shell": "tests/more.test.js",
    "cursor-before-shell": "migrations/001_init.sql",
    "opencode-bash-workdir": "config/app.bak.json",
    "opencode2-shell-workdir": "docs/manual.md",
    "pi-bash": "debug.log",
}
NOTHING_IN_SCOPE = PLAN.replace("src/**", "elsewhere.txt").replace("`migrations/`", "`other/`")


def event_of(case: Any) -> str:
    return next((event for event, names in EVENTS.items() if case["event"] in names), "pre-tool")


def writes_of(case: Any) -> list[str]:
    return [SHELL_WRITES[case["id"]]] if case["id"] in SHELL_WRITES else list(case.get("writes", []))


def cases(wanted: Any) -> Any:
    return pytest.mark.parametrize("case", [pytest.param(case, id=case["id"]) for case in CASES if wanted(case)])


@pytest.fixture(scope="module")
def template(tmp_path_factory: pytest.TempPathFactory) -> Path:
    project = Project.create(tmp_path_factory.mktemp("fixture"), git=False)
    project.execute("sh", GUARD_DATA / "fixture.sh", project.root, code=0)
    return project.root


@pytest.fixture
def project(template: Path, tmp_path: Path) -> Project:
    project = Project.create(tmp_path, git=False)
    shutil.copytree(template, project.root, symlinks=True, dirs_exist_ok=True)
    return project


def send(project: Project, case: Any) -> Answer:
    agent, event = case["host"].rstrip("2"), event_of(case)
    payload = json.dumps(case["payload"]).replace("$ROOT", str(project.root))
    result = project.run("hook", event, "--agent", agent, stdin=payload, cwd=project.home)
    return read_answer(agent, event, result)


def approve(project: Project, *options: str) -> None:
    shutil.rmtree(project.root / ".planrail", ignore_errors=True)
    propose(project, NOTHING_IN_SCOPE, *options)
    project.ok("approve")


@cases(lambda case: "-plan-" not in case["id"])
def test_with_no_run_there_is_no_opinion(project: Project, case: Any) -> None:
    before = project.snapshot()
    assert send(project, case) == Answer()
    assert project.snapshot() == before


@cases(lambda case: event_of(case) == "pre-tool" and writes_of(case))
def test_a_call_writes_these_paths_and_no_others(project: Project, case: Any) -> None:
    for path in writes_of(case):
        approve(project, "--allow", "**", "--block", path)
        answer = send(project, case)
        assert answer.kind == "block"
        assert path in answer.text
    if "writes" in case and not any(".env" in path for path in case["writes"]):
        approve(project, *(word for path in case["writes"] for word in ("--allow", path)))
        assert send(project, case) == Answer()


@cases(lambda case: event_of(case) == "pre-tool" and not writes_of(case) and "-plan-" not in case["id"])
def test_a_call_that_names_no_write_passes(project: Project, case: Any) -> None:
    approve(project)
    assert send(project, case) == Answer()


@cases(lambda case: event_of(case) == "prompt")
def test_only_a_typed_phrase_approves(project: Project, case: Any) -> None:
    code = propose(project)
    assert send(project, case) == Answer()
    assert project.json("status")["run"]["stage"] == "plan"
    send(project, json.loads(json.dumps(case).replace("approve the plan", f"approve {code}")))
    is_typed = case["id"] in ("claude-prompt-typed", "claude-prompt-no-source", "codex-prompt")
    assert project.json("status")["run"]["stage"] == ("build" if is_typed else "plan")


@cases(lambda case: event_of(case) in ("post-tool", "stop", "session-start") and "-plan-" not in case["id"])
def test_the_events_around_a_call_speak_of_the_run(project: Project, case: Any) -> None:
    approve(project)
    if event_of(case) == "stop":
        # A stop is questioned only in a turn that worked on the run.
        calls = [other for other in CASES if other["host"] == case["host"] and event_of(other) == "pre-tool"]
        edit = next(call for call in calls if call.get("writes") and "src/util.js" not in call["writes"])
        approve(project, *(word for path in edit["writes"] for word in ("--allow", path)))
        send(project, edit)
    project.write("src/util.js", "changed")
    answer = send(project, case)
    if case["id"] == "codex-stop-again":
        assert answer == Answer()
    elif event_of(case) == "stop":
        # No call of the agent's made the change, so it is not the agent's to undo.
        assert (answer.kind, "C1" in answer.text, "src/util.js" in answer.text) == ("keep-going", True, False)
    else:
        assert (answer.kind, "src/util.js" in answer.text) == ("pass", True)


@cases(lambda case: "-plan-" in case["id"])
def test_plan_mode_starts_a_run(project: Project, case: Any) -> None:
    project.write("rename-helper.md", "# Rename the helper\n\n1. Rename `oldName` in src/util.js.\n")
    is_approved = case["id"].endswith("approved")
    assert ("the plan is approved" if is_approved else "It names no command") in send(project, case).text
    assert project.json("status")["run"]["stage"] == ("build" if is_approved else "plan")
