"""`Guard.judge` in process, over the tool-call cases, on a real disk."""

from __future__ import annotations

import json
import statistics
import sys
from pathlib import Path

from guarded import GUARD_DATA, GUARDRAILS, fixture_project
from support import Project

from .measure import NODE, NOTHING, Process, megabytes, race, report

HERE = Path(__file__).parent
LIBRARIES = {"Node": (NODE, "--expose-gc", str(HERE / "judge.mjs")), "Python": (sys.executable, str(HERE / "judge.py"))}


def measure(project: Project, library: str, mode: str) -> list[float]:
    cases = (GUARD_DATA / "tool-calls.jsonl").read_text().replace("$ROOT", str(project.root)).splitlines()
    calls = [{key: case[key] for key in ("tool", "input", "cwd")} for case in map(json.loads, cases)]
    job = {"guardrails": json.loads(GUARDRAILS.read_text()), "calls": calls}
    return list(json.loads(Process(project, (*LIBRARIES[library], mode), job).output()))


def latency(folder: Path) -> None:
    project = fixture_project(folder)
    for library in LIBRARIES:
        [baseline] = race(500, Process(project, (NOTHING,)))
        percentiles = statistics.quantiles(measure(project, library, "seconds"), n=100)
        report(f"`Guard.judge` in {library}, median", percentiles[49], "an empty Rust program", baseline, 1 / 25)
        report("Its 95th percentile", percentiles[94], "the same", baseline, None)


def memory(folder: Path) -> None:
    project = fixture_project(folder)
    for library in LIBRARIES:
        early, late = measure(project, library, "memory")
        report(f"Memory after a million judgements in {library}", late, "after 100,000", early, 1.1, megabytes)
