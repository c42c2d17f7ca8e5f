"""How the commands that look at the tree bear a large repository, a large file and many checks."""

from __future__ import annotations

import os
import time
from pathlib import Path

import runs
from support import Project

from .measure import NATIVE, Process, race, report

VALIDATE = (*NATIVE, "validate", "--run")
STATUS = ("git", "status", "--porcelain")


def commit_many_files(project: Project, count: int) -> None:
    """On the present branch. `fast-import` is several times quicker than `git add`."""
    branch = project.git("symbolic-ref", "HEAD")
    header = f"commit {branch}\ncommitter Test <test@example.com> 0 +0000\ndata 0\nfrom {branch}^0\n"
    files = (f"M 644 inline lib/{number // 100}/{number}.txt\ndata 6\n{number:05}\n" for number in range(count))
    project.execute("git", "fast-import", "--quiet", stdin=header + "".join(files), code=0)
    project.git("reset", "--quiet", "--hard")


def let_files_age(project: Project) -> None:
    """Git reads every file again that was written in the same second as its index."""
    time.sleep(1.1)
    project.git("status")


def plan_of(checks: int) -> str:
    steps = "".join(
        f"| S{number} | Part {number} | src/** | C1 | `true {number}` |\n" for number in range(2, checks + 1)
    )
    return runs.PLAN.replace("sh tests/check.sh", "true 1") + steps


def large_file(folder: Path) -> None:
    for count, most in ((20_000, 1.5), (10, None)):
        project = Project.create(folder / str(count))
        commit_many_files(project, count)
        runs.approved(project)
        project.write("src/dump.bin", os.urandom(1_000_000) * 300)
        project.write("src/app.txt", "new\n")
        let_files_age(project)
        call = {"tool_name": "Write", "tool_input": {"file_path": "src/app.txt", "content": "new\n"}}
        payload = {"session_id": "1", "cwd": str(project.root), **call}
        hook = Process(project, (*NATIVE, "hook", "post-tool", "--agent", "claude"), payload)
        assert hook.output() == ""
        baseline, figure = race(30, Process(project, STATUS), hook)
        work = f"Post-tool hook, an unchanged 300 MB untracked file among {count:,}"
        report(work, figure, "`git status --porcelain`", baseline, most)


def one_check(folder: Path) -> None:
    """The work has changed a file. The first warm-up makes the trials, which are remembered for the tree."""
    project = Project.create(folder)
    commit_many_files(project, 50_000)
    runs.approved(project, plan=plan_of(1))
    project.write("src/app.txt", "new\n")
    let_files_age(project)
    baseline, figure = race(10, Process(project, STATUS), Process(project, VALIDATE))
    report("`validate --run`, one trivial check, 50,000 files", figure, "`git status --porcelain`", baseline, 4)


def many_checks(folder: Path) -> None:
    def validation(checks: int) -> Process:
        project = Project.create(folder / str(checks))
        runs.approved(project, plan=plan_of(checks))
        return Process(project, VALIDATE)

    baseline, figure = race(5, validation(30), validation(300))
    report("`validate --run`, 300 trivial checks", figure, "30 checks", baseline, 12)


def audit(folder: Path) -> None:
    """The run is done before most files arrive from `main`, so that its trial has little to copy."""
    project = Project.create(folder)
    changed = [f"src/{number // 10}/{number}.txt" for number in range(200)]
    project.write_all({**runs.FILES, **dict.fromkeys(changed, "old\n" * 50)})
    project.commit()
    project.git("switch", "--quiet", "--create", "work")
    runs.approved(project)
    project.write_all(dict.fromkeys(changed, "old\nnew\n" * 25))
    runs.build(project)
    project.ok("approve")
    project.ok("done")
    project.commit()
    project.git("switch", "--quiet", "main")
    commit_many_files(project, 50_000)
    project.git("rebase", "--quiet", "main", "work")
    let_files_age(project)
    ours = Process(project, (*NATIVE, "audit", "--base", "main"))
    baseline, figure = race(10, Process(project, ("git", "diff", "--stat", "main")), ours)
    report("`audit` without `--run`, 50,000 files and 200 changed", figure, "`git diff --stat main`", baseline, 5)
