"""A run on the plans of other tools' workflows: what counts as progress, and what as an amendment."""

from __future__ import annotations

import json

import pytest

from plans import KIRO, edited, fixture, verified
from support import Project

PLANS = {
    "cursor": (".cursor/plans/cents_0a1b2c3d.plan.md", fixture("cursor/plan.md")),
    "bmad": ("_bmad-output/implementation-artifacts/1-2-cents.md", fixture("bmad/plan.md")),
    "backlog": ("backlog/tasks/task-7 - Cents.md", fixture("backlog/plan.md")),
    "conductor": ("conductor/tracks/cents_20260105/plan.md", fixture("conductor/plan.md")),
    "execplan": (".agent/cents.md", fixture("execplan/plan.md")),
    "taskmaster": (".taskmaster/tasks/tasks.json", fixture("taskmaster/tasks.json")),
}


def approved(project: Project, path: str) -> None:
    project.json("start", "Cents", "--deliverable", "A change", "--done", "It is rounded", "--wrong", "It is not")
    project.json("plan", path)
    project.json("approve")


@pytest.mark.parametrize(
    ("name", "part", "old", "new"),
    [
        ("conductor", "", "[ ] Task: Print **receipts**", "[x] Task: Print **receipts** *(4be71c9)* - 2026-01-05"),
        ("conductor", "", "[ ] Task: Print **receipts**", "[x] Task: Print **receipts** (#123)"),
        ("conductor", "", "[ ] Task: Print **receipts**", "[x] Task: Print **receipts** (merged in PR #7, 4be71c9)"),
        ("conductor", "", "1: Round", "1: Round [checkpoint: 90d3a1f]"),
        ("conductor", "", "Round totals", "Round totals 4be71c9\n  - Note: also changed `lib/money.js`"),
        ("execplan", "", "[ ] Milestone", "[x] (2026-01-05 13:00Z) Milestone"),
        ("execplan", "", "Decision Log\n", "Decision Log\n- Changed `lib/money.js`, and ran `npm test`\n"),
        ("cursor", "", "pending", "in_progress"),
        ("bmad", "", "draft", "review"),
        ("bmad", "", "(AC2a)\n", "(AC2a)\n\n### Review Follow-ups (AI)\n- [ ] Rename it\n"),
        ("backlog", "", "To Do", "Done"),
        ("backlog", "", "Print them\n", "Print them\n\n## Implementation Notes\n1. Changed `lib/money.js`\n"),
        ("taskmaster", "#2", "src/cart.js", "src/cart.js <info added on Monday> Changed lib/money.js"),
    ],
)
def test_progress_is_no_amendment(project: Project, name: str, part: str, old: str, new: str) -> None:
    path, text = PLANS[name]
    project.write_all({path: text})
    approved(project, path + part)
    project.write_all({path: edited(text, old, new)})
    assert '"amendment"' not in json.dumps(project.json("status"))


@pytest.mark.parametrize(("box", "is_amendment"), [("[x]", False), ("[-]", False), ("[~]", False), ("[ ]", True)])
def test_an_optional_task_may_lose_its_star_to_a_mark(project: Project, box: str, is_amendment: bool) -> None:
    text = "- [ ] 1. Round in `src/cart.js`\n- [ ]* 2. Test it\n"
    project.write_all({"plan.md": text})
    approved(project, "plan.md")
    project.write_all({"plan.md": edited(text, "[ ]*", box)})
    assert ('"amendment"' in json.dumps(project.json("status"))) == is_amendment


def test_a_date_that_the_task_asks_for_is_part_of_it(project: Project) -> None:
    path, text = PLANS["conductor"]
    project.write_all({path: text + "- [ ] Task: Move the launch to 2026-01-05\n"})
    approved(project, path)
    project.write_all({path: text + "- [ ] Task: Move the launch to 2026-02-05\n"})
    assert '"amendment"' in json.dumps(project.json("status"))


@pytest.mark.parametrize("files", [{"plan.md": "# Cents\n\nRound the totals in `src/cart.js`.\n"}, KIRO])
def test_a_run_takes_prose_and_forgives_a_slip(project: Project, files: dict[str, str]) -> None:
    assert verified(project, files)["verdict"] == "unsound"
    approved(project, f"work/{next(iter(files))}")
