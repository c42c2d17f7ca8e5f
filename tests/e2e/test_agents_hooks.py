"""Hooks during a run: blocks, drift, compaction, stopping, and input that is broken."""

from __future__ import annotations

import json
from collections.abc import Callable
from typing import Any

import pytest

from agents.chat import AGENTS, FILES, SILENT, Chat, propose, shell, write
from support import Project

each_agent = pytest.mark.parametrize("agent", AGENTS)


@pytest.fixture
def project(project: Project) -> Project:
    project.write_all(FILES)
    project.commit()
    return project


@pytest.fixture
def building(project: Project) -> Project:
    propose(project)
    project.ok("approve")
    return project


@each_agent
def test_allow_is_no_opinion_and_only_the_first_leaves_a_note(building: Project, agent: str) -> None:
    assert Chat(building, agent).before(write("src/app.js")) == SILENT
    chat, before = Chat(building, agent, cwd="src"), building.snapshot()
    for call in (write("new.js"), shell("echo x > new.js"), shell("cat ../migrations/001.sql")):
        assert (chat.before(call), chat.after(call)) == (SILENT, SILENT)
    assert building.snapshot() == before
    for call in (write("../migrations/002.sql"), write("../.planrail/config.yml"), shell("rm -r ../.planrail")):
        assert chat.before(call).kind == "block"
    assert "hook settings" in chat.before(write("../.claude/settings.json")).text


@pytest.mark.parametrize("broken", ["modee: auto\n", "checks: [open\n", "require_plan: maybe\n", "just words\n"])
def test_a_broken_config_warns_at_each_write_and_locks_nobody_out(project: Project, broken: str) -> None:
    project.write(".planrail/config.yml", broken)
    chat = Chat(project, "claude")
    answer = chat.before(write("new.js"))
    assert (answer.kind, ".planrail/config.yml" in answer.text) == ("pass", True)
    assert chat.before(shell("ls")) == SILENT


def test_a_mistake_in_the_config_leaves_its_other_keys_in_force(project: Project) -> None:
    project.write(".planrail/config.yml", "checks: [open\nrequire_plan: true\n")
    assert Chat(project, "claude").before(write("new.js")).kind == "block"


def test_a_broken_config_leaves_a_run_guarded(building: Project) -> None:
    building.write(".planrail/config.yml", "guard:\n  commands: 3\n")
    chat = Chat(building, "claude")
    answer = chat.before(write("src/new.js"))
    assert (answer.kind, "guard.commands" in answer.text) == ("pass", True)
    assert chat.before(write("migrations/002.sql")).kind == "block"


@each_agent
def test_drift_is_reported_once(building: Project, agent: str) -> None:
    chat, call = Chat(building, agent), shell("sh stray.sh")
    assert chat.before(call) == SILENT
    building.execute("sh", "stray.sh")
    assert "planrail accept stray.txt" in chat.after(call).text
    assert chat.after(call) == SILENT
    assert chat.before(write("src/new.js")) == SILENT
    assert chat.before(shell("rm stray.txt")) == SILENT


def test_the_project_is_found_wherever_a_command_runs(building: Project, make_project: Callable[..., Project]) -> None:
    library = make_project("library")
    building.git("-c", "protocol.file.allow=always", "submodule", "add", library.root, "src/library")
    call = shell(f"rm {building.root}/migrations/001.sql")
    for cwd in (building.temp, building.root / "src/library", building.root / "gone/too", library.root):
        assert Chat(building, "codex").before(call, cwd=str(cwd)).kind == "block"

    building.git("worktree", "add", "--detach", ".claude/worktrees/other")
    assert Chat(building).before(write("README.md"), cwd=str(building.root / ".claude/worktrees/other")).kind == "ask"


def test_cursor_is_recognised_in_claudes_hooks(building: Project) -> None:
    payload = {"cursor_version": "3", "tool_name": "Write", "tool_input": {"file_path": "README.md"}}
    hook = ("hook", "pre-tool", "--agent=claude")
    assert building.ok(*hook, stdin=payload).json["permission"] == "deny"
    building.ok("install", "--agent", "cursor")
    assert building.ok(*hook, stdin=payload).json == {"permission": "allow"}


@each_agent
def test_a_session_starts_with_the_run_restated(project: Project, agent: str) -> None:
    chat = Chat(project, agent)
    assert chat.send("session-start", {}) == SILENT
    code = propose(project)
    text = chat.send("session-start", {}).text
    assert all(part in text for part in ("Correct the answer", "not approved", f"approve {code}"))


@each_agent
def test_compaction_saves_a_checkpoint_and_restates(building: Project, agent: str) -> None:
    chat = Chat(building, agent)
    (log,) = building.root.glob(".planrail/runs/*/events.jsonl")
    for _ in range(2):
        assert chat.send("pre-compact", {"trigger": "auto"}).kind == "pass"
    assert log.read_text().count('"checkpoint"') == (1 if agent == "gemini" else 2), "Gemini calls on every turn"
    if agent in ("claude", "codex", "pi"):
        restated = chat.send("post-compact" if agent == "pi" else "session-start", {"source": "compact"})
    else:
        restated = chat.after(shell("ls"))
    assert "the plan is approved" in restated.text
    assert chat.after(shell("ls")) == SILENT


@each_agent
def test_stop_objects_once_to_unproven_work(project: Project, agent: str) -> None:
    chat = Chat(project, agent)

    def stop(again: bool = False) -> str:
        chat.before(write("src/app.js"))
        flags: dict[str, Any] = {"cursor": {"loop_count": int(again)}, "opencode": {}, "pi": {}}
        return chat.send("stop", flags.get(agent, {"stop_hook_active": again})).kind

    assert stop() == "pass"
    propose(project)
    assert stop() == "pass"
    project.ok("approve")
    assert (stop(), stop(again=True)) == ("keep-going", "pass")
    project.ok("block", "It needs a password")
    assert stop() == "pass"
    project.ok("unblock")
    project.write("src/app.js", "42")
    project.ok("validate", "--run")
    assert stop() == "pass"


BROKEN = ["", "{", "[]", "null", "{}", b"\xff\x00", '{"tool_name": 7}', "[" * 9000, "x" * (17 << 20)]


@each_agent
def test_a_broken_payload_blocks_a_tool_but_never_the_person(building: Project, agent: str) -> None:
    chat = Chat(building, agent)
    for payload in BROKEN:
        assert "planrail pause" in chat.send("pre-tool", payload).text
    for event in ("prompt", "post-tool", "session-start", "pre-compact", "post-compact", "stop"):
        assert chat.send(event, "{").kind == "pass"
    building.ok("pause")
    answer = chat.send("pre-tool", "{")
    assert (answer.kind, "not valid JSON" in answer.shown) == ("pass", True)


@pytest.mark.parametrize("given", [None, {}, {"file_path": 3}, {"file_path": ""}, ["a"]])
@pytest.mark.parametrize("tool", ["Write", "Bash", "apply_patch"])
def test_a_tool_with_no_target_is_blocked(building: Project, tool: str, given: object) -> None:
    if not (tool == "Bash" and given == ["a"]):
        assert Chat(building).send("pre-tool", {"tool_name": tool, "tool_input": given}).kind == "block"
    assert Chat(building).send("pre-tool", {"tool_name": "SomethingNew", "tool_input": given}) == SILENT


def test_odd_encodings_are_read(building: Project) -> None:
    def payload(path: str, content: str) -> str:
        return json.dumps({"tool_name": "Write", "tool_input": {"file_path": path, "content": content}})

    for path, kind in (("src/a.js", "pass"), ("migrations/a.sql", "block")):
        plain = payload(path, "x")
        for sent in (
            "\ufeff" + plain,
            plain.encode("utf-16"),
            payload(path, "\ud83d \\ud83d"),
            payload(path, "x" * 300_000),
        ):
            answer = Chat(building).send("pre-tool", sent)
            assert (answer.kind, path in answer.text) == (kind, kind == "block")


@each_agent
@pytest.mark.parametrize("file", ["runs/*/events.jsonl", "local/current.json"])
def test_damage_blocks_writes_and_leaves_a_way_out(building: Project, agent: str, file: str) -> None:
    (damaged,) = building.root.glob(f".planrail/{file}")
    damaged.write_text("{}\n" if "events" in file else "{")
    chat, way_out = Chat(building, agent), "planrail repair"
    blocked = chat.before(write("src/new.js"))
    assert (blocked.kind, way_out in blocked.text) == ("block", True)
    assert chat.before(shell("cat src/app.js")) == SILENT
    assert way_out in chat.send("session-start", {}).text
    assert chat.prompt("What happened?").kind == chat.send("stop", {}).kind == "pass"
    assert way_out in building.run("doctor", code=1).stdout
    building.ok("uninstall")


def test_doctor_knows_whether_a_hook_has_fired(project: Project) -> None:
    def fired() -> Any:
        return [
            check["status"]
            for check in project.run("doctor", "--json").json["checks"]
            if check["check"] == "hook-fired"
        ]

    project.ok("install", "--agent", "claude,codex")
    assert fired() == ["warning", "warning"]
    Chat(project, "codex").before(shell("ls"))
    assert fired() == ["warning", "ok"]
    project.write(".codex/hooks.json", project.read(".codex/hooks.json").replace("60", "5"))
    project.ok("sync")
    assert fired() == ["warning", "warning"]


def test_the_bare_command_and_the_status_line(project: Project) -> None:
    (project.root / ".codex").mkdir()
    assert "planrail install --agent" in project.ok().stdout
    assert project.ok("status", "--line").stdout == "planrail: no run\n"
    code = propose(project)
    assert project.ok().stdout == project.ok("status").stdout
    assert project.ok("status", "--line").stdout == f"planrail: plan, waiting on you: approve {code}\n"
    project.ok("approve")
    project.write("stray.txt", "")
    assert project.ok("status", "--line").stdout == "planrail: build, 0/1 steps, 0/1 criteria, 1 drifted\n"
    project.ok("pause")
    assert project.ok("status", "--line").stdout == "planrail: paused\n"
