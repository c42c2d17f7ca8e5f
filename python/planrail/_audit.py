from __future__ import annotations

import os
from collections.abc import Callable, Sequence
from typing import Any

from . import _engine, _validation
from ._host import CheckRunner, Host, NativeHost
from .types import AuditReport, CheckRequest


def audit(
    cwd: str | os.PathLike[str] | None = None,
    *,
    base: str | None = None,
    plan: str | os.PathLike[str] | None = None,
    require: Sequence[str] | None = None,
    run: bool | None = None,
    strict: bool | None = None,
    timeout_seconds: int | None = None,
    on_check: Callable[[CheckRequest], object] | None = None,
    on_output: Callable[[str], object] | None = None,
    runner: CheckRunner | None = None,
    host: Host | None = None,
) -> AuditReport:
    """Holds a branch against its plan. It needs no workspace, and writes nothing. Ctrl-C ends the running check.

    Args:
        cwd: Any folder of the repository. The current one, if left out.
        base: What the branch is to be merged into. The pull request's target or the default branch, if left out.
        plan: A plan's file or folder, in place of the records and plans that the branch adds.
        require: Commands that must pass, beside the plan's and the project's.
        run: Whether to run the checks. Without it nothing is proven.
        strict: Count a warning as an error.
        timeout_seconds: The time that each check has.
        on_check: Is told of each check before it runs.
        on_output: Is given a check's output line by line, without secrets.
        runner: Runs the checks, in place of the host's `run_check`. They are then not tried in a copy.
    """
    request = {"cwd": cwd, "base": base, "plan": plan, "require": require, "run": run, "strict": strict}
    running = {"timeout_seconds": timeout_seconds, "own_runner": runner is not None}

    def ask(finished: object) -> Any:
        return _engine.call(host, "audit", _engine.given({**request, **running, "finished": finished}))

    hosts_runner = getattr(NativeHost() if host is None else host, "run_check", None)
    report: AuditReport = _validation.with_checks(host, ask, runner or hosts_runner, on_check, on_output)
    return report
