"""A small run that tests can take as far as they need: rename `old` to `new` in src/."""

PLAN_PATH = ".planrail/drafts/plan.md"
TRACK = ["--deliverable", "A change here", "--done", "Tests pass", "--wrong", "A caller keeps the old name"]
FILES = {"src/app.txt": "old\n", "tests/check.sh": "grep -q new src/app.txt\n", "migrations/1.sql": "create\n"}
PLAN = """\
# Goal: Rename old
## Non-goals
- `migrations/` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | The tests pass | `sh tests/check.sh` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Rename it | src/**, tests/** | C1 | `sh tests/check.sh` exits 0 |
"""
AS_AGENT = {"CLAUDECODE": "1"}


def started(project, *flags, config=None):
    project.write_all(FILES)
    if (project.root / ".git").exists():
        project.commit("Add the files")
    if config:
        project.write(".planrail/config.yml", config)
    return project.json("start", "Rename old to new", *TRACK, *flags)["run"]["id"]


def planned(project, *flags, plan=PLAN, config=None):
    run = started(project, *flags, config=config)
    project.write(PLAN_PATH, plan)
    project.ok("plan", PLAN_PATH)
    return run


def approved(project, *flags, **options):
    run = planned(project, *flags, **options)
    project.ok("approve")
    return run


def build(project):
    project.write("src/app.txt", "new\n")
    project.ok("validate", "--run")


def proven(project, *flags, **options):
    run = approved(project, *flags, **options)
    build(project)
    return run


def standing(project):
    run = project.json("status")["run"]
    return run["stage"], run["awaiting"]


def refusal(project, *arguments, code=1, **options):
    """The error of a call that must fail, and must leave the disk as it was."""
    before = project.snapshot()
    error = project.json(*arguments, code=code, **options)["error"]
    assert project.snapshot() == before
    assert error["message"]
    assert error["help"]
    return error


def judge_write(project, path):
    call = {"tool": "Write", "input": {"file_path": str(project.root / path), "content": ""}, "cwd": str(project.root)}
    return project.run("judge", "--checkpoint", "pre-tool", "--json", stdin=call).json


def checkpoint(project, name):
    result = project.run("judge", "--checkpoint", name, "--json")
    assert result.code == (1 if result.json["verdict"] == "block" else 0)
    return result.json
