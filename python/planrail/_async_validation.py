"""The loop behind `AsyncWorkspace.validate`. Callbacks and async runners run on the event loop, and plain runners off it."""

from __future__ import annotations

import asyncio
import contextlib
import threading
from collections.abc import Awaitable, Callable
from typing import Any

from ._connection import Connection, resolved, to_its_end
from ._engine import given
from ._host import AsyncCheckRunner, CheckRunner
from ._validation import CANCELLED, no_runner
from ._watched_output import WatchedOutput
from .types import CheckRequest, CheckResult


async def with_checks(
    connection: Connection,
    operation: str,
    request: dict[str, object],
    runner: CheckRunner | AsyncCheckRunner | None,
    on_check: Callable[[CheckRequest], object] | None,
    on_output: Callable[[str], object] | None,
) -> Any:
    """Gives the operation's report."""
    is_own = runner is not None
    runner = runner or connection.run_check

    async def ask(finished: object) -> Any:
        whole = given({**request, "own_runner": is_own, "finished": finished})
        return await connection.send(operation, whole, may_run_checks=not is_own)

    answer = await ask(None)
    while pending := answer["pending"]:
        if runner is None:
            raise no_runner()
        try:
            if on_check:
                await resolved(on_check(pending["check"]))
            output = WatchedOutput(connection.host, pending["check"], on_output)
            result = await _run(runner, pending["check"], output.add)
            await resolved(output.end())
        except asyncio.CancelledError:
            # The core is told, so that it keeps the proof so far and clears up.
            with contextlib.suppress(Exception):
                await ask({"session": pending["session"], "result": CANCELLED})
            raise
        answer = await ask({"session": pending["session"], "result": result})
    return answer["report"]


async def _run(
    runner: CheckRunner | AsyncCheckRunner, check: CheckRequest, on_output: Callable[[str], object]
) -> CheckResult:
    loop, loops_thread = asyncio.get_running_loop(), threading.current_thread()
    cancelled = threading.Event()
    in_order = asyncio.Lock()
    deliveries: list[asyncio.Task[None]] = []

    async def deliver(text: str) -> None:
        async with in_order:
            await resolved(on_output(text))

    def pass_on(text: str) -> None:
        if threading.current_thread() is loops_thread:
            deliveries.append(loop.create_task(deliver(text)))
        else:
            # Waiting for the callback keeps a chatty check from flooding the loop.
            asyncio.run_coroutine_threadsafe(deliver(text), loop).result()

    # Only a call shows whether a runner is async. One that is returns at once, and its work is awaited here.
    try:
        result = await to_its_end(lambda: runner(check, pass_on, cancelled.is_set), on_cancel=cancelled.set)
        return await result if isinstance(result, Awaitable) else result
    except asyncio.CancelledError:
        cancelled.set()
        raise
    finally:
        await asyncio.gather(*deliveries)
