"""The loop behind `Workspace.validate`: the core names a check, the runner runs it, and the core is told the result."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from ._errors import InvalidError, invalid
from ._host import CheckRunner, Host
from ._watched_output import WatchedOutput
from .types import CheckRequest, CheckResult, FinishedCheck

CANCELLED: CheckResult = {"ending": "cancelled"}


def no_runner() -> InvalidError:
    return invalid("unsupported", "this host cannot run checks", "pass a `runner`, or give the host a `run_check`")


def refuse_awaitable(value: object, name: str) -> None:
    if isinstance(value, Coroutine):
        value.close()
    if isinstance(value, Awaitable):
        raise invalid("invalid-input", f"{name} is async, and this call cannot await it", "use an `AsyncWorkspace`")


def with_checks(
    host: Host | None,
    ask: Callable[[FinishedCheck | None], Any],
    runner: CheckRunner | None,
    on_check: Callable[[CheckRequest], object] | None,
    on_output: Callable[[str], object] | None,
) -> Any:
    """Gives the operation's report."""
    answer = ask(None)
    while pending := answer["pending"]:
        if runner is None:
            raise no_runner()
        try:
            if on_check:
                on_check(pending["check"])
            output = WatchedOutput(host, pending["check"], on_output)
            result = runner(pending["check"], output.add, lambda: False)
            output.end()
        except KeyboardInterrupt:
            ask({"session": pending["session"], "result": CANCELLED})
            raise
        refuse_awaitable(result, "the runner")
        answer = ask({"session": pending["session"], "result": result})
    return answer["report"]
