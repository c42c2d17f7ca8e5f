"""Timing whole processes side by side, and printing a figure beside its baseline."""

from __future__ import annotations

import json
import os
import shutil
import statistics
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from support import REPOSITORY, Project, commands

HELPERS = Path(os.environ.get("CARGO_TARGET_DIR") or REPOSITORY / "target") / "release"
NOTHING = str(HELPERS / "nothing")
NODE = shutil.which("node") or "node"
NATIVE = (commands()["pip"],)
NPM = (NODE, str(REPOSITORY / "tests/node_modules/planrail/npm/dist/planrail.js"))
WARM_UPS = 3


@dataclass(frozen=True)
class Process:
    """A command in a project, with that project's bare environment."""

    project: Project
    argv: tuple[str, ...]
    stdin: object = ""

    def output(self) -> str:
        return self.project.execute(*self.argv, stdin=self.stdin, code=0, timeout=None).stdout

    def peak_bytes(self) -> int:
        return int(self.project.execute(HELPERS / "peak", *self.argv, code=0).stdout)

    def seconds(self) -> float:
        payload = self.project.temp / "stdin"
        payload.write_text(json.dumps(self.stdin) if self.stdin else "")
        streams = [(0, payload, os.O_RDONLY), (1, os.devnull, os.O_WRONLY), (2, os.devnull, os.O_WRONLY)]
        actions = [(os.POSIX_SPAWN_OPEN, *stream, 0) for stream in streams]
        program = shutil.which(self.argv[0]) or self.argv[0]
        os.chdir(self.project.root)
        start = time.perf_counter()
        _, status = os.waitpid(os.posix_spawn(program, self.argv, self.project.env, file_actions=actions), 0)
        elapsed = time.perf_counter() - start
        assert status == 0, self.argv
        return elapsed


def race(rounds: int, *processes: Process) -> list[float]:
    """Each one's median. They take turns, so that a busy moment slows them all alike."""
    laps = [[process.seconds() for process in processes] for _ in range(WARM_UPS + rounds)]
    return [statistics.median(times) for times in zip(*laps[WARM_UPS:], strict=True)]


def duration(seconds: float) -> str:
    return f"{seconds * 1e6:.0f} µs" if seconds < 1e-3 else f"{seconds * 1e3:.1f} ms"


def megabytes(count: float) -> str:
    return f"{count / 1e6:.1f} MB"


def report(
    work: str, figure: float, against: str, baseline: float, most: float | None, unit: Callable[[float], str] = duration
) -> None:
    """One row of a Markdown table. `most` is the target for the ratio."""
    ratio = figure / baseline
    target = "" if most is None else f"{fraction(most)}{'' if ratio <= most else ', missed'}"
    print(f"| {work} | {unit(figure)} | {against}: {unit(baseline)} | {fraction(ratio)} | {target} |", flush=True)


def fraction(ratio: float) -> str:
    return f"1/{1 / ratio:.3g}" if ratio <= 0.5 else f"{ratio:.3g}"
