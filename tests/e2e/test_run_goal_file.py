"""A run keeps its goal file's status, counters and ledger."""

import pytest

from runs import PLAN, PLAN_PATH, TRACK, approved, build, planned, standing, started

HEAD = (
    "---\nstatus: active  # ours\nbudget:\n  iterations: 2\n  tokens: 1000\niterations_used: 0\ntokens_used: 0\n---\n"
)
GOAL = HEAD + PLAN
ONE_LINE = GOAL.replace("\n  iterations: 2\n  tokens: 1000", " {iterations: 2, tokens: 1000}")


def budget(project):
    return project.run("verify", PLAN_PATH, "--json").json["plans"][0]["budget"]


def test_a_finished_run_leaves_its_goal_met_without_amending_it(project):
    started(project)
    project.write("goal.md", b"\xef\xbb\xbf" + GOAL.replace("\n", "\r\n").encode())
    project.commit()
    contract = project.json("plan", "goal.md")["run"]["hash"]
    project.ok("approve")
    project.ok("usage", "--tokens", "900")
    build(project)
    project.ok("approve")
    assert project.json("done")["run"]["hash"] == contract
    assert project.json("status")["run"]["tree_is_certified"] is True
    written = (project.root / "goal.md").read_bytes()
    assert written.startswith(b"\xef\xbb\xbf---\r\nstatus: met  # ours\r\n")
    assert b"iterations_used: 1\r\ntokens_used: 900\r\n" in written
    assert [line.split(b" by ")[1] for line in written.splitlines() if b"###" in line] == [b"plan", b"verify-goal"]


def test_a_goal_file_that_cannot_be_written_is_told_of_and_does_not_hold_up_the_run(project):
    # The longest name there can be leaves no room for its draft's, which stops root too.
    goal = "g" * 252 + ".md"
    started(project)
    project.write(goal, GOAL)
    told = "could not be brought up to date"
    assert told in project.json("plan", goal)["message"]
    assert told not in project.json("approve")["message"]
    assert told in project.ok("usage", "--tokens", "900").stdout
    assert project.read(goal) == GOAL


def test_spent_tokens_do_not_come_back_in_another_run(project):
    approved(project, plan=GOAL)
    project.ok("usage", "--tokens", "900")
    project.ok("abort")
    project.ok("start", "Try it again", *TRACK)
    project.ok("plan", PLAN_PATH)
    project.ok("approve")
    project.run("usage", "--tokens", "100")
    assert standing(project) == ("exhausted", "limit")
    assert "status: exhausted" in project.read(PLAN_PATH)


@pytest.mark.parametrize("goal", [GOAL, ONE_LINE], ids=["block", "one line"])
def test_unsound_plans_count_and_a_raised_limit_revives_the_goal(project, goal):
    started(project)
    project.write(PLAN_PATH, goal.replace("tests/** | C1", "tests/** | C9"))
    for _ in range(3):
        assert project.run("plan", PLAN_PATH).code == 1
    assert "status: exhausted" in project.read(PLAN_PATH)
    project.ok("limit", "--iterations", "5")
    project.write(PLAN_PATH, project.read(PLAN_PATH).replace("| C9", "| C1"))
    project.ok("plan")
    assert budget(project) == {"iterations": 5, "iterations_used": 3, "tokens": 1000, "tokens_used": 0}
    assert project.read(PLAN_PATH).count("verify-plan: unsound") == 2


def test_a_draft_and_a_goal_without_front_matter_are_left_alone(project):
    planned(project)
    assert project.read(PLAN_PATH) == PLAN
    draft = GOAL.replace("active", "draft")
    project.write("draft.md", draft)
    assert project.run("plan", "draft.md").code == 1
    assert project.read("draft.md") == draft
