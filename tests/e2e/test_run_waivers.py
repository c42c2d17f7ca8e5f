"""The project's own checks, and a person's waiver of one."""

import json

from runs import AS_AGENT, approved, planned, refusal, standing

BROKEN = "checks: [no-such-linter src]\n"


def built(project):
    approved(project, config=BROKEN)
    project.write("src/app.txt", "new\n")
    return project.run("validate", "--run")


def test_the_projects_checks_hold_beside_the_plans(project):
    result = built(project)
    assert result.code == 1
    assert "planrail approve --waive 'no-such-linter src'" in result.stdout
    assert refusal(project, "approve")["code"] == "unproven"
    assert refusal(project, "done")["code"] == "unproven"


def test_a_waiver_by_name_is_one_decision_and_is_on_the_certificate(each_project):
    project = each_project
    built(project)
    assert refusal(project, "approve", "--waive", "no-such-linter src", env=AS_AGENT)["code"] == "needs-person"
    assert "no-such-linter src" in refusal(project, "approve", "--waive", "no-such-linter", code=2)["help"]
    project.ok("approve", "--waive", "no-such-linter src")
    certificate = project.json("done")["certificate"]
    assert certificate["waived"] == ["no-such-linter src"]
    assert not certificate["objective"].startswith("satisfied")
    assert [it["status"] for it in certificate["validation_evidence"]] == ["proven", "waived"]
    assert "`no-such-linter src` was waived by a person (command line)" in certificate["residual_risk"]


def test_a_waiver_leaves_the_other_checks_standing(project):
    planned(project, config=BROKEN)
    project.ok("approve", "--waive", "no-such-linter src")
    assert standing(project) == ("build", None)
    report = project.json("validate", "--run", code=1)
    assert [proof["command"] for proof in report["proofs"]] == ["sh tests/check.sh"]
    assert refusal(project, "done")["code"] == "unproven"


def test_a_criterions_id_names_its_check(project):
    approved(project)
    project.ok("approve", "--waive", "C1")
    shown = project.json("show")["run"]
    assert shown["waived"] == ["sh tests/check.sh"]
    assert [step["basis"] for step in shown["steps"]] == ["check_waived"]


def test_the_agents_dialog_names_the_waiver_and_the_gate_that_it_opens(project):
    built(project)
    call = {"tool_name": "Bash", "tool_input": {"command": "planrail approve --waive 'no-such-linter src'"}}
    payload = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": str(project.root), **call}
    answer = json.loads(project.run("hook", "pre-tool", "--agent", "claude", stdin=payload).stdout)
    question = answer["hookSpecificOutput"]["permissionDecisionReason"]
    assert "without `no-such-linter src` passing, and approve the finished work" in question
    project.ok("approve", "--waive", "no-such-linter src", env=AS_AGENT)
    project.ok("done")
