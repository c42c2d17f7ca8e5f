from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any, ParamSpec

from . import _engine, _validation, _wrap_tool
from ._async_workspace import AsyncWorkspace
from ._connection import LocalConnection
from ._host import AsyncCheckRunner, CheckRunner, Host, NativeHost
from ._operations import WorkspaceMethods
from ._track import track_request
from .types import Actor, ActorInput, CheckRequest, Track, TrackPrompt, ValidationReport, Verdict

P = ParamSpec("P")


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

    def _awaited(self) -> AsyncWorkspace:
        return AsyncWorkspace(self.root, str(self._options["root"]), LocalConnection(self._host, self._options))

    def _with_checks(
        self,
        operation: str,
        request: dict[str, object],
        runner: CheckRunner | None,
        on_check: Callable[[CheckRequest], object] | None,
        on_output: Callable[[str], object] | None,
    ) -> Any:
        def ask(finished: object) -> Any:
            return self._call(
                operation, _engine.given({**request, "own_runner": runner is not None, "finished": finished})
            )

        host = NativeHost() if self._host is None else self._host
        return _validation.with_checks(self._host, ask, runner or getattr(host, "run_check", None), on_check, on_output)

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
            on_output: Is given a check's output line by line, without secrets.
            runner: Runs the checks, in place of the host's `run_check`.
        """
        request: dict[str, object] = {"run": run, "steps": steps, "timeout_seconds": timeout_seconds}
        report: ValidationReport = self._with_checks("validate", request, runner, on_check, on_output)
        return report

    async def validate_async(
        self,
        *,
        run: bool | None = None,
        steps: Sequence[str] | None = None,
        timeout_seconds: int | None = None,
        on_check: Callable[[CheckRequest], object] | None = None,
        on_output: Callable[[str], object] | None = None,
        runner: CheckRunner | AsyncCheckRunner | None = None,
    ) -> ValidationReport:
        """The same as `AsyncWorkspace.validate`."""
        return await self._awaited().validate(
            run=run, steps=steps, timeout_seconds=timeout_seconds, on_check=on_check, on_output=on_output, runner=runner
        )

    def infer_track(
        self, model: Callable[[TrackPrompt], object], *, request: str | None = None, max_attempts: int | None = None
    ) -> Track:
        """Has your model say what the work is. A reply that falls short goes back to it with the reason.

        Args:
            model: Your call of a model. It gives the model's reply, as text or as parsed JSON.
            request: What was asked for. The current run's request, if left out.
        """
        attempt, reply = 0, None
        while (answer := self._call("infer_track", track_request(request, max_attempts, attempt, reply)))["prompt"]:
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
        """The same as `AsyncWorkspace.infer_track`."""
        return await self._awaited().infer_track(model, request=request, max_attempts=max_attempts)

    def wrap_tool(
        self,
        function: Callable[P, object],
        tool: str | Mapping[str, object] | None = None,
        *,
        ask: Callable[[str, Verdict], bool] | None = None,
    ) -> Callable[P, str]:
        """Guards a tool. Each call is judged, put to the person if need be, run and checked, and gives the model's text.

        Args:
            function: The tool. Its arguments, by name, are the call's input.
            tool: Its name, or all of its `ToolCall` but the input. The function's name, if left out.
            ask: Puts a question to the person, and gives True for a yes. Without it, a call that needs one is refused.
        """

        def guarded(*args: P.args, **kwargs: P.kwargs) -> str:
            call = _wrap_tool.call_of(function, tool, args, kwargs)
            step = self._call("before_tool", {"call": call, "can_ask": ask is not None})
            while ask and step["action"] == "ask":
                allowed = ask(step["question"], step["verdict"])
                _validation.refuse_awaitable(allowed, "`ask`")
                answered = {"question": step["question"], "allowed": allowed is True}
                step = self._call("before_tool", {"call": call, "can_ask": True, "answered": answered})
            if step["action"] == "refuse":
                return str(step["text"])
            try:
                output = function(*args, **kwargs)
            except Exception as error:
                if not (notes := self._call("after_tool", {"call": call, "failed": True})["notes"]):
                    raise
                return _wrap_tool.failure_text(error, step["notes"] + notes)
            _validation.refuse_awaitable(output, "the tool")
            return _wrap_tool.text_of(output, step["notes"] + self._call("after_tool", {"call": call})["notes"])

        return _wrap_tool.in_place_of(function, guarded)
