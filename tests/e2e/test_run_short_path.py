"""The ordinary run, and the ways in which it refuses."""

import json
import re

import pytest

from runs import (
    PLAN,
    PLAN_PATH,
    TRACK,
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


def test_the_short_path(each_project):
    project = each_project
    run = started(project)
    assert re.fullmatch(r"\d{4}-\d\d-\d\d-rename-old-to-new", run)
    assert standing(project) == ("plan", None)
    assert project.git("status", "--porcelain") == ""

    project.write(PLAN_PATH, PLAN.replace("| C1 | `sh tests/check.sh` exits", "| C2 | `sh tests/check.sh` exits"))
    error = project.json("plan", PLAN_PATH, code=1)["error"]
    assert {finding["code"] for finding in error["findings"]} == {"uncovered-criterion", "unknown-criterion"}
    project.write(PLAN_PATH, PLAN)
    assert "wrong means" in project.ok("plan", PLAN_PATH).stdout
    assert standing(project) == ("plan", "plan")
    assert judge_write(project, "src/app.txt")["verdict"] == "block"

    project.ok("approve")
    assert standing(project) == ("build", None)
    assert judge_write(project, "src/app.txt")["verdict"] == "allow"
    assert judge_write(project, "README.md")["approvable"] is True
    assert judge_write(project, "migrations/2.sql")["approvable"] is False

    assert project.json("validate", "--run", code=1)["criteria"][0]["status"] == "failing"
    assert refusal(project, "done")["code"] == "unproven"
    build(project)
    assert standing(project) == ("review", "review")
    project.ok("review", "--verdict", "approved")
    assert refusal(project, "done")["code"] == "not-approved"
    project.ok("approve")

    certificate, record = project.ok("done").stdout.rsplit("Commit ", 1)
    assert (project.root / record.split()[0]).is_file()
    for part in ("Objective", "Hard constraints", "Binding constraints", "Validation evidence", "Residual risk"):
        assert f"\n{part}:" in certificate
    assert re.search(r"proven +C1", certificate)
    assert standing(project) == ("done", None)
    assert project.ok("show", "certificate").stdout == certificate
    assert judge_write(project, "README.md")["verdict"] == "allow"
    assert refusal(project, "notes", "later")["code"] == "run-finished"


def test_following_next_finishes_the_run(project):
    approved(project)
    project.write("src/app.txt", "new\n")
    seen = []
    while (step := project.json("next"))["action"] != "none":
        seen.append((step["action"], step["needs_person"]))
        project.ok(*step["command"].split()[1:])
    assert seen == [("build", False), ("approve", True), ("done", False)]


@pytest.mark.parametrize(
    ("prepare", "verb", "code"),
    [
        (lambda project: None, ["approve"], "no-run"),
        (lambda project: None, ["plan", "plan.md"], "no-run"),
        (lambda project: None, ["done"], "no-run"),
        (started, ["approve"], "no-plan"),
        (started, ["amend"], "no-plan"),
        (started, ["start", "Another", *TRACK], "run-active"),
        (planned, ["validate", "--run"], "not-approved"),
        (planned, ["review", "--verdict", "approved"], "not-approved"),
        (planned, ["task", "start", "S1"], "not-approved"),
        (planned, ["evidence", "--for", "C1", "seen"], "not-approved"),
        (planned, ["done"], "not-approved"),
        (planned, ["approve", "0123abcd"], "wrong-hash"),
        (planned, ["run"], "not-plan-only"),
        (approved, ["approve"], "unproven"),
        (approved, ["review", "--verdict", "approved"], "unproven"),
        (approved, ["reject", "no"], "nothing-to-decide"),
        (approved, ["accept"], "no-drift"),
    ],
)
def test_a_verb_out_of_order_is_refused(project, prepare, verb, code):
    prepare(project)
    error = refusal(project, *verb)
    assert error["code"] == code
    assert "planrail " in error["help"]


def test_unreadable_input_names_its_cause(each_project):
    project = each_project
    started(project)
    project.write_all({"binary.md": b"\xff\x00\xfe", "broken.json": '{"steps": [', "empty/.keep": ""})
    for path, words in [
        ("missing.md", "no such file"),
        ("empty", "no plan"),
        ("binary.md", "not text"),
        ("broken.json", "JSON"),
    ]:
        error = refusal(project, "plan", path, code=2)
        assert path in error["message"]
        assert words in error["message"]
    assert refusal(project, "review", "--file", "broken.json", code=2)["code"] == "malformed-json"
    assert refusal(project, "status", "--run", "../..", code=2)["code"] == "unknown-run"
    assert refusal(project, "start", " ", code=2)["code"] == "invalid-input"
    assert "plan-only" in refusal(project, "start", "x", "--mode", "fast", code=2)["message"]


def test_breaking_the_code_and_committing_it_refuses_done(project):
    proven(project)
    project.ok("approve")
    project.write("src/app.txt", "broken\n")
    project.commit()
    assert "C1 (stale)" in refusal(project, "done")["message"]
    assert standing(project) == ("build", None)


def test_committing_unchanged_content_keeps_the_proof(project):
    proven(project)
    project.commit()
    project.ok("approve")
    project.ok("done")


def test_a_change_after_the_last_gate_needs_it_again(project):
    proven(project)
    project.ok("approve")
    project.write("src/more.txt", "more\n")
    project.ok("validate", "--run")
    assert refusal(project, "done")["code"] == "not-approved"


def test_a_committed_change_to_a_blocked_path_is_refused(project):
    approved(project)
    project.write("migrations/1.sql", "drop\n")
    project.commit()
    build(project)
    assert refusal(project, "approve")["code"] == "drift"
    assert "migrations/1.sql" in refusal(project, "done")["message"]
    assert judge_write(project, "src/app.txt")["verdict"] == "allow"

    project.ok("accept", "migrations")
    assert checkpoint(project, "pre-mutation")["verdict"] == "allow"
    project.write("migrations/1.sql", "drop again\n")
    assert checkpoint(project, "pre-mutation")["verdict"] == "block"
    project.ok("accept")
    project.ok("validate", "--run")
    project.ok("approve")
    assert "accepted changes to migrations/1.sql" in project.ok("done").stdout


def test_widening_the_view_by_hand_changes_no_verdict(project):
    view = f".planrail/runs/{approved(project)}/guardrails.json"
    guardrails = json.loads(project.read(view))
    guardrails["change_bounds"].update(allowed_paths=["**"], blocked_paths=[])
    project.write(view, json.dumps(guardrails))
    assert judge_write(project, "README.md")["verdict"] == "block"
    assert judge_write(project, "migrations/1.sql")["verdict"] == "block"


def test_every_checkpoint(project):
    names = ["model-ready", "pre-mutation", "continuation", "finalize"]

    def verdicts():
        return [checkpoint(project, name)["verdict"] for name in names]

    assert verdicts() == ["allow"] * 4
    started(project)
    assert verdicts() == ["block"] * 4
    project.write(PLAN_PATH, PLAN)
    project.ok("plan", PLAN_PATH)
    assert verdicts() == ["allow", "block", "block", "block"]
    project.ok("approve")
    assert verdicts() == ["allow", "allow", "allow", "block"]

    stray = project.write("stray.txt", "x")
    assert verdicts() == ["allow", "block", "allow", "block"]
    assert "stray.txt" in checkpoint(project, "post-tool")["reason"]
    assert checkpoint(project, "post-tool")["verdict"] == "allow"
    stray.unlink()

    assert checkpoint(project, "pre-compact")["verdict"] == "allow"
    assert "checkpoint:" in project.ok("show", "history").stdout
    assert any("plan is approved" in line for line in checkpoint(project, "post-compact")["evidence"])
    build(project)
    assert verdicts() == ["allow", "allow", "allow", "warn"]
    project.ok("approve")
    assert verdicts() == ["allow"] * 4


def test_reading_writes_nothing(project):
    proven(project)
    project.write(PLAN_PATH, PLAN.replace("Rename it", "Rename all of it"))
    before = project.snapshot()
    for verb in ("status", "next", "show", "resume", "brief", "validate", "task", "criteria"):
        project.ok(verb)
    assert project.snapshot() == before


def test_users_text_cannot_drive_the_terminal(project):
    project.ok("start", "Fix \x1b[2Jit", *TRACK[:-1], "\x1b]0;title\x07 is wrong")
    for verb in ("show", "resume", "status"):
        assert "\x1b" not in project.ok(verb).stdout
