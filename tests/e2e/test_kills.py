"""What is left when planrail is killed: no check that still runs, and no stray file."""

from __future__ import annotations

import itertools
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import runs
from support import Project, commands, eventually, npm_package

# `timeout` puts itself and its command into a process group of their own.
CHECK = """\
sleep 600 & echo $! >> "$TMPDIR/pids"
timeout 600 sh -c 'echo $$ >> "$TMPDIR/pids"; touch "$TMPDIR/begun"; exec sleep 600' &
wait
"""
IN_PYTHON = "import planrail; planrail.Workspace.open().validate(run=True)"
IN_NODE = "require(process.argv[1]).Workspace.open().validate({ run: true })"
CALLERS = ["native command", "wasm command", "npm command", "python library", "node library"]


def validation(caller: str) -> list[str | Path]:
    if caller == "native command":
        return [commands()["pip"], "validate", "--run"]
    if caller == "python library":
        pytest.importorskip("planrail")
        return [sys.executable, "-c", IN_PYTHON]
    if caller == "node library":
        return ["node", "-e", IN_NODE, npm_package()]
    script = "planrail.js" if caller == "wasm command" else "bin/planrail.js"
    return [npm_package() / "npm/dist" / script, "validate", "--run"]


def heed_signals() -> None:
    """A test run that began in the background, or under `nohup`, hands down its ignoring of these."""
    for number in (signal.SIGINT, signal.SIGHUP):
        signal.signal(number, signal.SIG_DFL)


@pytest.mark.parametrize("caller", CALLERS)
@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL", "SIGKILL to the group"])
def test_a_killed_validation_leaves_no_check_running(project: Project, caller: str, name: str) -> None:
    command, number = validation(caller), signal.Signals[name.split()[0]]
    runs.approved(project)
    project.write("tests/check.sh", CHECK)
    options = {"cwd": project.root, "env": project.env, "start_new_session": True, "preexec_fn": heed_signals}
    with subprocess.Popen(command, **options) as process:
        eventually((project.temp / "begun").exists)
        (os.killpg if name.endswith("group") else os.kill)(process.pid, number)
        is_caught = caller.endswith("command") and number != signal.SIGKILL
        assert process.wait() == (128 + number if is_caught else -number)
    pids = ",".join((project.temp / "pids").read_text().split())
    eventually(
        lambda: all(state[0] == "Z" for state in project.execute("ps", "-o", "stat=", "-p", pids).stdout.split())
    )
    assert runs.refusal(project, "done")


def files_in(folder: Path) -> dict[str, bytes]:
    """Those that a person would see: git ignores planrail's local folder, and its state folder is its own."""
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    hidden = (".git/", ".planrail/local/", ".local/state/planrail/")
    return {name: path.read_bytes() for name, path in files.items() if not name.startswith(hidden)}


@pytest.mark.skipif(shutil.which("strace") is None, reason="it needs strace")
@pytest.mark.parametrize("scope", ["workspace", "user"])
def test_a_killed_install_leaves_no_stray_file(project: Project, scope: str) -> None:
    folder = project.root if scope == "workspace" else project.home
    project.write_all({folder / ".claude/settings.json": "{ }", "package.json": '{"scripts": {"test": "node t.js"}}'})
    before = files_in(folder)
    install = ["install", "--agent", "claude", "--scope", scope]
    project.ok(*install)
    installed = files_in(folder)

    for number in itertools.count(1):
        project.ok("uninstall", "--scope", scope)
        assert files_in(folder) == before
        kill = f"inject=write,/^rename:signal=KILL:when={number}"
        if project.execute("strace", "-o", "/dev/null", "-e", kill, project.command, *install).code == 0:
            break
        for name, content in files_in(folder).items():
            assert content in (before.get(name), installed.get(name)), f"{name}, after write {number}"
        project.ok(*install)
        assert (files_in(folder), list(folder.rglob("*.tmp"))) == (installed, [])
    assert number > len(installed)
