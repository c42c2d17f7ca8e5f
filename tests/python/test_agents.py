"""The Claude Agent SDK's hooks, and the example orchestrator."""

from __future__ import annotations

import asyncio
import re
import sys
from typing import Any

import planrail
from agents.chat import FILES, propose
from support import REPOSITORY, Project


def test_the_sdk_hooks_guard_a_run(project: Project) -> None:
    project.write_all(FILES)
    project.commit()
    code = propose(project)
    hooks = planrail.claude_agent_hooks(project.root)

    def send(event: str, payload: object) -> Any:
        return asyncio.run(hooks[event][0].hooks[0](payload, "id", {"signal": None}))

    def decision(path: str, content: object = "x") -> Any:
        answer = send("PreToolUse", {"tool_name": "Write", "tool_input": {"file_path": path, "content": content}})
        return answer and answer["hookSpecificOutput"]["permissionDecision"]

    assert decision("src/app.js") == "ask"
    send("UserPromptSubmit", {"prompt": f"approve {code}"})
    assert decision("src/app.js") == {}
    assert decision("migrations/001.sql") == decision("src/app.js", object()) == "deny"
    assert send("Stop", {"stop_hook_active": False})["decision"] == "block"


def test_the_library_has_the_texts(project: Project) -> None:
    assert planrail.skills() == project.json("skills")


def test_the_example_orchestrator_reaches_a_certificate(project: Project) -> None:
    output = project.execute(sys.executable, REPOSITORY / "docs/examples/orchestrator.py", code=0).stdout
    assert all(part in output for part in ("sent back: ", "blocked: `src/version.py`", "proven"))


def test_the_pydantic_ai_example_is_refused_allowed_and_asked_about_and_reaches_a_certificate(project: Project) -> None:
    output = project.execute(sys.executable, REPOSITORY / "docs/examples/pydantic_ai_agent.py", code=0).stdout
    told = "told: planrail: `vendor.*told: Saved greeting.txt.*told: Saved NOTES.md.*the person said no.*proven"
    assert re.search(told, output, re.DOTALL)
