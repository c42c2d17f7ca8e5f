"""`planrail verify --write` keeps a goal file's verdict, count and ledger."""

from __future__ import annotations

import re

import pytest

from plans import GOAL, KIRO, edited, found, verified
from support import Project

ORDER = "order: S1 is first because it shows whether the fixtures are wrong."


def written(project: Project, code: int = 0) -> str:
    project.run("verify", "--write", "goal.md", code=code)
    return re.sub(r"\d{4}-\d\d-\d\d", "TODAY", project.read("goal.md"))


def entry(revision: int, verdict: str, findings: str) -> str:
    heading = f"### Iteration {revision} (TODAY) by plan"
    return f"{heading}\nplan revision: {revision}\nverify-plan: {verdict}\nfindings: {findings}\n"


def test_the_first_verdict_adds_its_lines_and_changes_no_other(project: Project) -> None:
    project.write("goal.md", edited(GOAL, "used: 0", "used: 0  # so far") + "\n## Lessons\nNone yet.")
    expected = edited(GOAL, "used: 0", "used: 1  # so far")
    expected = edited(expected, "## Plan\n", "## Plan\nrevision: 1\nverify-plan: sound (TODAY)\n")
    expected = edited(expected, "| S1 |\n", "| S1 |\n\nfindings: none\n")
    assert written(project) == f"{expected}\n## Iterations\n{entry(1, 'sound', ORDER)}\n## Lessons\nNone yet."
    assert project.json("verify", "goal.md")["plans"][0]["findings"] == []


def test_later_verdicts_replace_the_plans_and_keep_the_history(project: Project) -> None:
    project.write("goal.md", edited(edited(GOAL, "order:", "findings: order:"), "| C2 | `grep", "| C1 | `grep"))
    unsound = f"{ORDER} uncovered-criterion: no step serves criterion C2."
    assert written(project, code=1).endswith(entry(1, "unsound", unsound))
    project.write("goal.md", edited(project.read("goal.md"), "| C1 | `grep", "| C2 | `grep"))
    text = written(project)
    assert "## Plan\nrevision: 2\nverify-plan: sound (TODAY)\n" in text
    assert text.endswith(
        f"findings: {ORDER}\n\n## Iterations\n{entry(1, 'unsound', unsound)}\n{entry(2, 'sound', ORDER)}"
    )


def test_recording_a_missing_note_does_not_supply_it(project: Project) -> None:
    project.write("goal.md", edited(GOAL, ORDER, ""))
    assert found(verified(project, written(project))) == [("warning", "missing-order-note", "S1")]


def test_a_goal_without_front_matter_gains_its_count(project: Project) -> None:
    project.write("goal.md", GOAL.split("---\n", 2)[2])
    assert written(project).startswith("---\niterations_used: 1\n---\n# Goal:")


@pytest.mark.parametrize(
    ("old", "new", "status"),
    [
        ("iterations: 5", "iterations: 0", "exhausted"),
        ("tokens: null", "tokens: 5\ntokens_used: 5", "exhausted"),
        ("tokens: null", "tokens: 5", "blocked"),
        ("status: active", "status: met", "met"),
    ],
)
def test_a_refusal_changes_at_most_the_status(project: Project, old: str, new: str, status: str) -> None:
    goal = edited(GOAL, old, new)
    project.write("goal.md", goal)
    assert written(project, code=1) == goal.replace("status: active", f"status: {status}")


def test_the_plan_after_the_last_iteration_exhausts_the_goal(project: Project) -> None:
    project.write("goal.md", edited(GOAL, "iterations: 5", "iterations: 1"))
    last = written(project)
    assert written(project, code=1) == edited(last, "status: active", "status: exhausted")


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-8"])
def test_the_encoding_and_the_line_ends_stay(project: Project, encoding: str) -> None:
    goal = edited(GOAL, "Round once", "Round\u00a0once")
    project.write("goal.md", goal)
    project.ok("verify", "--write", "goal.md")
    file = project.write("other.md", goal.replace("\n", "\r\n").encode(encoding))
    project.ok("verify", "--write", "other.md")
    assert file.read_bytes() == project.read("goal.md").replace("\n", "\r\n").encode(encoding)
    assert "Round\u00a0once" in project.read("goal.md")


def test_only_one_goal_file_can_be_written(project: Project) -> None:
    project.write_all({"a.md": GOAL, "b.md": GOAL, **{f"kiro/{name}": text for name, text in KIRO.items()}})
    before = project.snapshot()
    assert project.json("verify", "--write", "kiro", code=2)["error"]["code"] == "not-a-goal"
    assert project.json("verify", "--write", "a.md", "b.md", code=2)["error"]["code"] == "several-plans"
    assert project.snapshot() == before
