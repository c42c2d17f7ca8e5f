"""What a model is asked for, and what it may answer."""

import json

import pytest
from jsonschema import Draft202012Validator

from runs import PLAN_PATH, approved, build, planned, proven, refusal, started

JSON_PLAN = {
    "criteria": [{"id": "C1", "text": "It is renamed", "check": "sh tests/check.sh"}],
    "steps": [
        {
            "id": "S1",
            "title": "Rename it",
            "serves": ["C1"],
            "files": ["src/app.txt"],
            "checks": [{"command": "sh tests/check.sh", "role": "probe"}],
        }
    ],
}
FINDING = {"severity": "high", "problem": "It leaks", "location": "src/app.txt:1", "fix": "Close it"}
IN_OTHER_WORDS = {
    "severity": "Major",
    "description": "It leaks",
    "file": "src/app.txt",
    "line": 1,
    "suggestion": "Close it",
}


def asked_for(project):
    schema = project.json("next")["schema"]
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def test_next_has_the_schema_of_a_plan_and_of_a_review(project):
    started(project, config="review:\n  required: true\n")
    plan = asked_for(project)
    plan.validate(JSON_PLAN)
    assert not plan.is_valid({"steps": [{"files": "src"}]})
    assert not plan.is_valid({"tasks": []})
    project.ok("plan", "-", stdin=JSON_PLAN)
    project.ok("approve")
    project.run("validate", "--run")
    build(project)
    review = asked_for(project)
    review.validate({"verdict": "changes-required", "findings": [FINDING]})
    assert not review.is_valid({"findings": [{"problem": "It has no severity"}]})


def test_next_has_the_schema_of_a_layer(project):
    project.ok("start", "loop", "Rename it", "--deliverable", "A change", "--done", "It passes", "--wrong", "It breaks")
    assert "anti_goals" in asked_for(project).schema["properties"]


@pytest.mark.parametrize(
    "answer",
    [
        f"I looked at `{{}}` twice.\n```python\nf()\n```\n```json\n{json.dumps([FINDING], indent=1)}\n```\nThat is all.",
        "Here it is:\n" + json.dumps({"verdict": "CHANGES_REQUIRED", "findings": [{**FINDING, "severity": "High"}]}),
        json.dumps({"verdict": "Request changes", "findings": [IN_OTHER_WORDS]}),
    ],
    ids=["fenced", "capitals", "other words"],
)
def test_a_review_is_taken_as_models_write_it(project, answer):
    proven(project)
    project.ok("review", "--file", "-", stdin=answer)
    review = project.json("show")["run"]["review"]
    assert (review["verdict"], review["findings"]) == ("changes-required", [{"number": 1, **FINDING}])


def test_an_unclear_review_is_refused(project):
    proven(project)
    two = f"```json\n[]\n```\nOr rather:\n```json\n{json.dumps([FINDING])}\n```"
    answers = {
        two: "more than one",
        '```json\n{"findings": [': "not valid JSON",
        json.dumps([{**FINDING, "severity": "spicy"}]): "spicy",
    }
    for answer, cause in answers.items():
        assert cause in refusal(project, "review", "--file", "-", stdin=answer, code=2)["message"]


def test_config_can_require_a_review_of_the_final_work(project):
    proven(project, config="review:\n  required: true\n")
    for content in ("new\n", "newer\n"):
        project.write("src/app.txt", content)
        project.ok("validate", "--run")
        assert project.json("next")["action"] == "review"
        assert refusal(project, "approve")["code"] == refusal(project, "done")["code"] == "not-reviewed"
        project.ok("review", "--verdict", "approved")
    project.ok("approve")
    project.ok("done")


def test_a_required_review_is_not_met_by_the_builders_own(project):
    proven(project, config="review:\n  required: true\n")
    own = project.json("review", "--verdict", "approved", "--self")
    assert (own["next"]["action"], "--reviewer" in own["next"]["command"]) == ("review", True)
    assert refusal(project, "approve")["code"] == "not-reviewed"
    project.ok("review", "--verdict", "approved", "--reviewer", "a second model")
    project.ok("approve")


def test_a_plan_that_was_sent_back_is_read_again_from_its_file(project):
    planned(project)
    assert project.json("reject", "Say it better")["next"]["command"] == f"planrail plan {PLAN_PATH}"
    project.write(PLAN_PATH, project.read(PLAN_PATH).replace("Rename it", "Rename every use"))
    assert "Rename every use" in project.ok("plan").stdout


def test_another_workflows_words_get_the_command_to_type(project):
    assert "--mode auto" in refusal(project, "start", "auto", "Rename it", code=2)["help"]
    started(project)
    for prose in ("Rename old in src/app.txt", "Rename it with care. " * 40):
        assert "planrail plan -" in refusal(project, "plan", prose, code=2)["help"]
    project.ok("plan", "-", stdin="- [ ] Rename old in src/app.txt")


def test_a_reopened_step_is_not_asked_to_fail_again(project):
    approved(project, plan=json.dumps(JSON_PLAN))
    assert "not been seen failing" in project.json("next")["reason"]
    project.run("validate", "--run")
    build(project)
    project.ok("feedback", "It is too plain")
    project.ok("shape", "-", stdin={"understanding": "It needs colour", "clear_cut": "Add a line", "affects": ["S1"]})
    assert project.json("invalidate", "S1", "--feedback")["next"]["action"] == "build"


def test_the_planner_is_told_what_is_settled(project):
    options = [{"id": name, "summary": f"Go {name}", "gains": "Some", "costs": "Some"} for name in ("slow", "fast")]
    first = started(project)
    project.ok("shape", "-", stdin={"understanding": "One name", "recommendation": "fast", "options": options})
    project.ok("shape", "--choose", "slow", "--quote", "The first")
    assert "Go slow" in project.ok("brief", "planner").stdout
    project.ok("plan", "-", stdin=JSON_PLAN)
    project.ok("abort")
    project.ok("start", "Tidy the comments", "--continues", first)
    brief = project.ok("brief", "planner").stdout
    assert "Go slow" in brief
    assert "P1 It is renamed [check: `sh tests/check.sh`" in brief
