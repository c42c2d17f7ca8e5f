"""Steps, checks and probes."""

import json
import os
import time

import pytest

from runs import PLAN, PLAN_PATH, TRACK, approved, build, judge_write, refusal, standing, started
from support import REPOSITORY

GRAPH = """\
# Goal: Rename old
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | The tests pass | `sh tests/check.sh` |
## Plan
| step | change | files | serves | check | after | role |
|------|--------|-------|--------|-------|-------|------|
| S1 | Rename it | src/** | C1 | `sh tests/check.sh` | | probe |
| S2 | Note it | docs/** | C1 | `test -f docs/a.md` | S1 | |
"""

KIRO = {
    "specs/search/requirements.md": (
        "# Requirements\n### Requirement 1\n#### Acceptance Criteria\n"
        "1. WHEN a word is typed THEN matches SHALL show\n2. WHEN nothing matches THEN it SHALL say so\n"
    ),
    "specs/search/tasks.md": (
        "# Implementation Plan\n- [ ] 1. Search\n- [ ] 1.1 Match words\n  - _Requirements: 1.1_\n"
        "- [ ] 1.2 Say when empty\n  - _Requirements: 1.2_\n- [ ]* 1.3 Polish\n- [ ] 2. Checkpoint\n"
    ),
}


def statuses(project):
    return {step["id"]: step["status"] for step in project.json("show")["run"]["steps"]}


def with_check(check):
    return PLAN.replace("`sh tests/check.sh` exits 0", check).replace("`sh tests/check.sh`", check)


def test_a_step_waits_for_its_dependencies_and_its_check(project):
    approved(project, plan=GRAPH)
    assert refusal(project, "task", "start", "S2")["code"] == "step-waits"
    assert refusal(project, "task", "done", "S1")["code"] == "unproven"
    assert "S1" in refusal(project, "task", "start", "s1", code=2)["help"]
    project.write("docs/a.md", "note\n")
    project.json("validate", "--run", code=1)
    assert statuses(project) == {"S1": "pending", "S2": "pending"}
    project.ok("task", "start", "S1")
    build(project)
    assert statuses(project) == {"S1": "done", "S2": "done"}


def test_a_probe_is_seen_failing_with_the_earlier_code(project):
    approved(project, plan=GRAPH)
    project.write("docs/a.md", "note\n")
    build(project)
    assert statuses(project)["S1"] == "done"


def test_a_probe_that_never_failed_needs_a_waiver(project):
    approved(project, plan=GRAPH.replace("sh tests/check.sh", "test -s src/app.txt"))
    assert project.json("next")["action"] == "validate"
    project.write("docs/a.md", "note\n")
    build(project)
    assert statuses(project)["S1"] == "unconfirmed"
    for verb in (["task", "done", "S1"], ["approve"], ["done"]):
        assert refusal(project, *verb)["code"] == "probe-not-seen-failing"
    project.ok("approve", "--waive-probes")
    assert "waived by a person: S1" in project.ok("done").stdout


def test_a_skipped_step_goes_on_the_certificate(project):
    approved(project, plan=GRAPH)
    project.json("validate", "--run", code=1)
    project.ok("task", "skip", "S2", "--reason", "No docs yet")
    build(project)
    project.ok("approve")
    assert "step S2 was skipped: No docs yet" in project.ok("done").stdout


def test_a_stop_on_one_step_leaves_the_others_free(project):
    approved(project, plan=GRAPH.replace("| S1 | |", "| | |"))
    project.ok("task", "block", "S1", "Which name?")
    assert refusal(project, "task", "start", "S1")["code"] == "stopped"
    assert project.json("next")["step"] == "S2"


def test_evidence_never_stands_in_for_a_command(project):
    approved(project)
    project.ok("evidence", "--for", "C1", "--step", "S1", "--command", "sh tests/check.sh", "It passed, honest")
    assert refusal(project, "criteria", "satisfy", "C1")["code"] == "unproven"
    assert refusal(project, "done")["code"] == "unproven"
    assert statuses(project) == {"S1": "pending"}


@pytest.mark.parametrize(
    ("check", "outcome"),
    [
        ("`exit 3` exits 3", "met"),
        ("`true` exits 1", "unmet"),
        ("`echo 0; false` prints 0", "unmet"),
        ("`grep -c absent src/app.txt` prints 0", "met"),
        ("`echo 10` prints 0", "unmet"),
        ("`echo ok >&2` prints ok", "met"),
        (r"`printf '\033[32m5\033[0m passed'` prints 5 passed", "met"),
        (r"`printf '\033[1;31m2\033[0m'` prints 1", "unmet"),
        (r"`printf '\033]8;;ok\007failed\033]8;;\033\134'` prints ok", "unmet"),
        (r"`printf '\033]8;;a\033\134ok\033]8;;\007'` prints ok", "met"),
        ("`no-such-program`", "error"),
        ("`no-such-program found` prints found", "error"),
        ("`if then`", "error"),
        ("`date +%N >> src/log`", "error"),
    ],
)
def test_what_a_check_shows(project, check, outcome):
    approved(project, plan=with_check(check))
    report = project.json("validate", "--run", code=0 if outcome == "met" else 1)
    assert [proof["outcome"] for proof in report["proofs"]] == [outcome]


def test_colours_are_not_stored_and_hide_no_secret(project):
    approved(project, plan=with_check(r"`printf '\033[1mpass''word\033[0m=\033[32mhunter2!x9\033[0m'`"))
    [proof] = project.json("validate", "--run")["proofs"]
    assert proof["output"] == "password=[REDACTED]"


def test_a_check_that_changes_the_tree_runs_once_more(project):
    approved(project, plan=with_check("`echo x >> $TMPDIR/runs; touch src/made`"))
    assert project.json("validate", "--run")["changed_paths"] == ["src/made"]
    assert (project.temp / "runs").read_text() == "x\n" * 3, "twice here, and once with the earlier code"
    assert standing(project) == ("review", "review")


def test_an_earlier_check_is_run_again_on_the_tree_that_a_later_one_left(project):
    approved(
        project,
        plan=PLAN.replace(
            "| `sh tests/check.sh` |", "| `sh tests/check.sh` |\n| C2 | Made | `touch src/made` |"
        ).replace("| C1 | `sh", "| C1, C2 | `sh"),
    )
    build(project)
    assert standing(project) == ("review", "review")


def test_the_time_limit_ends_the_whole_process_group(each_project):
    project = each_project
    approved(project, plan=with_check("`sleep 600 & echo $! > $TMPDIR/pid; echo begun; wait`"))
    result = project.run("validate", "--run", "--timeout", "2", code=1)
    assert "time limit" in result.stdout
    assert "> begun" in result.stdout
    state = f"/proc/{(project.temp / 'pid').read_text().strip()}/stat"
    for _ in range(100):
        if not os.path.exists(state) or project.execute("cat", state).stdout.split()[2:3] in (["Z"], []):
            return
        time.sleep(0.1)
    pytest.fail("the check's child is still running")


def test_logs_are_bounded(each_project):
    project = each_project
    approved(project, plan=with_check("`seq 1 900000` prints 900000"))
    project.ok("validate", "--run")
    log = project.ok("show", "log").stdout
    assert "    1\n" in log
    assert "    900000\n" in log
    assert sum(len(content or b"") for content in project.snapshot().values()) < 150_000


def test_a_plan_can_be_built_a_piece_at_a_time(project):
    started(project, config="guard:\n  blocked: [migrations]\n")
    project.ok("criteria", "add", "The tests pass", "--check", "sh tests/check.sh")
    assert refusal(project, "task", "add", "Rename", "--serves", "C9")["code"] == "unsound-plan"
    assert refusal(project, "task", "add", "Rename", "--files", "migrations/2.sql")["code"] == "unsound-plan"
    project.ok("task", "add", "Rename", "--files", "src/**", "--serves", "C1", "--check", "sh tests/check.sh")
    project.ok("approve", "the rename")
    assert judge_write(project, "README.md")["verdict"] == "block"
    build(project)
    project.ok("approve")
    project.ok("done")


def test_additions_outlive_a_new_reading_of_the_file(project):
    approved(project)
    project.ok("criteria", "add", "It is documented")
    project.write(PLAN_PATH, PLAN.replace("Rename it", "Rename it well"))
    project.ok("amend")
    project.ok("approve")
    assert [criterion["id"] for criterion in project.json("show")["run"]["criteria"]] == ["C1", "C2"]


def test_a_kiro_plan_with_no_files_and_no_commands(each_project):
    project = each_project
    project.write_all(KIRO)
    started(project, config="checks: [sh tests/check.sh]\n")
    assert project.json("plan", "specs/search")["run"]["unscoped"] is True
    project.ok("approve")
    assert judge_write(project, "anything.txt")["verdict"] == "allow"
    assert judge_write(project, ".env")["verdict"] == "block"
    build(project)

    tasks = "specs/search/tasks.md"
    project.write(tasks, KIRO[tasks].replace("[ ] 2.", "[x] 2.").replace("[ ] 1.1", "[x] 1.1"))
    assert refusal(project, "done")["code"] == "needs-evidence"
    project.ok("evidence", "--for", "1.1,1.2", "Typed a word, then nonsense")
    assert statuses(project) == {"1": "done", "1.1": "done", "1.2": "done", "1.3": "pending", "2": "done"}
    project.ok("approve")

    project.write(tasks, KIRO[tasks].replace("Match words", "Match letters"))
    assert refusal(project, "done")["code"] == "amendment-pending"
    project.write(tasks, KIRO[tasks].replace("[ ]", "[x]"))
    evidence = project.json("done")["certificate"]["validation_evidence"]
    assert [item["status"] for item in evidence] == ["attested", "attested", "proven"]


def test_evidence_for_a_criterion_does_not_finish_an_optional_task_that_nobody_took_up(project):
    tasks = "".join(f"- [ ]{mark} {n}. Task\n  - _Requirements: 1.1, 1.2_\n" for n, mark in enumerate(["", "*", ""], 1))
    waves = '```json\n{"waves": [{"tasks": ["1", "2"]}, {"tasks": ["3"]}]}\n```\n'
    project.write_all({**KIRO, "specs/search/tasks.md": f"{tasks}\n{waves}"})
    started(project)
    for command in ("plan specs/search", "approve", "evidence --all Tried", "approve", "done"):
        project.ok(*command.split())
    assert statuses(project) == {"1": "done", "2": "pending", "3": "done"}
    assert project.json("backlog")["open"] == 1


def test_what_lies_below_an_optional_step_is_optional_at_any_depth(project):
    steps = [
        {"id": "A", "checks": ["sh tests/check.sh"]},
        {"id": "B", "optional": True, "no_probe": "a group"},
        {"id": "B1", "parent": "B", "checks": ["false"]},
        {"id": "B2", "parent": "B1", "no_probe": "it is wording"},
    ]
    steps = [{**step, "files": ["src/**"], "serves": ["C1"]} for step in steps]
    started(project)
    project.ok("plan", "-", stdin={"criteria": [{"id": "C1", "text": "It reads well"}], "steps": steps})
    project.ok("approve")
    build(project)
    for command in ("evidence --all Read", "approve", "done"):
        project.ok(*command.split())
    assert statuses(project) == {"A": "done", "B": "pending", "B1": "pending", "B2": "pending"}


def test_a_new_task_does_not_inherit_a_claim_along_with_an_id(project):
    started(project)
    project.ok("plan", "-", stdin="# Rename\n- [ ] Read it\n- [ ] Rename it\n- [ ] Tidy up\n")
    for command in ("approve", "task done S1 S2", "task skip S3 --reason Clean"):
        project.ok(*command.split())
    project.ok("plan", "-", stdin="# Rename\n- [ ] Read it\n- [ ] Back it up\n- [ ] Rename it\n- [ ] Tidy up\n")
    project.ok("approve")
    assert statuses(project) == {"S1": "done", "S2": "pending", "S3": "pending", "S4": "pending"}


def test_with_no_criteria_the_tracks_done_is_the_one(project):
    started(project)
    project.ok("plan", "-", stdin="# Rename\n- [ ] Rename it\n- [ ] Tidy up\n")
    project.ok("approve")
    run = project.json("show")["run"]
    assert [criterion["text"] for criterion in run["criteria"]] == ["Tests pass"]
    project.ok("evidence", "--all", "Ran them")
    assert refusal(project, "done")["code"] == "steps-open"
    project.ok("task", "done", *[step["id"] for step in run["steps"]])
    project.ok("approve")
    assert "only claimed" in project.ok("done").stdout


def test_resume_stays_short_however_large_the_run(project):
    steps = [
        {
            "id": f"S{n}",
            "title": "x\ny " * 200,
            "files": [f"src/{n}"],
            "serves": [f"C{n}"],
            "checks": [{"command": "true"}],
            "no_probe": "none fits",
        }
        for n in range(300)
    ]
    criteria = [{"id": f"C{n}", "text": "a\nb"} for n in range(300)]
    project.ok("start", "line\n" * 500, *TRACK)
    project.ok("plan", "-", stdin=json.dumps({"criteria": criteria, "steps": steps}))
    project.ok("approve")
    project.write_all({f"stray/{n}": "x" for n in range(20)})
    for _ in range(5):
        project.ok("progress", "one\ntwo")
        project.ok("block", "three\nfour")
    assert len(project.ok("resume").stdout.splitlines()) < 60


@pytest.mark.parametrize("name", ["sound", "sound-single-step", "sound-last-iteration", "sound-pipe-in-check"])
def test_each_sound_goal_file_reaches_done(project, name):
    stand_in = project.temp / "pytest"
    stand_in.write_text(
        "#!/bin/sh\ngrep -q round shop/cart.py && echo '12 passed in 0.1s' || { echo '1 failed'; exit 1; }\n"
    )
    stand_in.chmod(0o755)
    project.env["PATH"] = f"{project.temp}:{project.env['PATH']}"
    project.write("goal.md", (REPOSITORY / "tests/samples/goal" / f"{name}.md").read_bytes())
    project.write_all({"shop/cart.py": "total\n", "tests/cart/fixtures/totals.json": "{}\n"})
    started(project)
    project.ok("plan", "goal.md")
    project.ok("approve")
    project.json("validate", "--run", code=1)

    project.write("shop/cart.py", "round(total)\n")
    if name != "sound-single-step":
        project.write("docs/money.md", "Half-even.\n")
        project.ok("evidence", "--for", "C3", "It names half-even rounding")
    project.ok("validate", "--run")
    project.ok("approve")
    project.ok("done")
    assert set(statuses(project).values()) == {"done"}
