"""The way into the compiled module."""

from __future__ import annotations

import json
import os
from collections.abc import Mapping, Sequence
from typing import Any

from . import _native
from ._errors import invalid
from ._host import Host


def plain_data(value: object) -> object:
    if isinstance(value, os.PathLike):
        return os.fsdecode(value).replace(os.sep, "/")
    if isinstance(value, Mapping):
        return dict(value)
    if isinstance(value, Sequence) and not isinstance(value, bytes | bytearray | memoryview):
        return list(value)
    raise TypeError(f"it holds a {type(value).__name__}")


_encode = json.JSONEncoder(default=plain_data, allow_nan=False, ensure_ascii=False, separators=(",", ":")).encode


def to_json(value: object, name: str) -> bytes:
    try:
        return _encode(value).encode(errors="replace")
    except RecursionError:
        raise invalid("limit-exceeded", f"{name} is too deeply nested", "send a smaller input") from None
    except (TypeError, ValueError) as cause:
        raise invalid("invalid-input", f"{name} cannot be written as JSON: {cause}", "send plain data") from cause


def given(arguments: Mapping[str, object]) -> dict[str, object]:
    """An optional argument that is None is left out."""
    return {key: value for key, value in arguments.items() if value is not None}


def call(host: Host | None, operation: str, request: object, workspace: object = None) -> Any:
    return _native.call(host, operation, to_json(request, "the request"), to_json(workspace, "the workspace's options"))
