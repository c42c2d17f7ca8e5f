from __future__ import annotations

import os
from collections.abc import Iterable, Mapping

from . import _engine
from ._host import Host
from .types import VerifyReport, VerifyRequest


def verify(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | VerifyRequest | None = None,
    *,
    files: Mapping[str, str] | None = None,
    strict: bool | None = None,
    host: Host | None = None,
) -> VerifyReport:
    """Checks plans. It needs no workspace, runs no command and writes nothing.

    Args:
        paths: A file, a plan's folder or a tree to search; several of those; or a whole request.
        files: Each file's text by its path, in place of the disk.
        strict: Whether a warning makes a plan unsound.
    """
    request: dict[str, object] = {}
    if isinstance(paths, Mapping):
        request.update(paths)
    elif isinstance(paths, Iterable) and not isinstance(paths, str):
        request["paths"] = list(paths)
    elif paths is not None:
        request["paths"] = [paths]
    request.update(_engine.given({"files": files, "strict": strict}))
    report: VerifyReport = _engine.call(host, "verify", request)
    return report
