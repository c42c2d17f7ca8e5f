"""What the tests of sprints and imports share: other workflows' folders, and an agent that does as it is told."""

from __future__ import annotations

import shlex
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from runs import TRACK
from support import Project

SAMPLES = Path(__file__).resolve().parent / "samples"


def add_workflow(project: Project, sample: Path) -> None:
    """Copies a sample's `dot-x` folder in as `.x`."""
    for folder in sample.glob("dot-*"):
        for file in (path for path in folder.rglob("*") if path.is_file()):
            project.write(Path(folder.name.replace("dot-", ".")) / file.relative_to(folder), file.read_bytes())


def with_pytest_that_needs(project: Project, file: str) -> dict[str, str]:
    """An environment whose `pytest` passes once the work has made `file`."""
    program = project.home / "bin" / "pytest"
    program.parent.mkdir(exist_ok=True)
    program.write_text(f"#!/bin/sh\ntest -f {file} && echo 1 passed in 0.1s\n")
    program.chmod(0o755)
    return {"PATH": f"{program.parent}:{project.env['PATH']}"}


def filled_in(command: str, answers: Mapping[str, str]) -> list[str]:
    """The arguments of a command that planrail proposed, with its words in capitals answered."""
    program, *words = shlex.split(command)
    assert program == "planrail"
    return [answers.get(word, word) for word in words]


def follow_next(project: Project, work: Callable[[], object], env: Mapping[str, str] | None = None) -> list[str]:
    """Does whatever `next` says until the run is done, and returns the actions. `work` is done when a step is due."""
    actions: list[str] = []
    while project.json("status")["run"]["stage"] != "done":
        assert len(actions) < 40, actions
        step: Any = project.json("next")
        actions.append(step["action"])
        if step["action"] in ("build", "fix"):
            work()
        arguments = filled_in(step["command"], {"TEXT": "Seen with my own eyes", "GLOB": "src/**"})
        if arguments[0] == "review":
            project.ok("validate", "--run", env=env)
            arguments = ["review", "--verdict", "approved"]
        # A probe is meant to fail.
        result = project.run(*arguments, env=env)
        assert result.code == 0 or (result.code, step["action"]) == (1, "validate"), (step, result)
    return actions


def plan_text(*titles: str, more: str = "") -> str:
    rows = "".join(f"| S{n} | {title} | src/** | C1 | `test -f src/{n}` |\n" for n, title in enumerate(titles, 1))
    return (
        "# Goal: Make the files\n## Acceptance criteria\n| id | criterion | check |\n|---|---|---|\n"
        "| C1 | The first is there | `test -f src/1` |\n"
        f"## Plan\n| step | change | files | serves | check |\n|---|---|---|---|---|\n{rows}\n{more}"
    )


def propose(project: Project, *titles: str, more: str = "") -> None:
    project.write(".planrail/drafts/plan.md", plan_text(*titles, more=more))
    project.ok("plan", ".planrail/drafts/plan.md")


def approved_run(project: Project, request: str = "Make the files") -> str:
    """Starts a run of one step that may write `src/`, and returns its id."""
    run: str = project.json("start", request, *TRACK)["run"]["id"]
    propose(project, "Make one")
    project.ok("approve")
    return run


def finish(project: Project) -> None:
    project.write("src/1", "")
    for verb in (["validate", "--run"], ["approve"], ["done"]):
        project.ok(*verb)


def clone(project: Project, into: Project) -> Project:
    """Commits, and puts a fresh clone in the place of another project."""
    project.commit()
    shutil.rmtree(into.root)
    project.git("clone", "--quiet", ".", into.root)
    return into
