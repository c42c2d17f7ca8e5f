"""A run's log under rival writers, kills, damage and a hostile machine."""

from __future__ import annotations

import hashlib
import json
import os
import random
import resource
import shutil
import signal
import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

import runs
from support import Project, commands

PLAN = """\
# Goal: Greet
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | It greets | `sh src/check.sh` |
| C2 | It reads well | a person reads it |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Greet | src/** | C1, C2 | `sh src/check.sh` |
"""
WRITE = {"tool": "Write", "input": {"file_path": "src/a.txt", "content": "x"}, "cwd": "."}
READ = {"tool": "Bash", "input": {"command": "ls"}, "cwd": "."}


def start(project: Project, request: str = "Greet") -> Path:
    """Begins a run, and returns its folder."""
    track = ["--deliverable", "A greeting", "--done", "It greets", "--wrong", "It is rude"]
    return project.root / ".planrail/runs" / str(project.json("start", request, *track)["run"]["id"])


def approve(project: Project, request: str = "Greet") -> Path:
    run = start(project, request)
    project.ok("plan", project.write(".planrail/drafts/plan.md", PLAN))
    project.ok("approve")
    return run


def notes(project: Project) -> list[str]:
    return [entry["text"].split()[-1] for entry in project.json("show", "notes")["history"]]


def spawn(project: Project, *arguments: str) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [project.command, *arguments], cwd=project.root, env=project.env, stdout=subprocess.PIPE, stderr=subprocess.PIPE
    )


def writers(project: Project, count: int) -> list[Project]:
    """Each package's command in turn."""
    packages = list(commands())
    return [project.using(packages[number % len(packages)]) for number in range(count)]


def test_twenty_writers_at_once_leave_twenty_records(project: Project) -> None:
    start(project)
    rivals = [spawn(writer, "notes", f"n{number}") for number, writer in enumerate(writers(project, 20))]
    assert [(rival.communicate()[1], rival.returncode)[1] for rival in rivals] == [0] * 20
    assert sorted(notes(project)) == sorted(f"n{number}" for number in range(20))
    assert project.json("replay", "--check")["stale"] == []


def test_of_rival_starts_exactly_one_wins(project: Project) -> None:
    rivals = [spawn(writer, "start", "Greet") for writer in writers(project, 8)]
    assert sorted((rival.communicate(), rival.returncode)[1] for rival in rivals) == [0] + [1] * 7
    assert len(list((project.root / ".planrail/runs").iterdir())) == 1


def test_kills_at_random_moments_lose_nothing_that_was_acknowledged(project: Project) -> None:
    lock = start(project) / "write.lock"

    def has_claim(pid: int) -> bool:
        try:
            return any(f"-{pid}-" in name for name in os.listdir(lock))
        except FileNotFoundError:
            return False

    def write_and_kill(number: int, writer: Project) -> int:
        """Most of a process's life is start-up, so the clock starts when it claims the lock."""
        process = spawn(writer, "notes", f"n{number}")
        while process.poll() is None and not has_claim(process.pid):
            time.sleep(0.0002)
        time.sleep(2 ** random.Random(number).uniform(-14, -5))
        if number % 6:
            process.kill()
        assert process.communicate() and process.returncode in (0, -signal.SIGKILL)
        return process.returncode

    with ThreadPoolExecutor(2) as pool:
        codes = list(pool.map(write_and_kill, range(330), writers(project, 330)))
    recorded = notes(project)
    assert len(recorded) == len(set(recorded))
    assert {f"n{number}" for number, code in enumerate(codes) if code == 0} <= set(recorded)
    assert codes.count(-signal.SIGKILL) >= 100, "too few writers were caught at work"
    project.ok("notes", "last")
    assert project.json("replay", "--check")["stale"] == []
    assert not lock.exists()


@pytest.mark.parametrize("keep", [0, 40])
def test_a_truncated_snapshot_is_rebuilt(project: Project, keep: int) -> None:
    snapshot = approve(project) / "state.json"
    whole, status = snapshot.read_bytes(), project.json("status")
    snapshot.write_bytes(whole[:keep])
    assert project.json("status") == status
    assert project.json("replay", "--check")["stale"] == ["state.json"]
    assert snapshot.read_bytes() == whole[:keep]
    project.ok("replay")
    assert snapshot.read_bytes() == whole


@pytest.mark.parametrize("name", ["state.json", "policy.json"])
def test_a_forged_snapshot_fails_the_check_and_is_rebuilt(project: Project, name: str) -> None:
    snapshot = approve(project) / name
    body = snapshot.read_text().rsplit(',"hash":', 1)[0].replace("src/**", "**")
    snapshot.write_text(f'{body},"hash":"{hashlib.sha256(body.encode()).hexdigest()}"}}\n')
    assert name in project.json("replay", "--check", code=1)["problem"]
    project.ok("replay")
    project.ok("replay", "--check")


def verdicts(project):
    return [runs.judge_write(project, path)["verdict"] for path in ("src/app.txt", "docs/notes.md")]


def test_the_guard_does_not_read_the_whole_run(project):
    snapshot = approve(project) / "state.json"
    snapshot.unlink()
    snapshot.mkdir()
    assert project.run("status").code == 2
    assert verdicts(project) == ["allow", "block"]


@pytest.mark.parametrize("fault", ["missing", "edited", "behind"])
def test_the_guard_goes_by_the_log_when_its_view_is_not_to_be_trusted(project, fault):
    view = approve(project) / "policy.json"
    earlier = view.read_text()
    project.ok("accept", "docs/**")
    view.unlink()
    if fault != "missing":
        view.write_text(earlier if fault == "behind" else earlier.replace("src/**", "lib/**"))
    assert verdicts(project) == ["allow", "allow"]
    assert project.json("replay", "--check")["stale"] == ["policy.json"]


DAMAGE: dict[str, Callable[[list[str]], list[str]]] = {
    "edited": lambda lines: [line.replace("first", "fixed") for line in lines],
    "deleted": lambda lines: lines[:-2] + lines[-1:],
    "emptied": lambda lines: [*lines[:-2], "{}\n", lines[-1]],
    "cut short": lambda lines: lines[:-2],
}


@pytest.mark.parametrize("kind", DAMAGE)
def test_damage_blocks_writes_until_it_is_repaired(each_project: Project, kind: str) -> None:
    project, log = each_project, approve(each_project) / "events.jsonl"
    for note in ("kept", "first", "second"):
        project.ok("notes", note)
    damaged = "".join(DAMAGE[kind](log.read_text().splitlines(keepends=True)))
    log.write_text(damaged)
    before = project.snapshot()

    for verb in (["notes", "third"], ["done"], ["approve"]):
        error = project.json(*verb, code=1)["error"]
        assert error["code"] == "state-damaged" and "planrail repair" in error["help"]
    project.json("judge", "--checkpoint", "pre-tool", stdin=WRITE, code=1)
    project.json("judge", "--checkpoint", "pre-tool", stdin=READ)
    assert project.json("status")["run"]["stage"] == "build"
    assert not project.json("replay", "--check", code=1)["ok"]
    assert project.json("repair", "--dry-run")["runs"][0]["lost"] == 2
    assert project.snapshot() == before

    copy = project.json("repair")["runs"][0]["copy"]
    assert project.read(f"{copy}/events.jsonl") == damaged
    project.ok("notes", "third")
    assert notes(project) == ["kept", "third"]
    project.json("judge", "--checkpoint", "pre-tool", stdin=WRITE)


def test_a_run_whose_log_is_gone_can_be_started_again(project: Project) -> None:
    (approve(project) / "events.jsonl").unlink()
    assert project.json("notes", "x", code=1)["error"]["code"] == "state-damaged"
    assert project.json("repair")["runs"][0]["kept"] == 0
    assert project.json("status")["run"] is None
    approve(project)


def test_a_lost_baseline_blocks_until_it_is_replaced(project: Project) -> None:
    shutil.rmtree(approve(project) / "blobs")
    assert "planrail repair" in project.json("replay", "--check", code=1)["help"]
    project.json("judge", "--checkpoint", "finalize", code=1)
    assert project.json("status")["next"]["action"] == "repair"
    assert project.json("repair")["baseline_was_lost"]
    project.json("judge", "--checkpoint", "pre-mutation")
    project.write("stray.txt", "x")
    project.json("judge", "--checkpoint", "pre-mutation", code=1)


def test_repair_finds_the_current_run_again(project: Project) -> None:
    run = approve(project)
    project.write(".planrail/local/current.json", "")
    assert project.json("repair")["current_was_lost"]
    assert project.json("status")["run"]["id"] == run.name
    assert project.ok("repair").stdout == "Nothing is damaged.\n"


def test_a_pasted_token_is_in_no_file(each_project: Project) -> None:
    project, token = each_project, "ghp_" + "a1B2c3" * 6
    start(project, f"Greet, using {token}")
    project.ok("track", "--deliverable", f"A greeting for {token}")
    project.ok("plan", "-", "--reason", token, stdin=PLAN)
    project.ok("approve", f"go on with {token}")
    project.write("src/check.sh", f"echo {token}")
    project.ok("evidence", f"Logged in with {token}", "--for", "C2", "--command", f"login {token}")
    project.ok("notes", token)
    project.ok("progress", token)
    project.ok("block", token, "--unblock", token)
    project.ok("unblock", "--note", token)
    project.ok("validate", "--run")
    finding = {"severity": "low", "location": token, "problem": token, "fix": token}
    project.ok("review", "--verdict", "approved-with-notes", "--summary", token, "--file", "-", stdin=[finding])
    project.ok("approve")
    project.ok("done")
    stored = {path: content for path, content in project.snapshot().items() if path.startswith(".planrail/")}
    assert [
        path for path, content in stored.items() if token[4:] in path or token[4:].encode() in (content or b"")
    ] == []
    assert "Logged in with [REDACTED]" in project.ok("show", "evidence").stdout


def test_a_write_that_runs_out_of_room_is_an_error_and_leaves_the_run_usable(each_project: Project) -> None:
    project = each_project
    room = (start(project) / "events.jsonl").stat().st_size + 100

    def limit_file_size() -> None:
        signal.signal(signal.SIGXFSZ, signal.SIG_IGN)
        resource.setrlimit(resource.RLIMIT_FSIZE, (room, room))

    arguments = [project.command, "--json", "notes", "x" * 500]
    done = subprocess.run(
        arguments, cwd=project.root, env=project.env, capture_output=True, check=False, preexec_fn=limit_file_size
    )
    assert done.returncode == 2 and "events.jsonl" in json.loads(done.stdout)["error"]["message"]
    project.ok("notes", "later")
    assert notes(project) == ["later"]


def test_a_read_only_folder_can_still_be_read(each_project: Project) -> None:
    project, run = each_project, approve(each_project)
    unprivileged = ["setpriv", "--bounding-set=-dac_override", "--inh-caps=-dac_override"] if os.geteuid() == 0 else []
    run.chmod(0o555)
    if unprivileged and (not shutil.which("setpriv") or project.execute(*unprivileged, "test", "-w", run).code == 0):
        pytest.skip("root cannot be held to permissions here")
    before = project.snapshot()
    command = [*unprivileged, project.command, "--json"]
    assert project.execute(*command, "notes", "x", code=2).error["code"] == "permission-denied"
    for verb in (["status"], ["next"], ["replay", "--check"], ["judge", "--checkpoint", "pre-mutation"]):
        project.execute(*command, *verb, code=0)
    run.chmod(0o755)
    assert project.snapshot() == before


def test_a_closed_pipe_does_not_undo_or_fail_a_write(each_project: Project) -> None:
    start(each_project)
    reader, writer = os.pipe()
    os.close(reader)
    arguments = [each_project.command, "notes", "piped"]
    code = subprocess.call(arguments, cwd=each_project.root, env=each_project.env, stdout=writer, stderr=writer)
    os.close(writer)
    assert (code, notes(each_project)) == (0, ["piped"])


def test_a_copied_project_keeps_its_run(project: Project, tmp_path: Path) -> None:
    approve(project)
    copy = shutil.copytree(project.root, tmp_path / "copy")
    project.ok("-C", copy, "notes", "moved")
    project.ok("-C", copy, "judge", "--checkpoint", "pre-mutation")
    assert notes(project) == []
