from __future__ import annotations

import asyncio
import importlib
import json
import os
from collections.abc import Awaitable, Callable
from types import SimpleNamespace
from typing import Any

from . import _engine
from ._host import Host

_EVENTS = {
    "PreToolUse": "pre-tool",
    "PostToolUse": "post-tool",
    "PostToolUseFailure": "post-tool",
    "UserPromptSubmit": "prompt",
    "SessionStart": "session-start",
    "PreCompact": "pre-compact",
    "Stop": "stop",
}


def claude_agent_hooks(root: str | os.PathLike[str] | None = None, *, host: Host | None = None) -> dict[Any, list[Any]]:
    """Hooks for the Claude Agent SDK: `ClaudeAgentOptions(hooks=claude_agent_hooks())`.

    Each event maps to a list of one `HookMatcher`, or of an object with the same fields if the SDK is not installed.

    Args:
        root: A folder of the project, for when the session's own folder is not in one.
    """
    try:
        matcher = importlib.import_module("claude_agent_sdk").HookMatcher
    except ModuleNotFoundError:
        matcher = SimpleNamespace

    def callback(event: str) -> Callable[..., Awaitable[dict[str, Any]]]:
        async def answer(payload: object, _tool_use_id: object = None, _context: object = None) -> dict[str, Any]:
            try:
                # As text, a payload that the engine cannot read is answered instead of raised.
                request = _engine.given(
                    {"agent": "claude", "event": event, "payload": json.dumps(payload), "root": root}
                )
                return (await asyncio.to_thread(_engine.call, host, "hook", request))["output"] or {}
            except Exception as error:
                # The SDK runs the tool if its hook raises.
                if event != "pre-tool":
                    raise
                reason = f"planrail could not judge this call: {error}"
                denial = {"permissionDecision": "deny", "permissionDecisionReason": reason}
                return {"hookSpecificOutput": {"hookEventName": "PreToolUse", **denial}}

        return answer

    return {name: [matcher(matcher=None, hooks=[callback(event)], timeout=None)] for name, event in _EVENTS.items()}
