"""Changes outside the guardrails, as the checkpoints report them."""

from __future__ import annotations

import json
import shutil
from collections.abc import Callable
from pathlib import Path

import pytest

from support import Project

PLAN = """\
# Goal: Tidy the app
## Non-goals
- `db/` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | It is tidy | `test -f src/app.js` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Tidy it | src/** | C1 | `test -f src/app.js` |
"""
FILES = {"src/app.js": "app\n", "db/año.sql": "a\n", "README.md": "r\n", ".gitignore": ".env.local\nbuild/\n"}


def sh(project: Project, script: str) -> None:
    project.execute("sh", "-ec", script, code=0)


def approve(project: Project, env: dict[str, str] | None = None) -> None:
    project.ok("start", "Tidy", "--deliverable", "A change", "--done", "It is tidy", "--wrong", "It breaks", env=env)
    project.ok("plan", "-", stdin=PLAN, env=env)
    project.ok("approve", env=env)


def judge(project: Project, checkpoint: str, env: dict[str, str] | None = None) -> tuple[str, str]:
    """The verdict, and all that it says."""
    verdict = project.run("--json", "judge", "--checkpoint", checkpoint, env=env).json
    return verdict["verdict"], "\n".join([verdict["reason"], *verdict["evidence"], *verdict["repair"]])


@pytest.fixture
def approved(project: Project) -> Project:
    """Branch `team`, which a remote has too, changes a blocked file."""
    project.write_all(FILES)
    project.commit()
    sh(project, "git checkout -qb team; echo b >> db/año.sql; git commit -qam Team; git checkout -q main")
    project.git("update-ref", "refs/remotes/origin/team", "team")
    approve(project)
    return project


@pytest.mark.parametrize(
    ("script", "path"),
    [
        ("echo x >> README.md", "README.md"),
        ("echo x >> db/año.sql; git commit -qam Work", "db/año.sql"),
        ("git checkout -qb work; git rm -q README.md; git commit -qm Work", "README.md"),
        ("git mv db/año.sql src/a.sql", "db/año.sql"),
        ("chmod +x README.md", "README.md"),
        ("echo KEY=1 > .env.local", ".env.local"),
        ("git update-index --assume-unchanged README.md; echo x >> README.md", "README.md"),
    ],
)
def test_drift_is_reported_once_and_blocks_until_it_is_accepted(approved: Project, script: str, path: str) -> None:
    sh(approved, script)
    verdict, said = judge(approved, "post-tool")
    assert verdict == "block" and path in said and "planrail accept" in said
    assert judge(approved, "post-tool")[0] != "block"
    approved.run("validate", "--run")
    for checkpoint in ("pre-mutation", "finalize"):
        verdict, said = judge(approved, checkpoint)
        assert verdict == "block" and path in said
    approved.ok("accept", path)
    assert judge(approved, "pre-mutation")[0] == "allow"


@pytest.mark.parametrize(
    "script",
    [
        "echo x >> src/app.js; mkdir build; echo x > build/out",
        "echo x >> src/app.js; git commit -qam Work; git pull -q --no-rebase . team",
        "echo x >> src/app.js; git commit -qam Work; git rebase -q team",
        "git checkout -q team; echo x >> README.md; git commit -qam Visit; git checkout -q main",
    ],
)
def test_ordinary_work_and_other_peoples_commits_reach_done(approved: Project, script: str) -> None:
    sh(approved, script)
    assert judge(approved, "post-tool")[0] == judge(approved, "pre-mutation")[0] == "allow"
    for verb in (["validate", "--run"], ["approve"], ["done"]):
        approved.ok(*verb)


def test_a_new_branch_is_advised_only_on_the_default_one(approved: Project) -> None:
    def is_advised() -> bool:
        return "git switch -c" in approved.json("next")["instruction"]

    assert is_advised()
    approved.write(".planrail/config.yml", "git:\n  branch_before_implement: false\n")
    assert not is_advised()
    approved.write(".planrail/config.yml", "")
    approved.git("switch", "--quiet", "-c", "work")
    assert not is_advised() and approved.json("next")["action"] == "build"


def test_proof_outlives_a_commit_but_not_an_edit(approved: Project) -> None:
    approved.write("src/new.js", "new\n")
    approved.ok("validate", "--run")
    approved.ok("approve")
    approved.commit()
    assert judge(approved, "finalize")[0] == "allow"
    approved.write("src/new.js", "broken\n")
    approved.commit()
    approved.run("done", code=1)


@pytest.mark.parametrize("setting", ["outside git", "before the first commit", "in a worktree"])
def test_drift_is_found_wherever_the_project_is(make_project: Callable[..., Project], setting: str) -> None:
    project = make_project("place", git=False)
    if setting == "before the first commit":
        project.git("init", "--quiet")
    elif setting == "in a worktree":
        make_project("main").git("worktree", "add", "--quiet", "-b", "task", project.root)
    project.write_all(FILES)
    approve(project)
    project.write("src/app.js", "tidy\n")
    assert judge(project, "post-tool")[0] == "allow"
    project.write("db/año.sql", "changed\n")
    verdict, said = judge(project, "post-tool")
    assert verdict == "block" and "db/año.sql" in said


@pytest.fixture
def without_git(tmp_path: Path) -> dict[str, str]:
    folder = tmp_path / "bin"
    folder.mkdir()
    for program in filter(None, map(shutil.which, ["sh", "node"])):
        (folder / Path(program).name).symlink_to(program)
    return {"PATH": str(folder)}


def test_a_run_needs_no_git(project: Project, without_git: dict[str, str]) -> None:
    project.write_all(FILES)
    approve(project, without_git)
    project.write("README.md", "changed\n")
    assert judge(project, "pre-mutation", without_git)[0] == "block"


def test_outside_git_the_guard_and_the_drift_check_ignore_the_same_files(project: Project, tmp_path: Path) -> None:
    shutil.rmtree(project.root / ".git")
    project.write_all({**FILES, ".gitignore": "run[[:digit:]].log\n", "rules": "*.log\n", "logs/keep": ""})
    (project.root / "logs/.gitignore").symlink_to("../rules")
    (tmp_path / "settings/git").mkdir(parents=True)
    (tmp_path / "settings/git/ignore").write_text("*.bak\n")
    env = {"XDG_CONFIG_HOME": str(tmp_path / "settings")}
    approve(project, env)
    for name, is_ignored in {"run1.log": True, "runs.log": False, "logs/a.log": False, "notes.bak": False}.items():
        call = {"tool_name": "Write", "tool_input": {"file_path": name, "content": "x"}, "cwd": str(project.root)}
        answer = project.ok("hook", "pre-tool", "--agent", "claude", stdin=json.dumps(call), env=env)
        assert ("permissionDecision" not in answer.stdout) == is_ignored, name
        project.write(name, "x")
        assert (judge(project, "pre-mutation", env)[0] != "block") == is_ignored, name
        (project.root / name).unlink()


def test_losing_git_midway_is_an_error_and_not_a_pass(approved: Project, without_git: dict[str, str]) -> None:
    assert "git" in approved.json("judge", "--checkpoint", "finalize", env=without_git, code=2)["error"]["message"]
