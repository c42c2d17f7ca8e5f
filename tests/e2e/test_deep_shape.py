"""Shaping a request, feedback, and continuing an earlier run."""

import pytest

from deep import CLEAR, OPTIONS, SHAPE, finish, graph, refused, start, task
from runs import PLAN, PLAN_PATH, TRACK, proven, refusal, standing

CHOICE = ["--choose", "cents", "--quote", "Do it properly"]


def test_a_shape_waits_for_start_and_holds_up_the_plan(project):
    shaped = project.json("shape", "-", stdin=SHAPE)
    assert (shaped["open"], shaped["route"], shaped["run"]) == (True, "brainstorm", None)
    assert shaped["asks"][0].startswith("Option `once` (recommended)")
    assert project.json("next")["action"] == "ask-user"
    assert project.git("status", "--porcelain", "--", ".planrail/local") == ""

    start(project)
    assert standing(project) == ("frame", "question")
    assert refused(project, "plan", "-", stdin=PLAN) == "shape-open"
    assert "has not answered" in refusal(project, "shape", "-", stdin=CLEAR)["message"]

    assert not project.json("shape", *CHOICE)["open"]
    assert 'Store whole cents ("Do it properly")' in project.ok("plan", "-", stdin=PLAN).stdout


def test_a_waiting_shape_can_be_dropped(project):
    project.ok("shape", "-", stdin=SHAPE)
    assert project.json("shape", "--discard")["action"] == "start"


def test_an_open_shape_stops_amending_invalidating_and_delegating(project):
    graph(project, task("a"), task("b"))
    project.ok("shape", "-", stdin=SHAPE)
    for call in (["amend"], ["invalidate", "a", "wrong"], ["delegate"], ["delegate", "a"], ["done"]):
        assert refused(project, *call) == "shape-open"


def test_questions_stay_open_until_answered_and_a_second_choice_replaces_the_first(project):
    start(project)
    questions = ["Refunds too? No, later.", {"text": "Which mode?", "class": "reversible_default", "recommended": "up"}]
    project.ok("shape", "-", stdin={**SHAPE, "questions": questions})
    assert project.json("shape", *CHOICE)["asks"] == ["Refunds too? (recommended: No, later.)"]
    assert not project.json("shape", "--answer", "Yes, refunds too")["open"]
    again = {**SHAPE, "understanding": "Exact totals.", "chosen": {"option": "once", "quote": "Keep it small"}}
    decided = project.json("shape", "-", stdin=again)["requirements"]
    assert [it["decision"] for it in decided] == ["Yes, refunds too", "Round the final total"]


@pytest.mark.parametrize(
    ("change", "fault"),
    [
        ({"understanding": " "}, "no understanding"),
        ({"options": OPTIONS[:1]}, "has 1 option"),
        ({"options": [OPTIONS[1], OPTIONS[1]]}, "repeats option"),
        ({"recommendation": "other"}, "recommends none"),
        ({"clear_cut": "Obvious"}, "has options too"),
        ({"chosen": {"option": "once", "quote": ""}}, "without the person's words"),
        ({"questions": ["Refunds too?"]}, "no recommended answer"),
        ({"questions": [f"Number {n}? Yes" for n in range(4)]}, "the budget is 3"),
        ({"route": "research"}, "no gap to research"),
    ],
)
def test_a_flawed_shape_is_refused(project, change, fault):
    assert fault in refusal(project, "shape", "-", stdin={**SHAPE, **change})["message"]


def test_feedback_reopens_each_named_task_once_at_no_cost(project):
    graph(project, task("a"), task("b"))
    finish(project, "a")
    finish(project, "b")
    assert project.json("feedback", "The label is too loud")["next"]["action"] == "shape"
    assert refused(project, "invalidate", "a", "--feedback") == "feedback-unshaped"
    assert refused(project, "shape", "-", stdin={**CLEAR, "affects": ["z"]}, code=2) == "unknown-id"
    shaped = project.json("shape", "-", stdin={**CLEAR, "affects": ["a"]})
    assert shaped["next"]["command"] == "planrail invalidate a --feedback"
    assert refused(project, "done") == "feedback-open"

    project.ok("invalidate", "a", "--feedback")
    for name in "ab":
        assert refused(project, "invalidate", name, "--feedback") == "not-in-feedback"
    claim = project.json("delegate")
    assert (claim["task"], claim["repair_cycles"]) == ("a", 0)
    assert "Feedback: The label is too loud" in claim["brief"]


def test_a_repeat_is_refused_and_continuing_inherits(project):
    project.ok("shape", "-", stdin={**SHAPE, "chosen": {"option": "once", "quote": "At the end"}})
    first = start(project, request="Round the invoice totals to the cent")
    project.write("tests/check.sh", "true\n")
    project.ok("plan", "-", stdin=PLAN)
    for call in (["approve"], ["validate", "--run"], ["approve"], ["done"]):
        project.ok(*call)

    again = ["start", "Invoice totals should round half up", *TRACK]
    error = refusal(project, *again)
    assert error["code"] == "repeats-run"
    assert f"--continues {first}" in error["help"]

    project.ok(*again, "--continues", first)
    project.ok("plan", "-", stdin=PLAN.replace("sh tests/check.sh", "true"))
    project.ok("approve")
    run = project.json("show")["run"]
    assert [criterion["id"] for criterion in run["criteria"]] == ["C1", "P1"]
    assert run["deep"]["requirements"][0]["quote"] == "At the end"
    project.write("tests/check.sh", "false\n")
    project.run("validate", "--run", code=1)
    assert "P1" in refusal(project, "done")["message"]

    project.ok("abort")
    project.ok(*again, "--unrelated", "Another product")
    assert project.json("diagnose")["exceptions"][0]["detail"] == "Another product"


def test_one_shared_word_is_no_repeat_and_a_restated_criterion_is_kept_once(project):
    first = proven(project)
    project.ok("approve")
    project.ok("done")
    project.ok("start", "Rename the helper", *TRACK)
    project.ok("abort")
    project.ok("start", "Rename more", *TRACK, "--continues", first)
    assert project.json("plan", PLAN_PATH)["run"]["criteria_total"] == 1


def test_no_record_keeps_a_secret(project):
    token = "ghp_" + "a1B2" * 9
    project.ok("shape", "-", stdin={**CLEAR, "gaps": [token]})
    start(project)
    project.ok("intent", f"Use {token}")
    project.ok("save", "-", "--name", "notes", stdin=f"It is {token}")
    assert not any(token.encode() in (content or b"") for content in project.snapshot().values())
