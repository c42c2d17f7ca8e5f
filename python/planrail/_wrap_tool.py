"""What the two forms of `wrap_tool` share: reading a function's arguments as a call, and wording its result."""

from __future__ import annotations

import contextlib
import dataclasses
import functools
import inspect
import json
from collections.abc import Callable, Mapping
from typing import Any, TypeVar

from ._engine import plain_data

F = TypeVar("F", bound=Callable[..., Any])


def call_of(
    function: Callable[..., object], tool: str | Mapping[str, object] | None, args: Any, kwargs: Any
) -> dict[str, object]:
    """The arguments by name are the input. One that is not plain data, such as a framework's context, is left out."""
    bound = inspect.signature(function).bind(*args, **kwargs)
    bound.apply_defaults()
    arguments: dict[str, object] = {}
    for name, value in bound.arguments.items():
        is_rest = bound.signature.parameters[name].kind is inspect.Parameter.VAR_KEYWORD
        arguments.update(value if is_rest else {name: value})
    plain = {}
    for name, value in arguments.items():
        with contextlib.suppress(TypeError, ValueError, RecursionError):
            plain[name] = json.loads(json.dumps(value, default=_as_data, allow_nan=False))
    described = {"tool": tool} if isinstance(tool, str) else {"tool": getattr(function, "__name__", ""), **(tool or {})}
    return {**described, "input": plain}


def _as_data(value: object) -> object:
    """Frameworks hand a tool its nested arguments as pydantic models or dataclasses."""
    if dump := getattr(value, "model_dump", None):
        return dump()
    if dataclasses.is_dataclass(value):
        return {field.name: getattr(value, field.name) for field in dataclasses.fields(value)}
    return plain_data(value)


def _as_data_or_text(value: object) -> object:
    try:
        return _as_data(value)
    except TypeError:
        return str(value)


def text_of(output: object, notes: list[str]) -> str:
    if output is not None and not isinstance(output, str):
        output = json.dumps(output, default=_as_data_or_text, ensure_ascii=False)
    return "\n\n".join(filter(None, [output, *notes]))


def failure_text(error: Exception, notes: list[str]) -> str:
    """Drift is reported once, so the model must hear of it even from a tool that failed."""
    return text_of(f"The tool failed: {error!r}", notes)


def in_place_of(function: Callable[..., object], wrapper: F) -> F:
    """Frameworks read a tool's name, text and parameters. Those are the function's, but the result is text."""
    functools.update_wrapper(wrapper, function)
    wrapper.__annotations__ = {**getattr(function, "__annotations__", {}), "return": str}
    vars(wrapper)["__signature__"] = inspect.signature(function).replace(return_annotation=str)
    return wrapper
