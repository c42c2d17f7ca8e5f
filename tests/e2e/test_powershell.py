"""The hook commands for Windows, and the guard's reading of PowerShell, held against the real `pwsh`."""

from __future__ import annotations

import json
import shlex
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from guarded import fixture_project
from support import Project, Result, commands

PWSH = shutil.which("pwsh")
pytestmark = pytest.mark.skipif(PWSH is None, reason="there is no pwsh; `make test-python` installs one")

SCRIPTS = [
    r"Remove-Item -LiteralPath .\migrations -Rec -Force; 'it''s' > src\note.txt; Rename-Item src\app.js main.js",
    r"$Dir='docs'; if (Test-Path $dir) { Set-Content (Join-Path $dir new.md) x } else { exit 1 }; ri src\*.js, README.md",
    "@'\nrm package.json\n'@ | Out-File -Encoding utf8 \"src/a b.js\" <# rm Makefile #>\nMove-Item README.md -Dest docs",
]


def powershell(project: Project, script: str, code: int = 0, **options: object) -> Result:
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    return project.execute(str(PWSH), "-NoProfile", "-Command", script, env=quiet, code=code, **options)


@pytest.mark.parametrize("script", SCRIPTS)
def test_the_files_that_are_foreseen_are_those_that_change(tmp_path: Path, script: str) -> None:
    demo = fixture_project(tmp_path)
    effects = demo.json("judge", "--explain", f"pwsh -Command {shlex.quote(script)}")["effects"]
    foreseen = {path for effect in effects for path in (effect["subject"], effect.get("to")) if path}
    before = demo.snapshot()
    powershell(demo, script)
    after = demo.snapshot()
    changed = {path for path in before | after if before.get(path) != after.get(path)}
    assert changed == {path for path in foreseen if not path.endswith("/")}


def hook_lines(project: Project, agent: str, root: Path) -> tuple[str, str]:
    """What the agent hands to PowerShell before a tool call, and as a session starts."""
    if agent == "codex":
        hooks = json.loads(project.read(".codex/hooks.json"))["hooks"]
        before_tool, at_start = (hooks[event][0]["hooks"][0] for event in ("PreToolUse", "SessionStart"))
        return before_tool["commandWindows"], at_start["commandWindows"]
    hooks = json.loads(project.read(".gemini/settings.json"))["hooks"]
    # Gemini CLI puts the folder in place of its variable, in single quotes, and adds a statement.
    before_tool, at_start = (
        hooks[event][0]["hooks"][0]["command"].replace("$GEMINI_PROJECT_DIR", f"'{root}'")
        + "; if ($LASTEXITCODE -ne 0) { exit $LASTEXITCODE }"
        for event in ("BeforeTool", "SessionStart")
    )
    return before_tool, at_start


# Where planrail is on the machine that writes the settings, and where it is on Windows.
PLACES = [
    (".venv/bin/planrail", ".venv/Scripts/planrail.exe"),
    ("node_modules/.bin/planrail", "node_modules/planrail/npm/dist/bin/planrail.cmd"),
    ("on-path/planrail", "on-path/planrail"),
]


@pytest.mark.parametrize("agent", ["codex", "gemini"])
@pytest.mark.parametrize(("written_with", "on_windows"), PLACES)
def test_committed_hooks_work_in_powershell(project: Project, agent: str, written_with: str, on_windows: str) -> None:
    def link(path: str) -> Path:
        (project.root / path).parent.mkdir(parents=True, exist_ok=True)
        (project.root / path).symlink_to(commands()["pip"])
        return project.root / path

    others = [folder for folder in project.env["PATH"].split(":") if not Path(folder, "planrail").exists()]
    project = replace(project, env={**project.env, "PATH": ":".join([f"{project.root}/on-path", *others])})
    project.write_all({".planrail/config.yml": "require_plan: true\n", "deep/er/file": ""})
    project.commit()
    worktree = project.temp / "side"
    project.git("worktree", "add", "--quiet", worktree)
    first_machine = link(written_with)
    project.ok("install", "--agent", agent)
    first_machine.unlink()
    tool = "Bash" if agent == "codex" else "run_shell_command"
    payload = {"tool_name": tool, "tool_input": {"command": "touch new.js"}, "cwd": str(project.root)}

    def before_tool(root: Path, folder: str = ".", code: int = 0) -> Result:
        return powershell(project, hook_lines(project, agent, root)[0], code, stdin=payload, cwd=root / folder)

    program = link(on_windows)
    assert "requires a plan" in before_tool(project.root, "deep/er").stdout
    assert "requires a plan" in before_tool(worktree).stdout
    program.unlink()

    assert before_tool(project.root).stdout.strip() == ("{}" if agent == "gemini" else "")
    notice = powershell(project, hook_lines(project, agent, project.root)[1]).json
    assert "nothing is guarded" in notice["systemMessage"]
    project.ok("start", "Mend it")
    assert "a run is unfinished" in before_tool(worktree, code=2).stderr
