"""A check's output on its way to `on_output`."""

from __future__ import annotations

from collections.abc import Callable

from . import _native
from ._host import Host
from .types import CheckRequest


class WatchedOutput:
    """Passes on whole lines, without their secrets. A secret could lie across two pieces of one line."""

    def __init__(self, host: Host | None, check: CheckRequest, on_output: Callable[[str], object] | None) -> None:
        self._host = host
        self._check = check
        self._on_output = on_output
        self._held = ""

    def add(self, text: str, is_all: bool = False) -> object:
        """Gives what `on_output` gave, for a caller that awaits it."""
        if self._on_output is None:
            return None
        ready, self._held = _native.watched_output(self._host, self._check, self._held + text, is_all)
        return self._on_output(ready) if ready else None

    def end(self) -> object:
        return self.add("", is_all=True)
