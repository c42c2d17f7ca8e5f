"""What an agent waits for on every tool call."""

from __future__ import annotations

import json
from dataclasses import replace
from pathlib import Path

import planrail
import runs
from support import REPOSITORY, Project

from .measure import NATIVE, NODE, NOTHING, NPM, Process, race, report

WRITE = ("Write", {"file_path": "src/app.txt", "content": "new\n"})
SHELL = ("Bash", {"command": "sed -i s/old/new/ src/app.txt && git status"})
SCRIPT = ("Bash", {"command": "node build.js"})
CALLS = {"a write": WRITE, "a shell command": SHELL}


def hook(project: Project, program: tuple[str, ...], event: str, call: tuple[str, dict[str, str]]) -> Process:
    payload = {"session_id": "1", "cwd": str(project.root), "tool_name": call[0], "tool_input": call[1]}
    process = Process(project, (*program, "hook", event, "--agent", "claude"), payload)
    assert process.output() == ""
    return process


def approved(folder: Path) -> Project:
    project = Project.create(folder)
    runs.approved(project)
    assert runs.judge_write(project, "migrations/1.sql")["verdict"] == "block"
    return project


def pre_tool(folder: Path) -> None:
    project = approved(folder)
    hooks = [hook(project, NATIVE, "pre-tool", call) for call in CALLS.values()]
    baseline, *figures = race(500, Process(project, (NOTHING,)), *hooks)
    for name, figure in zip(CALLS, figures, strict=True):
        report(f"Native pre-tool hook, {name}", figure, "an empty Rust program", baseline, 1.5)


def npm_pre_tool(folder: Path) -> None:
    project = Project.create(folder)
    project.write(".gitignore", "node_modules\n")
    (project.root / "node_modules").symlink_to(REPOSITORY / "tests/node_modules")
    project.execute("node_modules/.bin/planrail", "install", "--agent", "claude", code=0)
    runs.approved(project)
    settings = json.loads((project.root / ".claude/settings.json").read_text())
    line = settings["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
    assert "node_modules" in line
    project.env["CLAUDE_PROJECT_DIR"] = str(project.root)
    # The agent hands the line to a shell, which is timed too.
    wired = replace(hook(project, NPM, "pre-tool", WRITE), argv=("sh", "-c", line))
    assert wired.output() == ""
    baseline, native, wasm = race(60, Process(project, (NODE, "-e", "0")), wired, hook(project, NPM, "pre-tool", WRITE))
    report("The pre-tool hook that an npm install wires up", native, "`node -e 0`", baseline, 0.25)
    report("The same where only the wasm module runs", wasm, "`node -e 0`", baseline, None)


def many_steps(folder: Path) -> None:
    def with_steps(count: int) -> Project:
        project = Project.create(folder / str(count))
        rows = (
            f"| S{number} | Part {number} | lib/{number // 20}/part{number}.py | C1 | `true {number}` |\n"
            for number in range(2, count + 1)
        )
        runs.approved(project, plan=runs.PLAN + "".join(rows))
        return project

    projects = [with_steps(1), with_steps(2000)]
    for name, call in CALLS.items():
        one, many = race(300, *(hook(project, NATIVE, "pre-tool", call) for project in projects))
        report(f"Native pre-tool hook, {name}, 2,000 steps", many, "one step", one, 2)


def post_tool(folder: Path) -> None:
    project = Project.create(folder)
    project.write_all({f"lib/{number // 100}/{number}.txt": f"{number}\n" for number in range(50_000)})
    runs.approved(project)
    project.write("src/app.txt", "new\n")
    # An agent's own `git status` rewrites the index, which planrail must then look at again.
    status = Process(project, ("git", "status", "--porcelain"))
    hooks = hook(project, NATIVE, "post-tool", WRITE), hook(project, NATIVE, "pre-tool", SCRIPT)
    baseline, after, before = race(30, status, *hooks)
    report("Native post-tool hook, 50,000 files", after, "`git status --porcelain`", baseline, 1.5)
    report("Native pre-tool hook before a script, 50,000 files", before, "`git status --porcelain`", baseline, None)


def long_log(folder: Path) -> None:
    def with_events(count: int) -> Project:
        project = approved(folder / str(count))
        workspace = planrail.Workspace.open(project.root)
        [log] = project.root.glob(".planrail/runs/*/events.jsonl")
        for number in range(log.read_text().count("\n"), count):
            workspace.notes(text=f"Observation {number}")
        return project

    projects = [with_events(100), with_events(10_000)]
    works = {
        "Pre-tool hook": [hook(project, NATIVE, "pre-tool", WRITE) for project in projects],
        "`status`": [Process(project, (*NATIVE, "status")) for project in projects],
        "One append": [Process(project, (*NATIVE, "notes", "Another")) for project in projects],
    }
    for name, processes in works.items():
        short, long = race(50, *processes)
        report(f"{name}, 10,000 events", long, "100 events", short, 1.3)
