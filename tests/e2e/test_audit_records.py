"""The record that `done` writes, and the audit of a branch that adds one."""

import json
import shutil

import jsonschema
import pytest

from branches import clone, commit, finish_run, finished, found, on_a_branch, records
from runs import PLAN, refusal
from support import REPOSITORY, assert_has

CHECK = "sh tests/check.sh"
SAMPLE = REPOSITORY / "tests/samples/record-1.json"
SCHEMA = json.loads((REPOSITORY / "docs/reference/record.schema.json").read_text())
LINES = "".join(f"line {number}\n" for number in range(20))


def edit_record(project, edit):
    (path,) = records(project)
    record = json.loads(path.read_text())
    edit(record)
    path.write_text(json.dumps(record))
    project.commit()


def test_a_finished_run_passes_in_a_clone_which_stays_as_it_was(each_project):
    finished(each_project)
    project = clone(each_project)
    before = project.snapshot(), (project.root / ".git/index").read_bytes()
    unproven = project.ok("audit", "--strict").stdout
    assert "unchecked  `sh tests/check.sh`" in unproven
    assert "Nothing is proven, as no check was run" in unproven
    assert "The author's claim, not confirmed: a person (command line) approved the plan" in unproven
    assert "May write: `src/**`, `tests/**`" in unproven
    check = {"command": CHECK, "status": "proven", "comparison": {"with_approved_code": "fails"}}
    work = {"files": [{"path": "src/app.txt", "ring": "planned"}], "checks": [check]}
    report = project.json("audit", "--run", "--strict")
    assert_has(report, {"ok": True, "findings": [], "base": {"name": "origin/main"}, "work": work})
    assert (project.snapshot(), (project.root / ".git/index").read_bytes()) == before
    assert list(project.temp.glob("planrail-trial-*")) == []


@pytest.mark.parametrize(
    ("change", "code", "findings"),
    [
        ({"src/app.txt": "old again\n"}, 1, [("check-failed", CHECK), ("tree-moved-on", "src/app.txt")]),
        ({"migrations/1.sql": "drop\n"}, 1, [("blocked-path", "migrations/1.sql")]),
        ({".env": "A=1\n"}, 1, [("blocked-path", ".env")]),
        ({"deploy.sh": "true\n"}, 1, [("outside-contract", "deploy.sh")]),
        ({"src/more.txt": "more\n"}, 0, [("tree-moved-on", "src/more.txt")]),
        ({".planrail/config.yml": "mode: auto\n"}, 0, [("settings-changed", ".planrail/config.yml")]),
    ],
)
def test_a_later_commit_is_found(project, change, code, findings):
    finished(project)
    commit(project, change)
    assert found(project, "--run", code=code) == findings
    assert found(project, "--run", "--strict", code=1) == findings


def test_work_that_was_undone_has_moved_on(project):
    finished(project)
    commit(project, {"src/app.txt": "old\n"})
    assert found(project, code=0) == [("tree-moved-on", "src/app.txt")]


@pytest.mark.parametrize("results", [["satisfied", f"proven `{CHECK}`"], [], {"ok": True}])
def test_editing_the_results_changes_nothing(project, results):
    finished(project)
    commit(project, {"src/app.txt": "broken\n"})
    before = project.json("audit", "--run", code=1)
    edit_record(project, lambda record: record.update(results=results))
    assert project.json("audit", "--run", code=1) == before


def test_neither_a_record_nor_the_branchs_config_relaxes_the_bases_rules(project):
    config = "checks: ['test ! -e vendor/lib.txt']\nguard:\n  blocked: ['vendor/**']\n"
    finished(project, {".planrail/config.yml": config})
    commit(project, {".planrail/config.yml": "checks: []\n", "vendor/lib.txt": "patched\n"})

    def relax(record):
        record["contract"].update(allowed_paths=["**"], blocked_paths=[], checks=[])
        record.update(accepted=["vendor"], waived=["test ! -e vendor/lib.txt"])

    edit_record(project, relax)
    assert [code for code, _ in found(project, "--run", code=1)] == ["blocked-path", "check-failed", "settings-changed"]


def test_what_a_person_accepted_or_waived_is_shown_as_a_claim(project):
    on_a_branch(project)
    finish_run(project, {"src/app.txt": "odd\n", "notes.txt": "x\n"}, approve=["--accept=notes.txt", "--waive", CHECK])
    text = project.ok("audit", "--run", "--strict").stdout
    assert "Said to be accepted by a person: `notes.txt`" in text
    assert f"`{CHECK}` is not run: a record says that a person waived it" in text


def test_the_record_fits_its_schema_and_holds_nothing_private(project):
    on_a_branch(project, {"tests/check.sh": "echo loud output; grep -q new src/app.txt\n"})
    check = f"sh {project.root}/tests/check.sh {project.home}/cache"
    plan = PLAN.replace(CHECK, check).replace("Rename it", "Rename it in postgres://shop:marlinspike@db")
    finish_run(project, {"src/app.txt": "new\n"}, plan=plan)
    (path,) = records(project)
    jsonschema.validate(json.loads(path.read_text()), SCHEMA)
    for private in ("please", "private remark", "loud output", "marlinspike", str(project.root.parent).lower()):
        assert private not in f"{path.name} {path.read_text()}".lower()
    assert found(clone(project), "--run", "--strict", code=0) == []


def test_config_turns_records_off(project):
    finished(project, {".planrail/config.yml": "state:\n  records: false\n"})
    assert records(project) == []


def test_the_frozen_sample_is_read(project):
    jsonschema.validate(json.loads(SAMPLE.read_text()), SCHEMA)
    on_a_branch(project)
    commit(project, {"src/app.txt": "new\n", ".planrail/records/sample.json": SAMPLE.read_text()})
    report = project.json("audit", "--run", "--strict")
    assert_has(report, {"plans": [{"origin": "record"}], "work": {"checks": [{"status": "proven"}]}})


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("<<<<<<< HEAD\n", "damaged-record"),
        ("", "damaged-record"),
        ("[]", "damaged-record"),
        (b"\xff\xfe\x00", "damaged-record"),
        ('{"format": 1}', "damaged-record"),
        ('{"format": 2}', "newer-format"),
    ],
)
def test_a_record_that_cannot_be_read_is_named(project, text, code):
    on_a_branch(project)
    commit(project, {".planrail/records/one.json": text})
    error = refusal(project, "audit", code=2)
    assert error["code"] == code
    assert ".planrail/records/one.json" in error["message"]


def test_a_later_run_may_change_what_an_earlier_one_left_alone(project):
    finished(project)
    second = PLAN.replace("`migrations/`", "`docs/`").replace("src/**, tests/**", "migrations/**, src/**")
    finish_run(project, {"migrations/1.sql": "alter\n", "src/app.txt": "newer\n"}, plan=second)
    assert len(records(project)) == 2
    assert found(project, "--run", "--strict", code=0) == []
    commit(project, {"docs/a.txt": "a\n"})
    assert found(project, code=1) == [("blocked-path", "docs/a.txt")]


@pytest.mark.parametrize(
    "history",
    [
        "git rebase main",
        "git merge --no-edit main",
        "git switch --detach main && git merge --no-edit work",
        "git switch --create squashed main && git merge --squash work && git commit --message Squash",
    ],
)
def test_two_runs_survive_the_base_changing_the_same_file(project, history):
    on_a_branch(project, {"src/app.txt": f"old\n{LINES}"})
    finish_run(project, {"src/app.txt": f"new\n{LINES}"})
    finish_run(project, {"src/app.txt": f"new\nnewer\n{LINES}"})
    project.git("switch", "--quiet", "main")
    commit(project, {"src/app.txt": f"old\n{LINES}theirs\n", "migrations/2.sql": "theirs\n"})
    project.execute("sh", "-ec", f"git switch work; {history}", code=0)
    assert found(project, "--run", "--strict", code=0) == []
    commit(project, {"src/app.txt": project.read("src/app.txt") + "later\n"})
    assert found(project, code=0) == [("tree-moved-on", "src/app.txt")]


def test_lines_that_were_only_reordered_have_moved_on(project):
    on_a_branch(project, {"src/app.txt": "old\na\nb\n"})
    finish_run(project, {"src/app.txt": "new\na\nb\n"})
    commit(project, {"src/app.txt": "new\nb\na\n"})
    assert found(project, code=0) == [("tree-moved-on", "src/app.txt")]


def test_records_of_two_branches_merge_and_then_no_longer_count(project):
    finished(project)
    shutil.rmtree(project.root / ".planrail/runs")
    shutil.rmtree(project.root / ".planrail/local")
    project.git("switch", "--quiet", "--create", "other", "main")
    finish_run(project, {"src/app.txt": "new\n"})
    project.execute("sh", "-ec", "git switch main; git merge --no-edit work other; git switch -c third", code=0)
    assert len(records(project)) == 2
    commit(project, {"migrations/1.sql": "alter\n"})
    assert_has(project.json("audit"), {"plans": [], "findings": []})
