"""A working day: a second chat, a second task, a commit, a follow-up, and a chat whose hooks do not fire."""

from __future__ import annotations

import os
import pty
import subprocess

import pytest

from agents.chat import DRAFT, PLAN, PLAN_MODE_FILES, PLAN_MODE_PLAN, SILENT, START, Answer, Chat, propose, shell, write
from support import Project

OTHER_PLAN = "# Raise the rate\n\n1. Change `billing/rates.js`.\n\n## Verification\n- `grep -q 2 billing/rates.js`\n"
STOP = {"stop_hook_active": False}


@pytest.fixture
def project(project: Project) -> Project:
    project.write_all(PLAN_MODE_FILES)
    project.commit()
    return project


def prove(project: Project, content: str = "42") -> None:
    project.write("src/app.js", content)
    project.ok("validate", "--run")


def finish(project: Project) -> str:
    project.ok("approve")
    return project.ok("done").stdout


def current(project: Project) -> tuple[str, str]:
    run = project.json("status")["run"]
    return run["id"], run["stage"]


def present(chat: Chat, plan: str, session: str = "s") -> Answer:
    call = {"tool_name": "ExitPlanMode", "tool_input": {"plan": plan}, "permission_mode": "plan"}
    return chat.send("pre-tool", {**call, "session_id": session})


def accept(chat: Chat, plan: str, session: str = "s") -> Answer:
    present(chat, plan, session)
    return chat.send("post-tool", {"tool_name": "ExitPlanMode", "tool_response": {"plan": plan}, "session_id": session})


def test_stop_speaks_only_to_a_turn_that_built(project: Project) -> None:
    project.ok("approve", propose(project))
    chat = Chat(project)
    chat.before(write("src/app.js"), agent_id="its-subagent")
    for command in ("cat README.md", "planrail status", "sh tests/answer.sh"):
        chat.before(shell(command), session_id="reader")
    assert chat.send("stop", {**STOP, "session_id": "reader"}) == SILENT
    assert chat.send("stop", {**STOP, "background_tasks": [{"type": "subagent", "status": "running"}]}) == SILENT
    assert chat.send("stop", {**STOP, "background_tasks": [{"status": "completed"}]}).kind == "keep-going"
    assert chat.send("stop", STOP) == SILENT


def test_an_unrelated_plan_gets_its_own_run_once_it_is_accepted(project: Project) -> None:
    chat = Chat(project)
    accept(chat, PLAN_MODE_PLAN)
    prove(project)
    old, before = current(project)[0], project.ok("show", "plan").stdout
    asked = present(chat, OTHER_PLAN, "second").text
    assert (f"sets aside run {old}" in asked, "Allowed: billing/rates.js" in asked) == (True, True)
    assert current(project) == (old, "review")

    assert f"`planrail --run {old} approve`" in accept(chat, OTHER_PLAN, "second").shown
    assert (current(project)[0].endswith("raise-the-rate"), current(project)[1]) == (True, "build")
    assert project.ok("--run", old, "show", "plan").stdout == before
    assert "approve the finished work" in chat.before(shell(f"planrail --run {old} approve")).text
    chat.planrail("--run", old, "approve")
    assert "Completion certificate" in chat.planrail("--run", old, "done").stdout


@pytest.mark.parametrize(
    ("plan", "session", "is_revision"),
    [
        (PLAN_MODE_PLAN + "- `true` passes\n", "second", True),
        (PLAN_MODE_PLAN.replace("Correct the answer", "Another way"), "s", True),
        (PLAN_MODE_PLAN.replace("Correct the answer", "Add logging"), "second", False),
        (OTHER_PLAN, "s", False),
    ],
)
def test_a_revision_stays_in_its_run(project: Project, plan: str, session: str, is_revision: bool) -> None:
    chat = Chat(project)
    accept(chat, PLAN_MODE_PLAN)
    old = current(project)
    offered = f"--run {old[0]} abort" in accept(chat, plan, session).shown
    assert (current(project) == old, offered) == (is_revision, not is_revision)


def test_codex_accepts_an_unrelated_plan_by_its_prompt(project: Project) -> None:
    project.ok("approve", propose(project))
    chat = Chat(project, "codex")
    chat.send("stop", {"last_assistant_message": f"<proposed_plan>\n{OTHER_PLAN}</proposed_plan>"})
    assert "is set aside" in chat.prompt("Implement the plan.").shown
    assert chat.before(write("billing/rates.js")) == SILENT


def test_a_commit_of_proven_work_prompts_the_last_gate(project: Project) -> None:
    project.ok("approve", propose(project))
    chat, commit = Chat(project), shell("git add --all && git commit --message Answer")
    assert chat.after(commit) == SILENT
    prove(project)
    project.commit()
    assert chat.after(shell("git log --grep=commit")) == SILENT
    assert "planrail approve" in chat.after(commit).text


def test_a_follow_up_keeps_the_plan_and_costs_one_decision(project: Project) -> None:
    chat = Chat(project)
    project.ok("approve", propose(project))
    assert "to be done" in chat.planrail("start", "Add a semicolon", "--follow-up", code=2).stderr
    prove(project)
    finish(project)
    for request in ("Add a semicolon", "And a comment"):
        earlier = current(project)[0]
        assert "--follow-up" in project.ok("next").stdout
        chat.planrail("start", request, "--follow-up")
        kinds = [chat.before(write(path)).kind for path in ("src/app.js", "billing/rates.js", "migrations/2.sql")]
        assert kinds == ["pass", "ask", "block"]
        prove(project, f"42; // {request}")
        chat.planrail("done", code=1)
        certificate = finish(project)
        assert f"a person approved it in run {earlier}" in certificate
        assert "The answer is 42" in certificate


def test_a_follow_up_of_a_plan_that_no_person_saw_waits_for_one(project: Project) -> None:
    project.ok(*START, "--mode", "auto")
    project.write(DRAFT, PLAN)
    project.ok("plan", DRAFT)
    prove(project)
    project.ok("done")
    Chat(project).planrail("start", "Add a semicolon", "--follow-up")
    assert project.json("status")["run"]["awaiting"] == "plan"


@pytest.mark.parametrize("has_hooks", [True, False])
def test_a_chat_with_no_hooks_is_told_that_nothing_is_guarded(project: Project, has_hooks: bool) -> None:
    chat = Chat(project)
    chat.before(shell("planrail start --help"), session_id="earlier")
    chat.send("stop", {"session_id": "earlier"})
    if has_hooks:
        chat.before(shell("planrail start 'Correct the answer'"))
    said = [chat.planrail(*START).stdout, chat.planrail("next").stdout]
    assert "guarded" not in project.ok("next").stdout
    project.write(DRAFT, PLAN)
    project.ok("plan", DRAFT)
    project.ok("approve")
    project.write("src/app.js", "42")
    chat.planrail("validate", "--run")
    assert ["nothing is guarded" in text for text in said] == [not has_hooks] * 2
    assert ("nothing was guarded" in finish(project)) != has_hooks


@pytest.mark.parametrize(("markers", "code"), [("CLAUDECODE", 0), ("CLAUDECODE CLAUDE_CODE_CHILD_SESSION", 1)])
def test_the_terminal_in_the_persons_editor_is_theirs(project: Project, markers: str, code: int) -> None:
    propose(project)
    env, (main, screen) = {**project.env, **dict.fromkeys(markers.split(), "1")}, pty.openpty()
    ran = subprocess.run([project.command, "approve"], cwd=project.root, env=env, stdout=screen, check=False)
    os.close(main)
    os.close(screen)
    assert ran.returncode == code


def test_an_empty_git_folder_hides_no_run(project: Project) -> None:
    propose(project)
    (project.root / "src/.git").mkdir()
    assert project.json("status", cwd="src")["run"]["stage"] == "plan"
