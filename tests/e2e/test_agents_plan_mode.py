"""A plan from an agent's own plan mode, through the hooks."""

from __future__ import annotations

import json
from typing import Any

import pytest

from agents.chat import PLAN, PLAN_MODE_FILES, PLAN_MODE_PLAN, SILENT, START, Answer, Chat, propose, shell, write
from support import Project

PLANNING = {"permission_mode": "plan"}
VAGUE = "# Correct the answer\n\n1. Think hard.\n2. Change the number.\n"
BY_PLAN_MODE = {"kind": "person", "via": "plan_mode"}


@pytest.fixture
def project(project: Project) -> Project:
    project.write_all(PLAN_MODE_FILES)
    project.commit()
    return project


def exit_plan_mode(chat: Chat, event: str, plan: str, response: str = "Plan approved. Go on.") -> Answer:
    if chat.agent == "claude":
        part = {"tool_input": {"plan": plan}, **PLANNING} if event == "pre-tool" else {"tool_response": {"plan": plan}}
        return chat.send(event, {"tool_name": "ExitPlanMode", **part})
    (chat.project.temp / "plan.md").write_text(plan)
    call = {"tool_name": "exit_plan_mode", "tool_input": {"plan_filename": "plan.md"}}
    more = {"tool_response": {"llmContent": response}} if event == "post-tool" else {}
    return chat.send(event, {**call, **more}, env={"GEMINI_PLANS_DIR": str(chat.project.temp)})


def transcript(project: Project, *entries: Any) -> dict[str, str]:
    lines = "".join(json.dumps(entry, separators=(",", ":")) + "\n" for entry in entries)
    return {"transcript_path": str(project.write(project.temp / "transcript.jsonl", lines))}


def stage(project: Project) -> Any:
    return project.json("status")["run"]["stage"]


def test_the_agent_is_advised_once_for_each_plan(project: Project) -> None:
    chat = Chat(project)
    assert chat.prompt("What does it do?") == chat.after(shell("ls"), agent_id="helper", **PLANNING) == SILENT
    advice = chat.prompt("Correct it", **PLANNING).text
    assert [("Files to modify" in line, "Verification" in line) for line in advice.split("\n")] == [
        (True, False),
        (False, True),
    ]
    assert chat.prompt("And quickly", **PLANNING) == chat.after(shell("ls"), **PLANNING) == SILENT
    exit_plan_mode(chat, "post-tool", PLAN_MODE_PLAN)
    assert chat.after(shell("ls"), **PLANNING).text == advice


@pytest.mark.parametrize("agent", ["claude", "gemini"])
@pytest.mark.parametrize("plan", [VAGUE, "Just make it 42.", "# Goal: 42\n\nNo table.", "{not json", "TODO", "```\n?"])
def test_a_plan_that_names_nothing_goes_back_once_and_is_then_taken(project: Project, agent: str, plan: str) -> None:
    chat = Chat(project, agent)
    first, second = (exit_plan_mode(chat, "pre-tool", plan) for _ in range(2))
    assert (first.kind, "names no file" in first.text, "names no command" in first.text) == ("block", True, True)
    assert second.kind == ("ask" if agent == "claude" else "pass")
    assert "any path" in second.text + second.shown
    assert chat.before(write("src/app.js")).kind != "pass"
    assert "the plan is approved" in exit_plan_mode(chat, "post-tool", plan).text
    assert chat.before(write("src/app.js")) == SILENT
    assert project.json("show")["run"]["approvals"][0]["by"] == BY_PLAN_MODE


@pytest.mark.parametrize("title", ["# Correct the answer", "# Goal: Correct the answer", "\ufeff# Fix\r"])
def test_prose_with_no_steps_gives_its_files_and_checks(project: Project, title: str) -> None:
    plan = f"{title}\n\n## Fix\nChange the number in `src/app.js`.\n\n## Verification\nRun `sh tests/answer.sh`.\n"
    asked = exit_plan_mode(Chat(project), "pre-tool", plan)
    assert (asked.kind, "Allowed: src/app.js" in asked.text, "`sh tests/answer.sh`" in asked.text) == (
        "ask",
        True,
        True,
    )


def test_the_plan_as_the_person_edited_it_is_approved_and_shown(project: Project) -> None:
    chat = Chat(project)
    project.ok(*START[:2])
    exit_plan_mode(chat, "pre-tool", PLAN)
    assert "Allowed: README.md" in exit_plan_mode(chat, "post-tool", PLAN.replace("src/**", "README.md")).shown
    assert (chat.before(write("README.md")), chat.before(write("src/app.js")).kind) == (SILENT, "ask")


def test_gemini_is_given_globs_as_code_so_that_it_shows_their_stars(project: Project) -> None:
    assert "`Allowed: src/**`" in exit_plan_mode(Chat(project, "gemini"), "pre-tool", PLAN).shown.split("\n")


def test_the_kept_plan_is_amended_by_editing_it(project: Project) -> None:
    chat, draft = Chat(project), ".planrail/drafts/plan-mode.md"
    exit_plan_mode(chat, "post-tool", PLAN_MODE_PLAN)
    assert chat.before(write(draft)) == SILENT
    project.write(draft, project.read(draft).replace("- `src/app.js`", "- `billing/rates.js`\n- `src/app.js`"))
    chat.planrail("amend")
    assert chat.before(write("billing/rates.js")).kind == "ask"
    assert "billing/rates.js" in chat.before(shell("planrail approve")).text
    chat.planrail("approve")
    assert chat.before(write("billing/rates.js")) == SILENT


def test_a_rejected_or_unsound_plan_approves_nothing(project: Project) -> None:
    chat = Chat(project, "gemini")
    unsound = PLAN.replace("| src/** | C1 |", "| src/** | C9 |")
    assert "C9" in exit_plan_mode(chat, "pre-tool", unsound).text
    assert "C9" in exit_plan_mode(chat, "pre-tool", unsound).shown
    assert "C9" in exit_plan_mode(chat, "post-tool", unsound).text
    exit_plan_mode(chat, "pre-tool", PLAN)
    exit_plan_mode(chat, "post-tool", PLAN, "Plan rejected. User feedback: no")
    chat.send("session-start", {"source": "clear", "session_id": "next"})
    chat.before(shell("ls"), session_id="next")
    assert stage(project) == "plan"


def test_a_plan_that_headless_gemini_approves_by_itself_waits_for_a_person(project: Project) -> None:
    chat = Chat(project, "gemini")
    exit_plan_mode(chat, "pre-tool", PLAN)
    exit_plan_mode(chat, "post-tool", PLAN, "Plan approved. Switching to YOLO mode (all tool calls auto-approved).")
    chat.prompt(chat.before(write("src/app.js")).phrase)
    assert project.json("show")["run"]["approvals"][0]["by"] == {"kind": "person", "via": "prompt"}


def clear_context(project: Project) -> Chat:
    chat = Chat(project)
    exit_plan_mode(chat, "pre-tool", PLAN)
    chat.send("session-start", {"source": "clear", "session_id": "next"})
    return chat


def test_a_session_that_starts_work_unprompted_was_handed_the_plan(project: Project) -> None:
    chat = clear_context(project)
    assert chat.before(write("src/app.js"), session_id="another").kind == "ask"
    assert chat.before(write("src/app.js"), session_id="next").kind == "pass"
    assert project.json("show")["run"]["approvals"][0]["by"] == BY_PLAN_MODE


def test_the_plan_that_opens_the_new_session_is_the_one_approved(project: Project) -> None:
    opening = transcript(
        project, {"type": "mode"}, {"type": "user", "planContent": PLAN.replace("src/**", "README.md")}
    )
    assert "Allowed: README.md" in clear_context(project).prompt("Wait", session_id="next", **opening).shown
    assert stage(project) == "build"


@pytest.mark.parametrize("sign", ["prompt", "transcript", "amended"])
def test_clearing_the_context_is_no_yes_by_itself(project: Project, sign: str) -> None:
    chat, more = clear_context(project), {}
    if sign == "prompt":
        chat.prompt("Something else", session_id="next")
    elif sign == "transcript":
        more = transcript(project, {"type": "user", "message": {"content": "/clear"}})
    else:
        project.ok("guardrails", "set", "--allow", "billing/**")
    assert chat.before(write("src/app.js"), session_id="next", **more).kind == "ask"
    assert stage(project) == "plan"


def test_claudes_plans_folder_is_open_to_plan_mode_only(project: Project) -> None:
    project.write(".claude/settings.local.json", '{"plansDirectory": "./plans/", // ours\n}')
    project.ok("approve", propose(project))
    chat = Chat(project)
    assert chat.before(write("plans/otter.md"), **PLANNING) == SILENT
    assert chat.before(write("plans/otter.md")).kind == "ask"
    for path in ("plans/otter.js", "plans/../README.md"):
        assert chat.before(write(path), **PLANNING).kind == "ask"

    file = project.write("plans/otter.md", PLAN_MODE_PLAN)
    assert chat.after(write("plans/otter.md"), **PLANNING).shown == ""
    chat.send("post-tool", {"tool_name": "ExitPlanMode", "tool_response": {"filePath": str(file)}})
    assert (stage(project), project.json("show")["run"]["drift"]) == ("build", [])


def test_geminis_plan_file_is_not_the_projects(project: Project) -> None:
    chat = Chat(project, "gemini")
    propose(project)
    env = {"GEMINI_PLANS_DIR": str(project.home / ".gemini/tmp/plans")}
    kinds = {"answer.md": "pass", "README.md": "block", "docs/answer.md": "block", "answer.js": "block"}
    assert {path: chat.send("pre-tool", chat.payload(write(path), True), env=env).kind for path in kinds} == kinds


@pytest.mark.parametrize(
    ("prompts", "expected"),
    [(["Implement the plan."], "build"), (["No, think again", "Implement the plan."], "plan"), (["Go"], "plan")],
)
def test_codex_presents_its_plan_at_the_end_of_a_turn(project: Project, prompts: list[str], expected: str) -> None:
    chat = Chat(project, "codex")
    kept = transcript(project, {"payload": {"turn_id": "first", "item": {"type": "Plan", "text": PLAN}}})
    assert chat.send("stop", {"turn_id": "second", **kept}) == SILENT
    assert "Allowed: src/**" in chat.send("stop", {"turn_id": "first", **kept}).shown
    for prompt in prompts:
        chat.prompt(prompt)
    assert stage(project) == expected
