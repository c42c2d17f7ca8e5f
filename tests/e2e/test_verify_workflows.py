"""The plans of other tools' workflows: what is found, what the steps are, and what counts as progress."""

from __future__ import annotations

import json
from typing import Any

import pytest

from plans import KIRO, SPEC, by_step, edited, found, verified
from support import Project

GSD = """\
---
wave: 1
files_modified: [src/cart.js]
must_haves:
  truths:
    - Totals: whole cents
---
<tasks>
<task type="auto">
  <name>Task 1: Round a List<T></name>
  <files>src/cart.js, src/tax.js (new)</files>
  <action>
1. Find it.
2. Round it.
  </action>
  <verify><automated>npm test</automated></verify>
</task>
<task type="checkpoint:human-verify">
  <what-built>A receipt</what-built>
</task>
</tasks>
"""

SUPERPOWERS = """\
# Cents

> Use superpowers:executing-plans for this.

### Task 1: Round

- [x] **Step 1: Write the test**
  ```js
test("rounds")
  ```
- [x] **Step 2: Pass it**

### Task 2: Describe

```markdown
```sh
total
```
### Task 9: Quoted
```

- [ ] **Step 1: Write it**
"""

CURSOR = """\
---
name: Cents
overview: Totals: whole cents
todos:
  - id: round
    content: Cart: round in src/cart.js
    status: completed
  - id: print
    content: Print it
    status: pending
---
## Step 1: Not a todo
"""

BMAD = """\
# Story 1.2: Cents

Status: draft

## Acceptance Criteria

1. Totals are rounded
2. Tax is rounded
3. Receipts add up

## Tasks / Subtasks

- [x] Task 1: Round (AC: #1-2)
  - [ ] 1.1 Round the tax (AC2a)

## Quality Gates

- [ ] Someone has looked
"""

BACKLOG = """\
---
id: TASK-7
title: Cents
status: To Do
created_date: '2026-01-05'
dependencies: []
---
## Acceptance Criteria
- [ ] #1 Totals are rounded

## Implementation Plan
1. Round them
2. Print them
"""

CONDUCTOR = "# Plan: Cents\n\n## Phase 1: Round\n- [x] Task: Round totals\n- [ ] Task: Print **receipts**\n"
EXECPLAN = "# Cents\n\n## Progress\n- [ ] Milestone 1: Round\n\n## Plan of Work\n- [ ] An aside\n\n## Decision Log\n"


def task(number: int | str, *after: int | str, **more: Any) -> dict[str, Any]:
    return {"id": number, "title": f"Do {number}", "status": "pending", "dependencies": after, "subtasks": [], **more}


SECOND = task("2", 1, subtasks=[task(1), task(2, 1)], details="Update src/cart.js", testStrategy="Run `npm test`.")
TASK_MASTER = json.dumps({"master": {"tasks": [task(1, status="done"), SECOND]}, "later": {"tasks": [task(5)]}})
TASKS_JSON = ".taskmaster/tasks/tasks.json"

PLANS = {
    "gsd": (".planning/phases/01-cents/01-01-PLAN.md", GSD),
    "superpowers": ("docs/superpowers/plans/2026-01-05-cents.md", SUPERPOWERS),
    "cursor": (".cursor/plans/cents_0a1b2c3d.plan.md", CURSOR),
    "bmad": ("_bmad-output/implementation-artifacts/1-2-cents.md", BMAD),
    "backlog": ("backlog/tasks/task-7 - Cents.md", BACKLOG),
    "conductor": ("conductor/tracks/cents_20260105/plan.md", CONDUCTOR),
    "execplan": (".agent/cents.md", EXECPLAN),
    "taskmaster": (TASKS_JSON, TASK_MASTER),
}


def approved(project: Project, path: str) -> None:
    project.json("start", "Cents", "--deliverable", "A change", "--done", "It is rounded", "--wrong", "It is not")
    project.json("plan", path)
    project.json("approve")


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("name", "done", "criteria", "uncovered"),
    [
        ("gsd", {"1": False, "2": False}, ["C1"], []),
        ("superpowers", {"1": True, "2": False}, [], []),
        ("cursor", {"round": True, "print": False}, [], []),
        ("bmad", {"1": True, "1.1": False}, ["AC1", "AC2", "AC3"], ["AC3"]),
        ("backlog", {"1": False, "2": False}, ["AC1"], []),
        ("conductor", {"S1": True, "S2": False}, [], []),
        ("execplan", {"1": False}, [], []),
        ("taskmaster", {"1": True, "2": False, "2.1": False, "2.2": False}, [], []),
    ],
)
def test_a_search_finds_each_format(
    project: Project, line_end: str, name: str, done: Any, criteria: Any, uncovered: Any
) -> None:
    path, text = PLANS[name]
    project.write_all({path: text.replace("\n", line_end).encode()})
    (report,) = project.json("verify")["plans"]
    assert (report["format"], by_step(report, "done")) == (name, done)
    assert [criterion["id"] for criterion in report["criteria"]] == criteria
    assert found(report) == [("warning", "uncovered-criterion", subject) for subject in uncovered]


def test_a_story_may_cite_criteria_by_their_labels(project: Project) -> None:
    criteria = "## Acceptance Criteria\n1. **2.1.1:** It rounds\n2. **2.1.2:** It prints\n"
    report = verified(project, f"# Story 2.1\n{criteria}## Tasks / Subtasks\n- [ ] Task 1: Both (AC: 2.1.1, 2.1.2)\n")
    assert (by_step(report, "serves"), found(report)) == ({"1": ["AC1", "AC2"]}, [])


def test_a_gsd_task_has_its_own_files_and_check(project: Project) -> None:
    report = verified(project, GSD)
    assert by_step(report, "files") == {"1": ["src/cart.js", "src/tax.js"], "2": []}
    assert [check["command"] for check in by_step(report, "checks")["1"]] == ["npm test"]


@pytest.mark.parametrize(
    ("part", "after"),
    [("2", {"2": [], "2.1": [], "2.2": ["2.1"]}), ("later", {"5": []}), ("master/1", {"1": []})],
)
def test_one_task_of_a_task_master_file(project: Project, part: str, after: Any) -> None:
    project.write_all({TASKS_JSON: TASK_MASTER})
    assert by_step(project.json("verify", f"{TASKS_JSON}#{part}")["plans"][0], "after") == after
    assert "`9`" in project.json("verify", f"{TASKS_JSON}#9", code=2)["error"]["message"]


@pytest.mark.parametrize(
    ("name", "part", "old", "new"),
    [
        ("conductor", "", "[ ] Task: Print **receipts**", "[x] Task: Print **receipts** *(4be71c9)* - 2026-01-05"),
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


@pytest.mark.parametrize(("box", "is_amendment"), [("[x]", False), ("[ ]", True)])
def test_an_optional_task_may_lose_its_star_to_a_tick(project: Project, box: str, is_amendment: bool) -> None:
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


@pytest.mark.parametrize(
    ("work", "titles"),
    [
        ("## Approach\n### 1. Round\n### 2. Print\n## Implementation Order\n1. B\n2. A", ["Round", "Print"]),
        ("## Files to Create\n### 1. Tax\n## Files to Modify\n### 2. Cart", ["Tax", "Cart"]),
        ("## Changes\n### `a.js`\n### `b.js`\n## Implementation Order\n1. B\n2. A", ["`a.js`", "`b.js`"]),
        ("## 1. Round\n## 2. Print", ["Round", "Print"]),
        ("## Fix\nRound once.", ["Fix"]),
    ],
)
def test_the_steps_of_a_plan_mode_plan(project: Project, work: str, titles: list[str]) -> None:
    report = verified(project, f"# Plan: Cents\n## Context\nTotals drift.\n{work}\n## Verification\n1. Look\n")
    assert list(by_step(report, "title").values()) == titles


@pytest.mark.parametrize("files", [{"plan.md": "# Cents\n\nRound the totals in `src/cart.js`.\n"}, KIRO])
def test_a_run_takes_prose_and_forgives_a_slip(project: Project, files: dict[str, str]) -> None:
    assert verified(project, files)["verdict"] == "unsound"
    approved(project, f"work/{next(iter(files))}")


def test_guides_designs_and_specs_without_tasks_fail_nothing(project: Project) -> None:
    notes = dict.fromkeys(["docs/plans/setup.md", "docs/plans/cents-design.md"], "## Steps\n1. Open it\n")
    project.write_all({**notes, "specs/001-cart/spec.md": SPEC})
    for paths in ([], ["specs/001-cart/spec.md"]):
        report = project.json("verify", *paths)
        assert (report["plans"], [skipped["path"] for skipped in report["skipped"]]) == ([], ["specs/001-cart"])


def test_what_is_no_plan_is_explained(project: Project) -> None:
    issue = '{"id": "shop-1", "issue_type": "task"}\n'
    project.write_all({".beads/issues.jsonl": issue * 2, "openspec/changes/archive/a/tasks.md": "- [x] 1.1 A"})
    assert "Beads" in project.json("verify", ".beads/issues.jsonl", code=2)["error"]["message"]
    assert "openspec/changes/archive" in project.json("verify", code=2)["error"]["help"]


def test_a_file_that_parallel_steps_share_is_reported_once(project: Project) -> None:
    report = verified(project, "".join(f"- [ ] T00{number} [P] Test in tests/cart.js\n" for number in (1, 2, 3)))
    assert found(report) == [("warning", "parallel-conflict", "T002")]


def test_a_file_that_moved_after_the_work_is_not_missing(project: Project) -> None:
    plan = "- [ ] T001 Create src/tax.js\n- [ ] T002 Update totals in src/old.js\n"
    assert found(verified(project, plan, "--repo")) == [("warning", "no-such-file", "src/old.js")]
    project.write_all({"src/tax.js": ""})
    assert found(verified(project, plan, "--repo")) == []
