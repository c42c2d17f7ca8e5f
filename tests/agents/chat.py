"""Plays an agent's side of its hook protocol, with no client, and checks the shape of every answer."""

from __future__ import annotations

import re
from dataclasses import dataclass, field
from typing import Any
from uuid import uuid4

from support import Project, Result

AGENTS = ("claude", "codex", "gemini", "cursor", "opencode", "pi")
SHELL_MARKERS = {
    "claude": "CLAUDECODE",
    "codex": "CODEX_THREAD_ID",
    "gemini": "GEMINI_CLI",
    "cursor": "CURSOR_AGENT",
    "opencode": "OPENCODE",
    "pi": "PI_CODING_AGENT",
}
FILES = {
    "src/app.js": "exports.answer = 41;\n",
    "migrations/001.sql": "SELECT 1;\n",
    "README.md": "# Demo\n",
    "stray.sh": "echo stray > stray.txt\n",
}
PLAN = """\
# Goal: Correct the answer
## Non-goals
- `migrations/` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | The answer is 42 | `grep -rq 42 src` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Change the number | src/** | C1 | `grep -rq 42 src` exits 0 |
"""
# A plan as an agent writes it in plan mode, and the project that it is for.
PLAN_MODE_FILES = {**FILES, "tests/answer.sh": "grep -q 42 src/app.js\n", "billing/rates.js": "exports.rate = 1;\n"}
PLAN_MODE_PLAN = """\
# Correct the answer

## Context
The app answers 41.

## Files to modify
- `src/app.js`: the number

## Steps
1. Change the number.
2. Read the result through.

## Verification
- `sh tests/answer.sh` passes
"""
DRAFT = ".planrail/drafts/plan.md"
TRACK = ("--deliverable", "A change to the code", "--done", "The answer is 42", "--wrong", "A migration changes")
START = ("start", "Correct the answer", *TRACK)


def propose(project: Project, plan: str = PLAN, *options: str) -> str:
    """Starts a run with a plan that waits for approval, and returns its hash."""
    project.ok(*START)
    project.write(DRAFT, plan)
    return str(project.json("plan", DRAFT, *options)["run"]["hash"])


@dataclass(frozen=True)
class Answer:
    """`kind` is pass, block, ask or keep-going."""

    kind: str = "pass"
    text: str = ""
    """The reason, or what the model is told."""
    shown: str = ""
    """What the person is told."""

    @property
    def phrase(self) -> str:
        """What the person is asked to type."""
        return str(re.findall(r"`(approve [0-9a-f]+)`", self.text)[-1])


SILENT = Answer()


def read_answer(agent: str, event: str, result: Result) -> Answer:
    assert (result.code, result.stderr) == (0, "")
    output = result.json if result.stdout else {}
    if agent in ("opencode", "pi"):
        kind = "ask" if output.pop("ask", False) else "block"
        answer = Answer(kind, output.pop("reason")) if output.pop("block", False) else None
        answer = answer or (Answer("keep-going", output.pop("keep_going")) if "keep_going" in output else None)
        answer = answer or Answer("pass", output.pop("context", ""), output.pop("notice", ""))
    elif agent == "cursor":
        kind = {"allow": "pass", "deny": "block", "ask": "ask"}[output.pop("permission")] if event == "pre-tool" else ""
        assert event != "prompt" or output.pop("continue") is True
        if event == "stop" and output:
            answer = Answer("keep-going", output.pop("followup_message"))
        else:
            text = output.pop("agent_message" if kind else "additional_context", "")
            answer = Answer(kind or "pass", text, output.pop("user_message", ""))
    elif "decision" in output:
        assert (output.pop("decision"), event) in {("block", "stop"), ("deny", agent == "gemini" and "pre-tool")}
        answer = Answer("keep-going" if event == "stop" else "block", output.pop("reason"))
    else:
        inner = output.pop("hookSpecificOutput", {})
        assert not inner or inner.pop("hookEventName").startswith(event_name(agent, event))
        if "permissionDecision" in inner:
            kinds = {"claude": {"deny": "block", "ask": "ask"}, "codex": {"deny": "block"}}[agent]
            answer = Answer(kinds[inner.pop("permissionDecision")], inner.pop("permissionDecisionReason"))
            if answer.kind == "ask" and "updatedInput" in inner:
                assert "plan" in inner.pop("updatedInput"), "only the plan dialog gets its input back"
        else:
            answer = Answer("pass", inner.pop("additionalContext", ""), output.pop("systemMessage", ""))
        assert inner == {}
    assert output == {}, "Codex ignores an answer with an unknown key"
    assert answer.kind == "pass" or answer.text
    return answer


def event_name(agent: str, event: str) -> str:
    names = {
        "pre-tool": ("PreToolUse", "BeforeTool"),
        "post-tool": ("PostToolUse", "AfterTool"),
        "prompt": ("UserPromptSubmit", "BeforeAgent"),
        "session-start": ("SessionStart", "SessionStart"),
    }
    return names[event][agent == "gemini"]


@dataclass(frozen=True)
class Call:
    is_shell: bool
    subject: str
    id: str = field(default_factory=lambda: uuid4().hex)


def write(path: str) -> Call:
    return Call(False, path)


def shell(command: str) -> Call:
    return Call(True, command)


@dataclass
class Chat:
    project: Project
    agent: str = "claude"
    cwd: str = "."

    def send(self, event: str, payload: object, **options: Any) -> Answer:
        if isinstance(payload, dict):
            folder = "directory" if self.agent == "opencode" else "cwd"
            payload = {folder: str(self.project.root / self.cwd), "session_id": "s", **payload}
        result = self.project.run("hook", event, "--agent", self.agent, stdin=payload, **{"cwd": self.cwd, **options})
        return read_answer(self.agent, event, result)

    def payload(self, call: Call, is_before: bool) -> dict[str, Any]:
        patch = f"*** Begin Patch\n*** Add File: {call.subject}\n+x\n*** End Patch\n"
        shell_tool, write_tool, written = {
            "claude": ("Bash", "Write", {"file_path": call.subject}),
            "codex": ("Bash", "apply_patch", {"command": patch}),
            "gemini": ("run_shell_command", "write_file", {"file_path": call.subject}),
            "cursor": ("Shell", "Write", {"file_path": call.subject}),
            "opencode": ("bash", "write", {"filePath": call.subject}),
            "pi": ("bash", "write", {"path": call.subject}),
        }[self.agent]
        tool, given = (shell_tool, {"command": call.subject}) if call.is_shell else (write_tool, written)
        if self.agent == "opencode":
            about = {"tool": tool, "callID": call.id}
            return {"input": about, "output": {"args": given}} if is_before else {"input": {**about, "args": given}}
        if self.agent == "pi":
            return {"toolName": tool, "toolCallId": call.id, "input": given}
        if self.agent == "cursor" and call.is_shell and is_before:
            return {"hook_event_name": "beforeShellExecution", "command": call.subject}
        return {"tool_name": tool, "tool_input": given, **({} if self.agent == "gemini" else {"tool_use_id": call.id})}

    def before(self, call: Call, **more: object) -> Answer:
        return self.send("pre-tool", {**self.payload(call, True), **more})

    def after(self, call: Call, **more: object) -> Answer:
        return self.send("post-tool", {**self.payload(call, False), **more})

    def prompt(self, text: str, **more: object) -> Answer:
        shapes: dict[str, dict[str, Any]] = {
            "opencode": {"input": {"agent": "build"}, "output": {"parts": [{"type": "text", "text": text}]}},
            "pi": {"text": text, "source": "interactive"},
        }
        return self.send("prompt", {**shapes.get(self.agent, {"prompt": text}), **more})

    def planrail(self, *arguments: str, code: int = 0) -> Any:
        """Runs planrail in the agent's shell."""
        return self.project.run(*arguments, cwd=self.cwd, env={SHELL_MARKERS[self.agent]: "1"}, code=code)
