from __future__ import annotations

from . import _engine


def track_request(request: str | None, max_attempts: int | None, attempt: int, reply: object) -> dict[str, object]:
    # None would read as no reply at all, and the attempt would not count.
    replied = {"attempt": attempt, "reply": "" if reply is None else reply} if attempt else {}
    return _engine.given({"request": request, "max_attempts": max_attempts, **replied})
