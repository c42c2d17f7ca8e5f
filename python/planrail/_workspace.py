from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from . import _engine, _validation
from ._host import CheckRunner, Host, NativeHost
from ._operations import WorkspaceMethods
from .types import Actor, ActorInput, CheckRequest, Track, TrackPrompt, ValidationReport


class Workspace(WorkspaceMethods):
    """A project. It holds no state of its own: every call reads what is on the host now. Get one from `open`."""

    root: str
    """The folder that holds `.planrail/`, or will."""

    def __init__(self, root: str, host: Host | None, options: dict[str, object]) -> None:
        self.root = root
        self._host = host
        self._options = options

    @classmethod
    def open(
        cls,
        root: str | os.PathLike[str] | None = None,
        *,
        run: str | None = None,
        task: str | None = None,
        actor: ActorInput | Actor | None = None,
        host: Host | None = None,
    ) -> Workspace:
        """Opens the project that a folder belongs to. It writes nothing.

        Args:
            root: Any folder of the project; relative paths in requests start here. The current folder, if left out.
            run: A run's id, in place of the current run.
            task: The task that this caller was delegated.
            actor: Who is calling. A person, if left out.
        """
        options = _engine.given({"root": root, "run": run, "task": task, "actor": actor})
        opened = _engine.call(host, "open", None, options)
        return cls(opened["root"], host, {**options, "root": opened["folder"]})

    def _call(self, operation: str, request: object) -> Any:
        return _engine.call(self._host, operation, request, self._options)

    def _validation(self, runner: CheckRunner | None, **request: object) -> _validation.Validation:
        def ask(finished: object) -> Any:
            return self._call(
                "validate", _engine.given({**request, "own_runner": runner is not None, "finished": finished})
            )

        host = NativeHost() if self._host is None else self._host
        return _validation.Validation(ask, runner or getattr(host, "run_check", None))

    def validate(
        self,
        *,
        run: bool | None = None,
        steps: Sequence[str] | None = None,
        timeout_seconds: int | None = None,
        on_check: Callable[[CheckRequest], object] | None = None,
        on_output: Callable[[str], object] | None = None,
        runner: CheckRunner | None = None,
    ) -> ValidationReport:
        """Says how each check stands. Ctrl-C ends the running check.

        Args:
            run: Whether to run the checks first, and record the proof.
            steps: Run only these steps' checks.
            timeout_seconds: The time that each check has.
            on_check: Is told of each check before it runs.
            on_output: Is given a check's output as it comes.
            runner: Runs the checks, in place of the host's `run_check`.
        """
        validation = self._validation(runner, run=run, steps=steps, timeout_seconds=timeout_seconds)
        return validation.finish(on_check, on_output)

    async def validate_async(
        self,
        *,
        run: bool | None = None,
        steps: Sequence[str] | None = None,
        timeout_seconds: int | None = None,
        on_check: Callable[[CheckRequest], object] | None = None,
        on_output: Callable[[str], object] | None = None,
        runner: CheckRunner | None = None,
    ) -> ValidationReport:
        """`validate` on a worker thread, with its callbacks on the event loop. Cancelling it ends the running check."""
        validation = self._validation(runner, run=run, steps=steps, timeout_seconds=timeout_seconds)
        return await validation.finish_async(on_check, on_output)

    def _infer(self, request: str | None, max_attempts: int | None, attempt: int, reply: object) -> Any:
        # None would read as no reply at all, and the attempt would not count.
        replied = {"attempt": attempt, "reply": "" if reply is None else reply} if attempt else {}
        return self._call("infer_track", _engine.given({"request": request, "max_attempts": max_attempts, **replied}))

    def infer_track(
        self, model: Callable[[TrackPrompt], object], *, request: str | None = None, max_attempts: int | None = None
    ) -> Track:
        """Has your model say what the work is. A reply that falls short goes back to it with the reason.

        Args:
            model: Your call of a model. It gives the model's reply, as text or as parsed JSON.
            request: What was asked for. The current run's request, if left out.
        """
        attempt, reply = 0, None
        while (answer := self._infer(request, max_attempts, attempt, reply))["prompt"]:
            attempt, reply = attempt + 1, model(answer["prompt"])
        track: Track = answer["track"]
        return track

    async def infer_track_async(
        self,
        model: Callable[[TrackPrompt], Awaitable[object]],
        *,
        request: str | None = None,
        max_attempts: int | None = None,
    ) -> Track:
        """`infer_track`, for a model that is awaited."""
        attempt, reply = 0, None
        while (answer := self._infer(request, max_attempts, attempt, reply))["prompt"]:
            attempt, reply = attempt + 1, await model(answer["prompt"])
        track: Track = answer["track"]
        return track
