"""Firing the hooks that an npm install wires up, and seeing whether Node was started."""

from __future__ import annotations

import json
import shutil
from dataclasses import replace
from pathlib import Path

from support import Project

BLOCKED_WRITE = {"tool_name": "Write", "tool_input": {"file_path": "migrations/2.sql", "content": ""}}


def with_only(project: Project, command: Path, *folders: Path) -> Project:
    """The project with this command, no other planrail on the PATH, and a `node` that notes each start."""
    spy = project.temp / "spy/node"
    project.write(spy, f'#!/bin/sh\n: > "{project.temp}/node-started"\nexec "{shutil.which("node")}" "$@"\n').chmod(
        0o755
    )
    others = [folder for folder in project.env["PATH"].split(":") if not Path(folder, "planrail").exists()]
    path = ":".join(map(str, [spy.parent, *folders, *others]))
    return replace(project, command=str(command), env={**project.env, "PATH": path})


def blocks_with(project: Project, settings: Path) -> str:
    """Asserts that Claude Code's hook refuses a write to a non-goal, and says whether `node` or `sh` did it."""
    line = json.loads(settings.read_text())["hooks"]["PreToolUse"][0]["hooks"][0]["command"]
    started = project.temp / "node-started"
    started.unlink(missing_ok=True)
    payload, env = {**BLOCKED_WRITE, "cwd": str(project.root)}, {"CLAUDE_PROJECT_DIR": str(project.root)}
    result = project.execute("sh", "-c", line, stdin=payload, env=env, code=0)
    assert (result.json["hookSpecificOutput"]["permissionDecision"], result.stderr) == ("deny", "")
    return "node" if started.exists() else "sh"
