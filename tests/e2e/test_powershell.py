"""The hook commands for Windows, and the guard's reading of PowerShell, held against the real `pwsh`."""

from __future__ import annotations

import json
import shlex
import shutil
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


def powershell(project: Project, script: str, **options: object) -> Result:
    quiet = {"POWERSHELL_TELEMETRY_OPTOUT": "1", "POWERSHELL_UPDATECHECK": "Off"}
    return project.execute(str(PWSH), "-NoProfile", "-Command", script, env=quiet, code=0, **options)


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


def test_the_installed_hooks_start_in_powershell(project: Project) -> None:
    program = project.root / ".venv/Scripts/planrail.exe"
    program.parent.mkdir(parents=True)
    program.symlink_to(next(iter(commands().values())))
    project.write(".planrail/config.yml", "require_plan: true\n")
    project.write("deep/er/file", "")
    project.ok("install", "--agent", "codex,gemini")

    codex = json.loads(project.read(".codex/hooks.json"))["hooks"]["PreToolUse"][0]["hooks"][0]["commandWindows"]
    gemini = json.loads(project.read(".gemini/settings.json"))["hooks"]["BeforeTool"][0]["hooks"][0]["command"]
    # Gemini CLI puts the folder in place of its variable, in single quotes.
    gemini = gemini.replace("$GEMINI_PROJECT_DIR", f"'{project.root}'")
    for line, tool, folder in (codex, "Bash", "."), (codex, "Bash", "deep/er"), (gemini, "run_shell_command", "."):
        payload = {"tool_name": tool, "tool_input": {"command": "touch new.js"}, "cwd": str(project.root)}
        assert "requires a plan" in powershell(project, line, stdin=json.dumps(payload), cwd=folder).stdout

    assert project.run("doctor").stdout.count("the hooks call .venv/Scripts/planrail.exe") == 2
    project.ok("uninstall", "--agent", "codex,gemini")
    assert not (project.root / ".gemini/settings.json").exists()
