from __future__ import annotations

import os
from collections.abc import Awaitable, Callable, Coroutine, Iterable, Mapping, Sequence
from typing import Any, ParamSpec

from . import _async_validation, _engine, _wrap_tool
from ._connection import Connection, LocalConnection, RemoteConnection, resolved, to_its_end
from ._errors import invalid
from ._host import AsyncCheckRunner, CheckRunner, Exec, Host
from ._operations import AsyncWorkspaceMethods
from ._track import track_request
from ._verify import verify_request
from .types import (
    Actor,
    ActorInput,
    AuditReport,
    CheckRequest,
    Track,
    TrackPrompt,
    ValidationReport,
    Verdict,
    VerifyReport,
)

P = ParamSpec("P")


class AsyncWorkspace(AsyncWorkspaceMethods):
    """A `Workspace` whose every method is awaited. The work is done on another thread or, with `exec`, elsewhere."""

    root: str
    """The folder that holds `.planrail/`, or will."""

    def __init__(self, root: str, folder: str, connection: Connection) -> None:
        self.root = root
        self._folder = folder
        self._connection = connection

    @classmethod
    async def open(
        cls,
        root: str | os.PathLike[str] | None = None,
        *,
        run: str | None = None,
        task: str | None = None,
        actor: ActorInput | Actor | None = None,
        host: Host | None = None,
        exec: Exec | None = None,
        command: Sequence[str] = ("planrail",),
    ) -> AsyncWorkspace:
        """Opens a project, as `Workspace.open` does.

        Args:
            exec: Reaches a project elsewhere. Each verb is one call of it.
            command: How planrail is started there.
        """
        if exec is not None and host is not None:
            raise invalid("invalid-input", "both `exec` and `host` were given", "give one of them")

        def connect(options: Mapping[str, object]) -> Connection:
            return LocalConnection(host, options) if exec is None else RemoteConnection(exec, command, options)

        options = _engine.given({"root": root, "run": run, "task": task, "actor": actor})
        opened = await connect(options).send("open", None)
        return cls(opened["root"], opened["folder"], connect({**options, "root": opened["folder"]}))

    async def _call(self, operation: str, request: object) -> Any:
        return await self._connection.send(operation, request)

    async def verify(
        self,
        paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | None = None,
        *,
        files: Mapping[str, str] | None = None,
        strict: bool | None = None,
        repo: bool | None = None,
        blocked: Sequence[str] | None = None,
        write: bool | None = None,
    ) -> VerifyReport:
        """Checks plans, as the function `verify` does. Relative paths start where this workspace was opened."""
        cwd = self._folder if files is None else None
        request = verify_request(paths, files=files, cwd=cwd, strict=strict, repo=repo, blocked=blocked, write=write)
        report: VerifyReport = await self._call("verify", request)
        return report

    async def audit(
        self,
        *,
        base: str | None = None,
        plan: str | os.PathLike[str] | None = None,
        require: Sequence[str] | None = None,
        run: bool | None = None,
        strict: bool | None = None,
        timeout_seconds: int | None = None,
        on_check: Callable[[CheckRequest], object] | None = None,
        on_output: Callable[[str], object] | None = None,
        runner: CheckRunner | AsyncCheckRunner | None = None,
    ) -> AuditReport:
        """Holds this repository's branch against its plan, as the function `audit` does."""
        subject = {"cwd": self._folder, "base": base, "plan": plan, "require": require}
        request: dict[str, object] = {**subject, "run": run, "strict": strict, "timeout_seconds": timeout_seconds}
        report: AuditReport = await _async_validation.with_checks(
            self._connection, "audit", request, runner, on_check, on_output
        )
        return report

    async def validate(
        self,
        *,
        run: bool | None = None,
        steps: Sequence[str] | None = None,
        timeout_seconds: int | None = None,
        on_check: Callable[[CheckRequest], object] | None = None,
        on_output: Callable[[str], object] | None = None,
        runner: CheckRunner | AsyncCheckRunner | None = None,
    ) -> ValidationReport:
        """As `Workspace.validate`. The callbacks and the runner may be async. Cancelling it ends the running check."""
        request: dict[str, object] = {"run": run, "steps": steps, "timeout_seconds": timeout_seconds}
        report: ValidationReport = await _async_validation.with_checks(
            self._connection, "validate", request, runner, on_check, on_output
        )
        return report

    async def infer_track(
        self,
        model: Callable[[TrackPrompt], Awaitable[object]],
        *,
        request: str | None = None,
        max_attempts: int | None = None,
    ) -> Track:
        """As `Workspace.infer_track`, for a model that is awaited."""
        attempt, reply = 0, None
        while True:
            answer = await self._call("infer_track", track_request(request, max_attempts, attempt, reply))
            if not answer["prompt"]:
                track: Track = answer["track"]
                return track
            attempt, reply = attempt + 1, await model(answer["prompt"])

    def wrap_tool(
        self,
        function: Callable[P, object],
        tool: str | Mapping[str, object] | None = None,
        *,
        ask: Callable[[str, Verdict], bool | Awaitable[bool]] | None = None,
    ) -> Callable[P, Coroutine[Any, Any, str]]:
        """As `Workspace.wrap_tool`. The function and `ask` may be async. A plain function runs on a thread."""

        async def guarded(*args: P.args, **kwargs: P.kwargs) -> str:
            call = _wrap_tool.call_of(function, tool, args, kwargs)
            step = await self._call("before_tool", {"call": call, "can_ask": ask is not None})
            while ask and step["action"] == "ask":
                allowed = await resolved(ask(step["question"], step["verdict"]))
                answered = {"question": step["question"], "allowed": allowed is True}
                step = await self._call("before_tool", {"call": call, "can_ask": True, "answered": answered})
            if step["action"] == "refuse":
                return str(step["text"])
            try:
                output = await resolved(await to_its_end(lambda: function(*args, **kwargs)))
            except Exception as error:
                if not (notes := (await self._call("after_tool", {"call": call, "failed": True}))["notes"]):
                    raise
                return _wrap_tool.failure_text(error, step["notes"] + notes)
            return _wrap_tool.text_of(output, step["notes"] + (await self._call("after_tool", {"call": call}))["notes"])

        return _wrap_tool.in_place_of(function, guarded)
