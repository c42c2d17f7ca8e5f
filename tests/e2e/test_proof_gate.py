"""What must hold on the final tree, and what the person is told about it."""

import json

import pytest

from runs import AS_AGENT, PLAN, approved, build, checkpoint, proven, refusal

TWO_STEPS = PLAN + "| S2 | Keep the export | src/** | C1 | `grep -q export src/app.txt` |\n"


def with_check(check):
    return PLAN.replace("`sh tests/check.sh` exits 0", check).replace("`sh tests/check.sh`", check)


@pytest.mark.parametrize("ending", [r"2>&1 \| tail -5", r"\|\| true", "; echo done"])
def test_a_check_cannot_hide_its_failure(each_project, ending):
    approved(each_project, plan=with_check(f"`sh tests/check.sh {ending}`"))
    each_project.run("validate", "--run", code=1)
    build(each_project)


def test_a_finished_steps_check_must_still_hold(project):
    approved(project, plan=TWO_STEPS)
    project.write("src/app.txt", "export old\n")
    project.run("validate", "--run", code=1)
    project.write("src/app.txt", "new\n")
    project.run("validate", "--run", code=1)
    assert "S2 (failing)" in refusal(project, "approve")["message"]


@pytest.mark.parametrize("is_seen_failing", [True, False])
def test_a_test_first_step_finishes_as_done(project, is_seen_failing):
    plan = PLAN.replace("| S1 |", "| S0 | Write a failing test | tests/** | C1 | `sh tests/check.sh` exits 1 |\n| S1 |")
    approved(project, plan=plan)
    if is_seen_failing:
        project.ok("validate", "--run", "--step", "S0")
    build(project)
    assert [step["status"] for step in project.json("show")["run"]["steps"]] == ["done", "done"]
    project.ok("approve")
    project.ok("done")


def test_a_planned_file_that_git_ignores_is_part_of_the_tree(project):
    project.write(".gitignore", "lib/\n")
    approved(project, plan=with_check("`sh src/lib/total.sh`").replace("src/**", "src/lib/total.sh"))
    project.write("src/lib/total.sh", "exit 0\n")
    assert "git ignores src/lib/total.sh" in project.ok("validate", "--run").stdout
    project.write("src/lib/total.sh", "exit 1\n")
    assert refusal(project, "approve")["code"] == "unproven"


def test_a_missing_file_and_a_run_with_no_change_are_said(project):
    approved(project, plan="# Types\n\n- [x] 1. Create the types in `src/types.js`\n")
    project.ok("evidence", "--all", "I looked it over")
    project.ok("approve")
    certificate = project.json("done")["certificate"]
    assert certificate["objective"].startswith("accepted with no change")
    assert "step 1 is finished, but src/types.js does not exist" in certificate["work"]["attention"]


def test_the_last_gate_reads_the_same_in_the_dialog_and_on_the_certificate(project):
    approved(project, plan=TWO_STEPS)
    project.ok("task", "skip", "S2", "--reason", "No time")
    project.write_all({"tests/more.sh": "true\ntrue\n", "NOTES.md": "Mine\n"})
    build(project)
    call = {"tool_name": "Bash", "cwd": str(project.root), "tool_input": {"command": "planrail approve"}}
    answer = project.ok("hook", "pre-tool", "--agent", "claude", stdin=call).json
    expected = """\
Changed (3 files, +4 -1):
  NOTES.md       +1     new, outside the plan
  src/app.txt    +1 -1
  tests/more.sh  +2     new
Checks:
  proven  `sh tests/check.sh` (C1, S1): failed before, passes now; the earlier tests still pass
Skipped:
  S2 Keep the export: No time
"""
    assert (
        f"Needs attention:\n  NOTES.md is not in the plan\n{expected}".rstrip()
        in answer["hookSpecificOutput"]["permissionDecisionReason"]
    )
    assert expected in project.ok("show").stdout
    project.ok("approve", env=AS_AGENT)
    assert expected.replace("outside the plan", "accepted by a person") in project.ok("done").stdout


def test_after_done_planrail_says_whether_the_tree_is_still_the_certified_one(project):
    proven(project)
    project.ok("approve")
    project.ok("done")
    project.commit()
    assert project.json("status")["run"]["tree_is_certified"] is True
    project.write("src/app.txt", "broken\n")
    assert checkpoint(project, "finalize")["verdict"] == "warn"
    assert project.json("validate", code=1)["ok"] is False
    for verb in (["status"], ["validate"], ["show", "certificate"]):
        assert "the tree has changed since" in project.run(*verb).stdout


def test_config_adds_to_the_harness(project):
    project.write("rules.cfg", "new\n")
    plan = with_check("`sh tests/check.sh`").replace("tests/**", "rules.cfg")
    approved(project, "--mode", "approve", plan=plan, config=json.dumps({"harness": ["*.cfg"]}))
    project.write("rules.cfg", "old\n")
    build(project)
    assert project.json("show")["run"]["work"]["checks"][0]["comparison"]["harness"] == ["rules.cfg"]
