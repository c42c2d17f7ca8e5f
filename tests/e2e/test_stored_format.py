"""A workspace that version 0.1.0 wrote, with every kind of event. It is never written again: each version must open it."""

import json
import shutil

import pytest

from support import REPOSITORY, assert_has, commands

SAMPLE = REPOSITORY / "tests/samples/format-1"
ANSWERS = json.loads((SAMPLE / "answers.json").read_text())
# The stored baseline names this very commit.
FIXED_TIME = dict.fromkeys(("GIT_AUTHOR_DATE", "GIT_COMMITTER_DATE"), "2026-01-01T00:00:00Z")


@pytest.fixture(params=list(commands()))
def stored(request, make_project):
    project = make_project("stored", git=False)
    shutil.copytree(SAMPLE / "files", project.root, dirs_exist_ok=True)
    project.execute("sh", "-c", "git init -q --template= && git add . && git commit -qm Start", env=FIXED_TIME, code=0)
    shutil.copytree(SAMPLE / "dot-planrail", project.root / ".planrail")
    return project.using(request.param)


def test_every_answer_is_what_it_was(stored):
    for command, answer in ANSWERS.items():
        assert_has(stored.json(*command.split()), answer)


def test_the_run_in_flight_goes_on_to_done(stored):
    stored.write_all({"src/app.txt": "new\n", "notes.md": "Stray\n"})
    assert "notes.md" in stored.run("judge", "--checkpoint", "pre-mutation", code=1).stdout
    stored.ok("accept", "notes.md")
    for command in ("validate --run", "approve", "done", "replay --check"):
        stored.ok(*command.split())
