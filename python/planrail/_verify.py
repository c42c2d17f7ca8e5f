from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path, PurePath

from . import _engine
from ._host import Host
from .types import VerifyReport, VerifyRequest


def verify(
    paths: str | os.PathLike[str] | Iterable[str | os.PathLike[str]] | VerifyRequest | None = None,
    *,
    files: Mapping[str, str] | Mapping[Path, str] | None = None,
    cwd: str | os.PathLike[str] | None = None,
    strict: bool | None = None,
    repo: bool | None = None,
    blocked: Sequence[str] | None = None,
    write: bool | None = None,
    host: Host | None = None,
) -> VerifyReport:
    """Checks plans. It needs no workspace and runs no command.

    Args:
        paths: A file, a plan's folder or a tree to search; several of those; or a whole request.
        files: Each file's text by its path, in place of the disk.
        cwd: The folder that relative paths start from.
        strict: Count a warning as an error.
        repo: Compare the files that the steps name with those in the repository.
        blocked: Patterns that no step may write, beside those in the project's settings.
        write: Record the verdict in the goal file.
    """
    request = verify_request(paths, files=files, cwd=cwd, strict=strict, repo=repo, blocked=blocked, write=write)
    report: VerifyReport = _engine.call(host, "verify", request)
    return report


def verify_request(paths: object, **settings: object) -> dict[str, object]:
    request: dict[str, object] = {}
    if isinstance(paths, Mapping):
        request.update(paths)
    elif isinstance(paths, Iterable) and not isinstance(paths, str):
        request["paths"] = list(paths)
    elif paths is not None:
        request["paths"] = [paths]
    request.update(_engine.given(settings))
    if isinstance(files := request.get("files"), Mapping):
        request["files"] = {key.as_posix() if isinstance(key, PurePath) else key: text for key, text in files.items()}
    return request
