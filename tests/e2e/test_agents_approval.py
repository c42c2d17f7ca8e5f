"""A person's yes in the chat: dialogs and their tickets, typed phrases, and an ordinary day."""

from __future__ import annotations

import json
import shlex
from collections.abc import Callable
from typing import Any

import pytest

from agents.chat import AGENTS, DRAFT, FILES, PLAN, SILENT, START, Call, Chat, propose, shell, write
from support import Project

RULES = "## Quality\n- [RULE-001] Leave the entry point alone (2026-01-05, project: demo)\n  - Paths: `src/app.js`\n"
CANNOT_ASK = ("codex", "gemini", "cursor", "opencode", "pi")


@pytest.fixture
def project(project: Project) -> Project:
    project.write_all(FILES)
    project.commit()
    return project


def stage(project: Project) -> str:
    return str(project.json("status")["run"]["stage"])


def approver(project: Project) -> Any:
    return project.json("show")["run"]["approvals"][0]["by"]


@pytest.mark.parametrize("agent", AGENTS)
def test_an_agents_own_approve_does_not_count(project: Project, agent: str) -> None:
    propose(project)
    chat = Chat(project, agent)
    for verb in ("approve", "abort", "pause", "uninstall"):
        assert "needs-person" in chat.planrail(verb, code=1).stderr
    assert stage(project) == "plan"


@pytest.mark.parametrize("agent", ["claude", "pi"])
def test_a_dialog_shows_the_plan_and_its_yes_counts_once(project: Project, agent: str) -> None:
    code = propose(project)
    chat = Chat(project, agent)
    asked = chat.before(shell("cd src && planrail approve 2>&1 | tail"), can_ask=True)
    assert asked.kind == "ask"
    assert all(part in asked.text for part in (code, "The answer is 42", "src/**", "migrations"))
    chat.planrail("abort", code=1)
    chat.planrail("approve")
    assert approver(project) == {"kind": "person", "via": "dialog"}
    project.write("src/app.js", "42")
    chat.planrail("validate", "--run")
    chat.planrail("approve", code=1)


AFTER_A_NO: dict[str, Callable[[Chat, Call], object]] = {
    "a script": lambda chat, _: chat.before(shell("sh stray.sh")),
    "a new subagent": lambda chat, _: chat.send("pre-tool", {"tool_name": "Agent", "tool_input": {"prompt": "Go"}}),
    "a prompt": lambda chat, _: chat.prompt("No, wait"),
    "the turn's end": lambda chat, _: chat.send("stop", {}),
    "the call's end": lambda chat, call: chat.after(call),
    "a new plan": lambda chat, _: chat.planrail("plan", DRAFT, "--allow", "**"),
}


@pytest.mark.parametrize("then", AFTER_A_NO)
def test_an_unused_ticket_lapses(project: Project, then: str) -> None:
    propose(project)
    chat, call = Chat(project), shell("planrail approve")
    assert chat.before(call).kind == "ask"
    AFTER_A_NO[then](chat, call)
    chat.planrail("approve", code=1)


def test_a_ticket_outlasts_calls_that_run_beside_it(project: Project) -> None:
    propose(project)
    chat = Chat(project)
    chat.before(shell("planrail approve"))
    chat.before(shell("ls"))
    chat.before(shell("sh stray.sh"), agent_id="other")
    chat.before(shell("sh stray.sh"), session_id="second")
    chat.planrail("approve")


@pytest.mark.parametrize("is_declined", [True, False])
def test_another_subagents_script_cannot_use_a_ticket_that_was_declined(project: Project, is_declined: bool) -> None:
    propose(project)
    chat, call, transcript = Chat(project), shell("planrail approve"), project.home / "chat.jsonl"
    chat.before(call)
    result = {"type": "tool_result", "is_error": True, "tool_use_id": call.id if is_declined else f"{call.id}-other"}
    transcript.write_text(json.dumps({"type": "user", "message": {"content": [result]}}))
    chat.before(shell("sh stray.sh"), agent_id="other", transcript_path=str(transcript))
    chat.planrail("approve", code=1 if is_declined else 0)


@pytest.mark.parametrize("agent", AGENTS)
def test_a_persons_verbs_need_a_person(project: Project, agent: str) -> None:
    propose(project)
    for verb in (
        "accept README.md",
        "limit --tokens 9",
        "abort",
        "pause",
        "switch x",
        "uninstall",
        "hook prompt --agent pi",
    ):
        assert Chat(project, agent).before(shell(f"planrail {verb}")).kind == (
            "block" if agent in CANNOT_ASK else "ask"
        )


@pytest.mark.parametrize("agent", ["claude", "codex"])
def test_a_yes_departs_from_a_learned_rule(project: Project, agent: str) -> None:
    project.write(".planrail/rules.md", RULES)
    project.ok("approve", propose(project))
    chat, call = Chat(project, agent), write("src/app.js")
    assert "RULE-001" in chat.send("session-start", {}).text
    answer = chat.before(call)
    assert "RULE-001" in answer.text
    chat.after(call) if answer.kind == "ask" else chat.prompt(answer.phrase)
    assert chat.before(write("src/app.js")) == SILENT


def test_a_write_that_an_ask_let_through_is_accepted(project: Project) -> None:
    project.ok("approve", propose(project))
    chat, refused, allowed = Chat(project, cwd="src"), write("../README.md"), write("../docs/new/a.md")
    assert chat.before(refused).kind == chat.before(allowed).kind == "ask"
    project.write("docs/new/a.md", "x")
    assert chat.after(allowed) == SILENT
    assert chat.before(write("../docs/new/a.md")) == SILENT
    assert chat.before(write("../docs/new/b.md")).kind == chat.before(write("../README.md")).kind == "ask"


@pytest.mark.parametrize("agent", AGENTS)
def test_only_the_exact_phrase_approves(project: Project, agent: str) -> None:
    code = propose(project)
    chat = Chat(project, agent)
    for text in ("approve", f"do not approve {code}", f"approve {code} if it is fine", f"approve {code[:2]}", code):
        assert chat.prompt(text) == SILENT
    assert "nothing was approved" in chat.prompt("approve " + "0" * len(code)).shown
    assert stage(project) == "plan"
    assert "Approved the plan" in chat.prompt(f" Approve {code}\n").shown
    assert approver(project) == {"kind": "person", "via": "prompt"}


def test_gemini_may_put_a_hooks_words_before_the_phrase(project: Project) -> None:
    code, chat = propose(project), Chat(project, "gemini")
    assert chat.prompt(f"<hook_context>approve {code}</hook_context>\n\nHello") == SILENT
    assert chat.send("prompt", {"prompt": f"approve {code}", "agent_id": "other"}) == SILENT
    chat.prompt(f"<hook_context>The plan waits.</hook_context>\n\napprove {code}")
    assert stage(project) == "build"


@pytest.mark.parametrize("agent", CANNOT_ASK)
def test_every_approvable_block_has_a_phrase(project: Project, agent: str) -> None:
    code = propose(project)
    chat = Chat(project, agent)
    assert chat.before(write("src/a.js")).phrase == chat.before(shell("planrail approve")).phrase == f"approve {code}"
    chat.prompt(f"approve {code}")

    chat.prompt(chat.before(write("README.md")).phrase)
    assert chat.before(write("README.md")) == SILENT

    chat.prompt(chat.before(shell("git reset --hard")).phrase)
    assert chat.before(shell("git clean -fdx")).kind == "block"
    assert chat.before(shell("git reset --hard")) == SILENT
    assert chat.before(shell("git reset --hard")).kind == "block"

    chat.prompt(chat.before(shell("planrail abort")).phrase)
    assert chat.before(shell("planrail abort")) == SILENT
    chat.planrail("abort")
    assert stage(project) == "abandoned"


@pytest.mark.parametrize("agent", AGENTS)
def test_an_ordinary_day_asks_three_times(project: Project, make_project: Callable[..., Project], agent: str) -> None:
    colleague = make_project("colleague", git=False)
    colleague.git("clone", "--quiet", project.root, ".")
    project.git("branch", "older")
    chat, asked = Chat(project, agent), []

    def do(call: Call, content: str = "") -> None:
        answer = chat.before(call)
        if answer.kind != "pass":
            asked.append(call.subject)
        if answer.kind == "block":
            chat.prompt(answer.phrase)
            if call.subject == "planrail approve":
                return
            assert chat.before(call) == SILENT
        program, *arguments = shlex.split(call.subject)
        if not call.is_shell:
            project.write(call.subject, content)
        elif program == "planrail":
            chat.planrail(*arguments)
        else:
            project.execute(program, *arguments, code=0)
        assert "accept" not in chat.after(call).text.replace("Also accepted", ""), "nothing is drift"

    assert chat.send("session-start", {}) == SILENT
    do(write("README.md"), "# A demo\n")
    do(shell("git commit --quiet --all --message Typo"))
    assert chat.send("stop", {}) == SILENT

    do(shell(shlex.join(["planrail", *START])))
    do(write(DRAFT), PLAN)
    do(shell(f"planrail plan {DRAFT}"))
    do(shell("planrail approve"))
    do(write("src/app.js"), "exports.answer = 42;\n")
    do(write("CHANGES.md"), "- The answer\n")
    do(write("CHANGES.md"), "- The answer is 42\n")
    do(shell("git add --all"))
    do(shell("git commit --quiet --message Answer"))

    colleague.write("migrations/002.sql", "SELECT 2;\n")
    colleague.commit()
    do(shell(f"git pull --quiet --rebase {colleague.root} main"))
    chat.send("pre-compact", {"trigger": "auto"})
    assert "the plan is approved" in chat.send("session-start", {"source": "compact"}).text
    do(shell("git checkout --quiet older"))
    do(shell("cat src/app.js"))
    do(shell("git checkout --quiet main"))

    do(shell("planrail validate --run"))
    assert chat.send("stop", {}) == SILENT
    do(shell("planrail approve"))
    do(shell("planrail done"))
    assert stage(project) == "done"
    assert asked == ["planrail approve", "CHANGES.md", "planrail approve"]
