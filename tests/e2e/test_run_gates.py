"""Modes, gates, amendments and stops."""

import pytest

from runs import (
    AS_AGENT,
    PLAN,
    PLAN_PATH,
    approved,
    build,
    checkpoint,
    judge_write,
    planned,
    proven,
    refusal,
    standing,
    started,
)

WIDER = PLAN.replace("src/**,", "docs/**, src/**,")
REWORDED = PLAN.replace("Rename it", "Rename it everywhere")


def test_auto_passes_both_gates_and_says_so(project):
    planned(project, "--mode", "auto")
    assert standing(project) == ("build", None)
    build(project)
    assert project.json("next")["action"] == "review"
    assert "the plan passed its gate automatically" in project.ok("done").stdout


def test_auto_still_asks_before_widening(project):
    planned(project, "--mode", "auto")
    project.write(PLAN_PATH, REWORDED)
    project.ok("amend")
    assert standing(project) == ("build", None)
    for plan in (WIDER, PLAN.replace("`migrations/`", "Nothing"), PLAN.replace("`sh tests/check.sh` |", "`true` |")):
        project.write(PLAN_PATH, plan)
        assert any(change["widens"] for change in project.json("amend")["changes"])
        assert standing(project) == ("build", "amendment")


def test_auto_asks_before_a_step_moves_below_an_optional_one(project):
    step = {"files": ["src/**"], "serves": ["C1"], "checks": ["true"]}
    steps = [{**step, "id": "A"}, {**step, "id": "B", "optional": True}]
    plan = {"criteria": [{"id": "C1", "text": "It passes", "check": "false"}], "steps": steps}
    started(project, "--mode", "auto")
    project.ok("plan", "-", stdin=plan)
    assert standing(project) == ("build", None)
    steps[0]["parent"] = "B"
    project.ok("plan", "-", stdin=plan)
    assert standing(project) == ("build", "amendment")


def test_config_turns_gates_off(project):
    planned(project, config="approvals: {plan: false, review: false}\n")
    build(project)
    project.ok("done")


def test_plan_only_builds_nothing_until_run(project):
    approved(project, "--mode", "plan-only")
    assert standing(project) == ("plan", None)
    assert "plan-only" in judge_write(project, "src/app.txt")["reason"]
    assert refusal(project, "validate", "--run")["code"] == "plan-only"
    project.write("meanwhile.txt", "other work\n")
    project.ok("run")
    build(project)
    project.ok("approve")
    project.ok("done")


def test_run_does_not_stand_in_for_approval(project):
    planned(project, "--mode", "plan-only")
    project.ok("run")
    assert standing(project) == ("plan", "plan")


@pytest.mark.parametrize(("flags", "words"), [(["--path", "src"], "review src"), (["--diff", "HEAD~1"], "+old")])
def test_review_only(project, flags, words):
    started(project, "--mode", "review-only", *flags)
    assert standing(project) == ("review", None)
    assert words in project.ok("brief").stdout
    assert judge_write(project, "src/app.txt")["verdict"] == "block"
    assert refusal(project, "plan", "x.md")["code"] == "review-only"
    assert refusal(project, "done")["code"] == "not-reviewed"
    project.ok("review", "--file", "-", stdin=[{"severity": "high", "problem": "It is old"}])
    assert "1. high: It is old" in project.ok("done").stdout


def test_review_only_checks_its_target(project):
    assert refusal(project, "start", "x", "--mode", "review-only", "--path", "nowhere", code=2)["code"] == "not-found"
    assert "nothing" in refusal(project, "start", "x", "--mode", "review-only", "--diff", "nothing", code=2)["message"]


def test_each_file_asks_once_a_file(project):
    approved(project, config="approvals:\n  each_file: true\n")
    assert judge_write(project, "src/app.txt")["approvable"] is True
    project.ok("accept", "src/app.txt")
    assert judge_write(project, "src/app.txt")["verdict"] == "allow"
    assert judge_write(project, "src/other.txt")["verdict"] == "block"


@pytest.mark.parametrize(
    "verb", [["approve"], ["abort"], ["pause"], ["limit", "--tokens", "9"], ["reject", "no", "--kill"], ["accept", "x"]]
)
def test_an_agent_cannot_decide_for_the_person(project, verb):
    planned(project)
    assert refusal(project, *verb, env=AS_AGENT)["code"] == "needs-person"


def test_revise_goes_back_to_the_planner_and_kill_ends_the_run(project):
    planned(project)
    project.ok("plan", "--block", "src/secret/**")
    project.ok("reject", "Too broad")
    assert standing(project) == ("plan", None)
    assert "Too broad" in project.json("next")["reason"]
    assert "src/secret/**" in project.ok("plan", PLAN_PATH).stdout
    project.ok("reject", "Not doing this", "--kill")
    assert standing(project) == ("abandoned", None)
    assert judge_write(project, "README.md")["verdict"] == "allow"


def test_work_that_is_sent_back_must_change(project):
    proven(project)
    project.ok("reject", "Add a comment")
    assert standing(project) == ("build", None)
    assert refusal(project, "done")["code"] == "sent-back"
    project.write("src/app.txt", "# comment\nnew\n")
    project.ok("validate", "--run")
    assert standing(project) == ("review", "review")


def test_a_plan_edited_after_it_was_shown_is_not_approved_unseen(project):
    planned(project)
    shown = project.json("status")["run"]["hash"]
    project.write(PLAN_PATH, WIDER)
    error = refusal(project, "approve")
    assert error["code"] == "plan-changed"
    assert "docs/**" in error["message"]
    assert refusal(project, "approve", shown)["code"] == "wrong-hash"
    project.ok("approve", project.json("status")["run"]["hash"])
    assert judge_write(project, "docs/a.md")["verdict"] == "allow"


def test_rewording_a_step_holds_up_done_until_approved(project):
    proven(project)
    project.ok("approve")
    project.write(PLAN_PATH, REWORDED)
    assert refusal(project, "done")["code"] == "amendment-pending"
    assert [(change["part"], change["id"]) for change in project.json("approve")["changes"]] == [("step", "S1")]
    assert "C1 (stale)" in refusal(project, "done")["message"]
    project.ok("validate", "--run")
    project.ok("approve")
    project.ok("done")


def test_the_approved_contract_stays_in_force_while_an_amendment_waits(project):
    approved(project)
    project.write(PLAN_PATH, WIDER)
    shown = project.ok("amend").stdout
    assert "+ allowed path: docs/**" in shown
    assert "C1 The tests pass" not in shown
    assert judge_write(project, "docs/a.md")["verdict"] == "block"
    assert judge_write(project, "src/app.txt")["verdict"] == "allow"
    project.ok("approve")
    assert judge_write(project, "docs/a.md")["verdict"] == "allow"


def test_an_amendment_ends_when_it_is_rejected_or_undone(project):
    proven(project)
    project.write(PLAN_PATH, WIDER)
    project.ok("amend")
    project.write(PLAN_PATH, PLAN)
    assert standing(project) == ("review", "review")
    project.write(PLAN_PATH, WIDER)
    project.ok("reject", "Keep to src")
    assert standing(project) == ("review", "review")
    project.ok("approve")
    project.ok("done")


def test_a_plan_file_that_breaks_holds_up_done_and_one_that_is_removed_does_not(project):
    proven(project)
    project.ok("approve")
    plan = project.write(PLAN_PATH, PLAN.replace("| C1 | The", "| C2 | The"))
    assert refusal(project, "done")["code"] == "plan-file-broken"
    plan.unlink()
    project.ok("done")


def test_a_stop_holds_up_the_run_until_it_is_cleared(project):
    proven(project)
    assert "never in the run" in project.ok("block", "Needs the deploy key", "--kind", "credentials").stdout
    assert standing(project)[1] == "stop"
    assert "deploy key" in checkpoint(project, "continuation")["reason"]
    assert refusal(project, "approve")["code"] == "stopped"
    assert refusal(project, "unblock", "7", code=2)["code"] == "unknown-id"
    project.ok("unblock", "1", "--note", "It is set")
    project.ok("approve")
    project.ok("done")
