"""The loop behind `Workspace.validate`: the core names a check, the runner runs it, and the core is told the result."""

from __future__ import annotations

import contextlib
import threading
from collections.abc import Awaitable, Callable
from typing import TypeVar

from ._errors import invalid
from ._host import CheckRunner
from .types import CheckRequest, CheckResult, FinishedCheck, ValidateStep, ValidationReport

T = TypeVar("T")

_CANCELLED: CheckResult = {"ending": "cancelled"}


class _Cancelled(Exception):
    pass


class Validation:
    def __init__(self, ask: Callable[[FinishedCheck | None], ValidateStep], runner: CheckRunner | None) -> None:
        self._ask = ask
        self._runner = runner
        self._cancelled = threading.Event()

    def finish(
        self, on_check: Callable[[CheckRequest], object] | None, on_output: Callable[[str], object] | None
    ) -> ValidationReport:
        answer = self._ask(None)
        while pending := answer["pending"]:
            if self._runner is None:
                raise invalid(
                    "unsupported", "this host cannot run checks", "pass a `runner`, or give the host a `run_check`"
                )
            try:
                if on_check:
                    on_check(pending["check"])
                self._stop_if_cancelled()
                result = self._runner(pending["check"], on_output or (lambda _: None), self._cancelled.is_set)
                self._stop_if_cancelled()
            except (KeyboardInterrupt, _Cancelled):
                self._ask({"session": pending["session"], "result": _CANCELLED})
                raise
            answer = self._ask({"session": pending["session"], "result": result})
        assert answer["report"] is not None
        return answer["report"]

    def _stop_if_cancelled(self) -> None:
        if self._cancelled.is_set():
            raise _Cancelled

    async def finish_async(
        self, on_check: Callable[[CheckRequest], object] | None, on_output: Callable[[str], object] | None
    ) -> ValidationReport:
        # Importing asyncio takes longer than importing all of planrail.
        import asyncio

        loop = asyncio.get_running_loop()

        def on_the_loop(callback: Callable[[T], object] | None) -> Callable[[T], object] | None:
            if callback is None:
                return None

            async def call(value: T) -> None:
                if isinstance(result := callback(value), Awaitable):
                    await result

            # Waiting for the callback keeps a chatty check from flooding the loop.
            return lambda value: asyncio.run_coroutine_threadsafe(call(value), loop).result()

        work = loop.run_in_executor(None, self.finish, on_the_loop(on_check), on_the_loop(on_output))
        try:
            return await asyncio.shield(work)
        except asyncio.CancelledError:
            self._cancelled.set()
            with contextlib.suppress(Exception):
                await work
            raise
