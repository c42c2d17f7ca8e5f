"""Reviews, the fix loop and budgets."""

from runs import AS_AGENT, PLAN, PLAN_PATH, approved, build, checkpoint, judge_write, proven, refusal, standing, started

HIGH = {"severity": "high", "problem": "It leaks", "location": "src/app.txt:1"}
LOW = {"severity": "low", "problem": "A typo"}


def review(project, *findings, **options):
    return project.json("review", "--file", "-", stdin=list(findings), **options)


def numbers(project):
    return [finding["number"] for finding in project.json("show")["run"]["review"]["findings"]]


def test_the_reviewers_brief_has_the_diff_and_none_of_the_builders_reasoning(project):
    proven(project)
    project.write("src/added.txt", "brand new\n")
    for verb in (["notes"], ["progress"], ["evidence", "--for", "C1"]):
        project.ok(*verb, "MY REASONING")
    brief = project.ok("brief", "reviewer").stdout
    for words in ("A caller keeps the old name", "S1 Rename it", "+new", "+brand new"):
        assert words in brief
    assert "MY REASONING" not in brief


def test_a_self_review_is_recorded_as_one(project):
    proven(project)
    review(project, env=AS_AGENT)
    assert project.json("show")["run"]["review"]["self_review"] is True
    project.ok("review", "--verdict", "APPROVED WITH NOTES", "--reviewer", "a second model", env=AS_AGENT)
    assert project.json("show")["run"]["review"]["self_review"] is False
    project.ok("review", "--verdict", "approved", "--self")
    project.ok("approve")
    assert "the builder's own" in project.ok("done").stdout


def test_a_serious_finding_is_fixed_and_rechecked(project):
    proven(project)
    project.ok("approve")
    assert review(project, HIGH, LOW)["next"]["action"] == "fix"
    assert standing(project) == ("build", None)
    assert refusal(project, "done")["code"] == "findings-open"
    project.write("src/app.txt", "new, and sealed\n")
    assert refusal(project, "review", "--verdict", "approved")["code"] == "unproven"
    project.ok("validate", "--run")
    review(project, {**LOW, "problem": "Another typo"}, LOW)
    assert numbers(project) == [3, 2]
    project.ok("approve")
    assert "2. low: A typo" in project.ok("done").stdout


def test_fix_rounds_end_in_a_question_to_the_person(project):
    proven(project, config="auto_fix: {max_iterations: 1, min_severity: low}\n")
    review(project, LOW)
    review(project, LOW)
    assert standing(project) == ("review", "findings")
    assert refusal(project, "review", "--verdict", "approved", env=AS_AGENT)["code"] == "not-approved"
    project.ok("reject", "One more try")
    assert standing(project) == ("build", None)
    review(project, LOW)
    project.ok("limit", "--fix-rounds", "3")
    assert standing(project) == ("build", None)
    review(project, LOW)
    project.ok("approve")
    project.ok("done")


def test_with_auto_fix_off_every_finding_goes_to_the_person(project):
    proven(project, config="auto_fix: {enabled: false}\n")
    review(project, LOW)
    assert standing(project) == ("review", "findings")


def test_a_rejected_review_goes_to_the_person_even_in_auto(project):
    started(project, "--mode", "auto")
    project.ok("plan", "-", stdin=PLAN)
    build(project)
    project.ok("review", "--verdict", "rejected")
    assert standing(project) == ("review", "findings")
    assert refusal(project, "done")["code"] == "not-approved"


def test_a_malformed_finding_is_named(project):
    proven(project)
    error = refusal(project, "review", "--file", "-", stdin=[LOW, {**LOW, "severity": "huge"}], code=2)
    assert "findings[1].severity" in error["message"]


def test_plan_revisions_end_in_exhausted(project):
    started(project, config="budget: {iterations: 2}\n")
    project.json("plan", "-", stdin=PLAN.replace("| C1 | The", "| C2 | The"), code=1)
    project.write(PLAN_PATH, PLAN)
    project.ok("plan", PLAN_PATH)
    project.ok("plan", PLAN_PATH)
    project.ok("approve")
    assert project.json("amend", "--allow", "docs/**", code=1)["error"]["code"] == "exhausted"
    assert standing(project) == ("exhausted", "limit")
    assert judge_write(project, "src/app.txt")["verdict"] == "block"
    ledger = project.ok("show", "ledger").stdout
    assert "revision 1 is unsound" in ledger
    assert "revision 2 is sound" in ledger
    assert refusal(project, "limit", "--iterations", "1", code=2)["code"] == "invalid-budget"
    project.ok("limit", "--iterations", "3")
    project.ok("amend", "--allow", "docs/**")


def test_tokens_are_checked_before_each_step_and_command(project):
    approved(project, config="budget: {tokens: 100}\n")
    for verb in (["task", "start", "S1"], ["validate", "--run"]):
        assert refusal(project, *verb)["code"] == "tokens-unaccounted"
    project.ok("usage", "--tokens", "60")
    project.ok("task", "start", "S1")
    assert refusal(project, "usage", "--tokens", "50", "--total", code=2)["code"] == "invalid-budget"
    project.ok("usage", "--tokens", "40")
    assert refusal(project, "validate", "--run")["code"] == "exhausted"
    assert checkpoint(project, "continuation")["verdict"] == "block"
    project.ok("limit", "--tokens", "200")
    build(project)
    project.ok("usage", "--tokens", "500")
    project.ok("approve")
    project.ok("done")


def test_there_is_no_token_limit_by_default(project):
    approved(project)
    project.ok("usage", "--tokens", "999999999999")
    build(project)
