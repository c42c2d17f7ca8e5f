"""Goal files and JSON plans, which can say everything that the rules ask for."""

from __future__ import annotations

import csv
import json
import re
from pathlib import Path
from typing import Any

import pytest

from plans import GOAL, by_step, edited, found, verified
from support import REPOSITORY, Project

LEDGER = "\n## Iterations\n### Iteration 1 (2026-01-01) by plan\nplan revision: 1\nverify-plan: sound\n"


def test_a_sound_goal_has_no_findings_and_nothing_is_written(project: Project) -> None:
    project.write("work/plan.md", GOAL)
    before = project.snapshot()
    report = verified(project, GOAL)
    assert (report["format"], report["verdict"], report["findings"], report["unchecked"]) == ("goal", "sound", [], [])
    assert by_step(report, "after") == {"S1": [], "S2": ["S1"]}
    assert project.snapshot() == before


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("| C2 | `grep", "| C1 | `grep", [("error", "uncovered-criterion", "C2")]),
        ("| C1 | `npm", "| C1-C4 | `npm", [("error", "unknown-criterion", "C3"), ("error", "unknown-criterion", "C4")]),
        ("| C1 | `npm", "| c1 and C2 | `npm", []),
        ("| C1 | `npm", "| - | `npm", [("error", "uncovered-criterion", "C1"), ("error", "step-serves-nothing", "S1")]),
        ("| S2 |", "| S1 |", [("error", "duplicate-id", "S1")]),
        ("`npm test` exits 0", "TBD", [("error", "missing-check", "S1")]),
        ("`npm test` exits 0", "`npm test | tail -1` prints ok", []),
        ("src/cart.js", "", [("warning", "missing-files", "S1")]),
        ("src/cart.js", "none", []),
        ("src/cart.js", "../cart.js", [("warning", "outside-repository", "S1")]),
        ("src/cart.js", "src/a.js, `tests/fixtures/*.json`", [("error", "writes-non-goal", "S1")]),
        ("src/cart.js", "./tests/../tests/fixtures/a.json", [("error", "writes-non-goal", "S1")]),
        ("src/cart.js", "tests\\fixtures\\a.json", [("error", "writes-non-goal", "S1")]),
        ("src/cart.js", "tests/fixtures-old/a.json", []),
        ("src/cart.js", "{src,tests}/**", [("note", "partial-overlap", "S1")]),
        ("src/cart.js", "api/.env.local", [("error", "writes-blocked-path", "S1")]),
        ("src/cart.js", ".env.example, src/**", []),
        ("exits 0 | |", "exits 0 | S9 |", [("error", "unknown-dependency", "S9")]),
        ("exits 0 | |", "exits 0 | S2 |", [("error", "dependency-cycle", "S1")]),
        ("order: S1", "S1", [("warning", "missing-order-note", "S1")]),
        ("iterations: 5", "iterations: 1", [("note", "too-few-iterations", "iterations")]),
    ],
)
def test_one_fault_gives_one_finding(project: Project, old: str, new: str, expected: Any) -> None:
    assert found(verified(project, edited(GOAL, old, new))) == expected


def test_a_stray_pipe_is_named(project: Project) -> None:
    assert ("error", "malformed-table", "table") in found(verified(project, edited(GOAL, "Round once", "Round | once")))


def test_every_sample_goal_gets_its_verdict(project: Project) -> None:
    samples = REPOSITORY / "tests/samples/goal"
    rows = csv.DictReader((samples / "expected.tsv").read_text().splitlines(), delimiter="\t")
    verdicts = {Path(plan["path"]).name: plan["verdict"] for plan in project.json("verify", samples, code=1)["plans"]}
    assert verdicts == {row["file"]: row["verdict"] for row in rows}


@pytest.mark.parametrize(
    ("goal", "code"),
    [
        (edited(GOAL, "active", "Draft"), "inactive-goal"),
        (re.sub(r"\| C\d \| The.*\n", "", GOAL), "no-criteria"),
        (edited(GOAL, "iterations_used: 0", "iterations_used: 5"), "iterations-exhausted"),
        (edited(GOAL, "tokens: null", "tokens: 50_000\ntokens_used: 50000"), "tokens-exhausted"),
        (edited(GOAL, "tokens: null", "tokens: 9"), "tokens-unmeasured"),
        (edited(GOAL, "## Plan\n", "## Plan\nrevision: 2\n") + LEDGER, "ledger-mismatch"),
        (edited(GOAL, "## Plan\n", "## Plan\nverify-plan: unsound\n") + LEDGER, "ledger-mismatch"),
    ],
)
def test_a_goals_state_can_refuse_any_plan(project: Project, goal: str, code: str) -> None:
    report = verified(project, goal)
    assert (report["verdict"], [finding["code"] for finding in report["findings"]]) == ("refused", [code])


def test_a_files_own_verdict_is_not_trusted(project: Project) -> None:
    claiming = edited(GOAL, "## Plan\n", "## Plan\nrevision: 1\nverify-plan: sound\n") + LEDGER
    assert verified(project, edited(claiming, "| C2 | `grep", "| C1 | `grep"))["verdict"] == "unsound"


def test_a_sound_plan_in_the_last_iteration_may_still_run(project: Project) -> None:
    assert verified(project, edited(GOAL, "iterations_used: 0", "iterations_used: 5") + LEDGER)["verdict"] == "sound"


def test_an_overlap_comes_with_a_path_that_both_match(project: Project) -> None:
    (finding,) = verified(project, edited(GOAL, "src/cart.js", "**/*.json"))["findings"]
    assert finding["message"].endswith("overlaps the non-goal `tests/fixtures/`: both match `tests/fixtures/x.json`")


def test_steps_that_share_a_file_clash_only_if_marked_parallel_and_unordered(project: Project) -> None:
    shared = edited(GOAL, "| docs/money.md | C2", "| src/*.js | C2")
    parallel = shared.replace("| S1 | Round", "| S1 [P] | Round").replace("| S2 |", "| S2 [P] |")
    assert found(verified(project, edited(shared, "prints 1 | S1", "prints 1 |"))) == []
    assert found(verified(project, parallel)) == []
    clashing = edited(parallel, "prints 1 | S1", "prints 1 |")
    assert found(verified(project, clashing)) == [("error", "parallel-conflict", "S2")]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("status: active", "status: open", "line 3: `status` is"),
        ("iterations: 5", "iterations: many", "line 5: `budget.iterations` is"),
        ("iterations_used: 0\n---", "iterations_used: 0\n", "never ends it"),
        ("slug: totals", "slug: [totals", "not valid YAML"),
        ("slug: totals", "slug totals", "not valid YAML"),
    ],
)
def test_bad_front_matter_is_named(project: Project, old: str, new: str, cause: str) -> None:
    project.write("goal.md", edited(GOAL, old, new))
    assert cause in project.json("verify", "goal.md", code=2)["error"]["message"]


def task(name: str, **fields: Any) -> dict[str, Any]:
    check = {"id": "unit", "command": "pytest", "args": ["-k", "a b"], "role": "probe"}
    return {"id": name, "deps": [], "resources": ["src/**"], "criteria": ["It works"], "checks": [check], **fields}


def as_json(project: Project, plan: Any) -> Any:
    return verified(project, {"plan.json": json.dumps(plan, indent=2)})


@pytest.mark.parametrize(
    ("plan", "expected"),
    [
        ({"tasks": [task("a"), task("b")]}, []),
        ({"tasks": [task("a", checks=[], noProbe="Only a reader can tell")]}, []),
        ({"tasks": [task("a", checks=[{"command": "make", "role": "guard"}])]}, [("missing-probe", "a")]),
        ({"tasks": [task("a", kind="research", checks=[{"id": "x", "command": "make"}])]}, [("invalid-check", "x")]),
        (
            {"tasks": [task("a", checks=[{"id": "scope", "command": "x", "role": "probe"}])]},
            [("invalid-check", "scope")],
        ),
        ({"tasks": [task("a", checks=task("a")["checks"] * 2)]}, [("duplicate-id", "unit")]),
        ({"tasks": [task("a"), task("a")]}, [("duplicate-id", "a")]),
        ({"tasks": [task("a", criteria=list("wxyz"))]}, [("oversized-task", "a")]),
        ({"tasks": [task("a", criteria=list("wxyz"))], "singleChunk": "One migration"}, []),
        ({"tasks": [task("a")], "criteria": list("xyz")}, [("oversized-task", "a")]),
        ({"tasks": [task("a", criteria=list("wxyz")), task("b")]}, []),
        ({"tasks": [task("a", parallel=True), task("b", parallel=True)]}, [("parallel-conflict", "b")]),
        ({"criteria": ["It works"], "steps": [{"files": ["src"], "serves": ["C1"], "check": "make"}]}, []),
        ({}, [("no-steps", "steps")]),
    ],
)
def test_json_plans(project: Project, plan: Any, expected: Any) -> None:
    assert found(as_json(project, plan)) == [("error", *finding) for finding in expected]


def test_a_json_finding_points_at_its_value(project: Project) -> None:
    tasks = [task("migrate", deps=["deploy"]), task("deploy", deps=["migrate", "migrat"])]
    cycle, unknown = as_json(project, {"tasks": tasks})["findings"]
    assert cycle["message"] == "steps wait for each other: migrate → deploy → migrate"
    place = unknown["location"]
    assert unknown["source_line"][place["column"] - 1 : place["end_column"] - 1] == "migrat"
    assert unknown["help"] == "a step named migrate exists"


@pytest.mark.parametrize(
    ("text", "code", "cause"),
    [
        ('{"steps": [', "malformed-json", "line 1"),
        ('{"steps": [{"fiels": []}]}', "invalid-input", "fiels"),
        ('{"steps": [{"checks": [{"role": "watch"}]}]}', "invalid-input", "steps[0].checks[0]"),
        ("[]", "invalid-input", "an object"),
    ],
)
def test_bad_json_is_named(project: Project, text: str, code: str, cause: str) -> None:
    project.write("plan.json", text)
    error = project.json("verify", "plan.json", code=2)["error"]
    assert error["code"] == code
    assert cause in error["message"]
