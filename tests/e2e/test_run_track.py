"""The request, and the track that is read from it."""

import pytest

from runs import PLAN, PLAN_PATH, TRACK, proven, refusal, standing

REQUEST = "um, write chapter three\r\n\n  — no, the one about “tides”. Keep it true!\n"


def test_the_request_is_kept_verbatim(each_project):
    each_project.ok("start", "-", stdin=REQUEST)
    assert each_project.json("show")["run"]["request"] == REQUEST


def test_next_sets_the_task_with_a_schema(project):
    project.ok("start", REQUEST)
    assert standing(project) == ("frame", None)
    step = project.json("next")
    assert step["action"] == "track"
    assert step["schema"]["required"] == ["deliverable", "done", "wrong"]
    project.write(PLAN_PATH, PLAN)
    assert refusal(project, "plan", PLAN_PATH)["code"] == "no-track"

    project.ok("track", *TRACK, "--label", "writing", "--label", "research", "--quote", 'the one about "tides"')
    assert "a mix of writing and research" in project.ok("brief").stdout


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--done", "  "], "`done` is empty"),
        (["--done", "TBD"], "placeholder"),
        (["--wrong", "<what would be wrong>"], "placeholder"),
        (["--deliverable", "..."], "placeholder"),
        (["--deliverable", "Is it a chapter?"], "is a question"),
        (["--quote", "chapter four"], "does not contain"),
        (["--question", "Is this software or writing?"], "kind of work"),
        (["--question", "What type of task do you have in mind?"], "kind of work"),
        (["--question", "Which category does this fall in?"], "kind of work"),
    ],
)
def test_a_poor_record_is_refused(project, flags, words):
    project.ok("start", REQUEST, *TRACK)
    error = refusal(project, "track", *flags)
    assert error["code"] == "invalid-track"
    assert words in error["message"]


def test_half_a_track_starts_nothing(project):
    assert "`wrong` is empty" in refusal(project, "start", REQUEST, *TRACK[:4])["message"]


@pytest.mark.parametrize(
    "question", ["Should it replace chapter three or follow it?", "Which product category should the example use?"]
)
def test_a_question_about_the_outcome_waits_on_the_person(project, question):
    project.ok("start", REQUEST)
    project.ok("track", *TRACK, "--question", question)
    assert standing(project) == ("frame", "question")
    project.ok("track", "--done", "It follows chapter three")
    assert standing(project) == ("plan", None)


def test_a_correction_is_kept_and_is_an_amendment(project):
    proven(project)
    reply = project.json("track", "--wrong", "A broken import")
    assert [change["part"] for change in reply["changes"]] == ["track"]
    assert standing(project)[1] == "amendment"
    history = [entry["text"] for entry in project.json("show", "track")["history"]]
    assert ["old name" in text for text in history] == [True, False]


def test_config_pins_the_label(project):
    project.write(".planrail/config.yml", "track:\n  default: runbook\n")
    project.ok("start", REQUEST, *TRACK, "--label", "code")
    assert project.json("show")["run"]["track"]["labels"] == ["runbook"]


def test_a_chapter_runs_with_no_commands_and_no_git(make_project):
    project = make_project("book", git=False)
    project.write("chapters/2.md", "The moon.\n")
    project.ok("start", REQUEST, "--deliverable", "Chapter 3", "--done", "It reads well", "--wrong", "A false claim")
    plan = PLAN.replace("`sh tests/check.sh` exits 0", "a reader reads it").replace("`sh tests/check.sh`", "a reader")
    project.write(PLAN_PATH, plan.replace("src/**, tests/**", "chapters/3.md"))
    project.ok("plan", PLAN_PATH)
    project.ok("approve", cwd="chapters")

    project.write("chapters/3.md", "The tides.\n")
    assert refusal(project, "done")["code"] == "needs-evidence"
    project.ok("evidence", "--for", "C1", "Read it end to end")
    project.write("chapters/3.md", "The tides, again.\n")
    assert refusal(project, "done")["code"] == "needs-evidence"
    project.ok("evidence", "--for", "C1", "Read it once more")
    assert "+The tides, again." in project.ok("brief").stdout
    project.ok("approve")
    certificate = project.json("done")["certificate"]
    assert [item["status"] for item in certificate["validation_evidence"]] == ["attested"]
    assert "attested, not proven: C1" in certificate["residual_risk"]
