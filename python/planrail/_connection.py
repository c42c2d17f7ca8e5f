"""The ways in which an awaited call reaches the engine."""

from __future__ import annotations

import asyncio
import contextlib
import json
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, Protocol, TypeVar

from . import _engine
from ._errors import from_report, invalid
from ._host import CheckRunner, Exec, Host, NativeHost

T = TypeVar("T")

_HELP = "check that `planrail --version` gives 0.2 or later there, and that `exec` passes its input on"
_MOST_QUOTED_CHARACTERS = 500


async def resolved(value: T | Awaitable[T]) -> T:
    return await value if isinstance(value, Awaitable) else value


async def to_its_end(work: Callable[[], T], on_cancel: Callable[[], object] = lambda: None) -> T:
    """Runs `work` on a thread. A thread cannot be stopped, so a task that is cancelled first waits for it."""
    task = asyncio.ensure_future(asyncio.to_thread(work))
    try:
        return await asyncio.shield(task)
    except asyncio.CancelledError:
        on_cancel()
        with contextlib.suppress(Exception):
            if asyncio.iscoroutine(never_awaited := await task):
                never_awaited.close()
        raise


class Connection(Protocol):
    host: Host | None
    """The one whose secrets a check that is handed back could print. None is this machine."""

    run_check: CheckRunner | None
    """Runs a check that the other end hands back."""

    async def send(self, operation: str, request: object, *, may_run_checks: bool = False) -> Any:
        """With `may_run_checks`, the other end may run the checks that the operation waits for."""


class LocalConnection:
    def __init__(self, host: Host | None, options: Mapping[str, object]) -> None:
        self.host = host
        self._options = options
        self.run_check: CheckRunner | None = getattr(NativeHost() if host is None else host, "run_check", None)

    async def send(self, operation: str, request: object, *, may_run_checks: bool = False) -> Any:
        return await to_its_end(lambda: _engine.call(self.host, operation, request, self._options))


class RemoteConnection:
    """A project that is reached through `planrail call`, in a sandbox or on another machine."""

    host: Host | None = None
    run_check: CheckRunner | None = None

    def __init__(self, execute: Exec, command: Sequence[str], options: Mapping[str, object]) -> None:
        self._execute = execute
        self._command = command
        self._options = options

    async def send(self, operation: str, request: object, *, may_run_checks: bool = False) -> Any:
        call = {"operation": operation, "request": request, "workspace": self._options, "run_checks": may_run_checks}
        text = _engine.to_json(call, "the request").decode()
        try:
            result = await self._execute([*self._command, "call"], text)
            stdout, stderr = _text(result.stdout), _text(result.stderr)
        except Exception as cause:
            raise invalid("host-error", f"`exec` failed: {cause!r}", _HELP) from cause
        reply = _reply_in(stdout)
        if reply is None:
            said = (stderr or stdout or "nothing").strip()[-_MOST_QUOTED_CHARACTERS:]
            raise invalid("host-error", f"`planrail call` gave no answer. It printed: {said}", _HELP)
        if "error" in reply:
            raise from_report(reply["error"])
        return reply["answer"]


def _text(output: str | bytes | None) -> str:
    return output.decode(errors="replace") if isinstance(output, bytes) else output or ""


def _reply_in(stdout: str) -> Any:
    """A sandbox's shell may print lines of its own around the command's one."""
    for line in stdout.split("\n"):
        if line.startswith(('{"answer":', '{"error":')):
            with contextlib.suppress(ValueError):
                return json.loads(line)
    return None
