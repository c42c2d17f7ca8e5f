from __future__ import annotations

import os
from collections.abc import Mapping

from . import _native
from ._engine import to_json
from ._host import Host
from .types import GuardrailsInput, ToolCall, Verdict


class Guard:
    """Judges tool calls against guardrails that count as approved. It needs no run, and writes nothing.

    Args:
        guardrails: The bounds, or the content of a `guardrails.json`.
        root: The folder that their paths start from. The current folder, if left out.
    """

    def __init__(
        self,
        guardrails: GuardrailsInput | Mapping[str, object],
        root: str | os.PathLike[str] | None = None,
        *,
        host: Host | None = None,
    ) -> None:
        self._host = host
        self._guard = _native.Guard(host, to_json(guardrails, "the guardrails"), to_json(root, "the root"))

    def judge(self, call: ToolCall) -> Verdict:
        return self._guard.judge(self._host, to_json(call, "the tool call"))
