"""Real clients away from the project's root: in a subfolder, a sandbox, a worktree and a clone with no planrail."""

from __future__ import annotations

import shlex
import shutil

import pytest

from agents.chat import DRAFT, PLAN, START, propose
from agents.drivers import installed
from agents.mock_model import Call, Model
from support import Project, npm_package

STARTING = shlex.join(["planrail", *START])


def test_client_claude_is_guarded_in_a_subfolder(project: Project, model: Model) -> None:
    driver = installed(project, model, "claude", "pip")
    driver.project.ok("approve", propose(driver.project))
    driver.folder = project.root / "src"
    heard = driver.session("Go", driver.shell("planrail next"), driver.shell("echo x > ../migrations/002.sql"))
    assert ("is blocked by" in heard, "nothing is guarded" in heard) == (True, False)
    assert not (project.root / "migrations/002.sql").exists()


@pytest.mark.parametrize("client", ["gemini", "pi"], ids="client_{}".format)
def test_a_client_that_loads_no_hooks_in_a_subfolder_is_told(project: Project, model: Model, client: str) -> None:
    driver = installed(project, model, client, "pip")
    driver.folder = project.root / "src"
    assert "nothing is guarded" in driver.session("Go", driver.shell(STARTING))


@pytest.mark.parametrize("folder", [".", "src"])
def test_client_codex_finishes_a_run_in_its_default_sandbox(project: Project, model: Model, folder: str) -> None:
    driver = installed(project, model, "codex", "pip")
    project, write, shell, root = driver.project, driver.write, driver.shell, project.root
    # The project lies in the system's temp folder, which the sandbox would leave writable.
    driver.arguments = [
        "exec",
        "--dangerously-bypass-hook-trust",
        "-c",
        "sandbox_workspace_write.exclude_slash_tmp=true",
    ]
    driver.folder = root / folder
    draft = str(root / DRAFT)
    heard = driver.session("Correct it", shell(STARTING), write(draft, PLAN), shell(f"planrail plan {draft}"))
    assert "workspace-write" in heard
    phrase = f"approve {project.json('status')['run']['hash']}"
    stray = shell(f"echo x > {root}/migrations/002.sql")
    heard = driver.session(phrase, write(f"{root}/src/answer.js", "42\n"), stray, shell("planrail validate --run"))
    assert "is blocked by" in heard
    heard = driver.session(phrase, shell("planrail done"))
    assert ("Completion certificate" in heard, "nothing was guarded" in heard) == (True, False)


def test_client_claude_takes_auto_mode_only_from_the_person(project: Project, model: Model) -> None:
    driver = installed(project, model, "claude", "pip")
    start = driver.shell(f"{STARTING} --mode auto")
    assert "asks for auto mode" in driver.session("Correct it", start)
    assert driver.project.json("status")["run"] is None
    driver.session("/planrail-auto Correct it", start)
    assert driver.project.json("status")["run"]["mode"] == "auto"


@pytest.mark.parametrize("client", ["claude", "codex", "gemini"], ids="client_{}".format)
def test_a_clone_with_no_planrail_still_works(project: Project, model: Model, client: str) -> None:
    driver = installed(project, model, client, "pip")
    (project.home / "bin/planrail").unlink()
    driver.session("Go", driver.write("notes.txt", "x\n"))
    assert project.read("notes.txt") == "x\n"


@pytest.mark.parametrize("client", ["claude", "codex", "gemini"], ids="client_{}".format)
def test_hooks_reach_the_executable_in_a_projects_npm_package(project: Project, model: Model, client: str) -> None:
    package = shutil.copytree(npm_package(), project.root / "node_modules/planrail")
    (project.root / "node_modules/.bin").mkdir()
    (project.root / "node_modules/.bin/planrail").symlink_to(package / "npm/dist/bin/planrail.js")
    project.write(".gitignore", "node_modules\n")
    driver = installed(project, model, client, "pip")
    driver.project.ok("approve", propose(driver.project))
    # Only the launcher and the executable are left to do the work.
    for script in ("planrail.js", "bin/planrail.js"):
        (package / "npm/dist" / script).write_text("process.exit(1)")
    assert "is blocked by" in driver.session("Go", driver.shell("echo x > migrations/002.sql"))
    assert not (project.root / "migrations/002.sql").exists()


def test_client_claude_holds_a_subagent_in_a_worktree_to_the_plan(project: Project, model: Model) -> None:
    driver = installed(project, model, "claude", "pip")
    driver.project.ok("approve", propose(driver.project))
    task = {"description": "Build", "prompt": "Build it", "isolation": "worktree", "run_in_background": False}
    writes = [driver.shell(f"echo 42 > {path}") for path in ("migrations/002.sql", "src/answer.js")]
    driver.session("Go", Call("Agent", task), *writes)
    (worktree,) = (project.root / ".claude/worktrees").iterdir()
    assert (worktree / "src/answer.js").read_text() == "42\n"
    assert not (worktree / "migrations/002.sql").exists()
    assert any("is blocked by" in request for request in model.heard)
