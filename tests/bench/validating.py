"""What planrail adds to the time that a run's checks take."""

from __future__ import annotations

import statistics
from pathlib import Path

import runs
from support import Project

from .measure import NATIVE, Process, report

CHECK = "sleep 1; grep -q new src/app.txt"


def final_validation(folder: Path) -> None:
    """The check takes a second, and runs twice: on the final tree, and in a copy with the earlier code."""
    project = Project.create(folder)
    project.write_all({f"lib/{number // 100}/{number}.txt": f"{number}\n" * 200 for number in range(2_000)})
    runs.approved(project, plan=runs.PLAN.replace("sh tests/check.sh", CHECK))
    laps = []
    for lap in range(5):
        # Trials are remembered for a tree, so each lap needs a new one.
        project.write("src/app.txt", f"new {lap}\n")
        checks = 2 * Process(project, ("sh", "-c", CHECK)).seconds()
        laps.append((Process(project, (*NATIVE, "validate", "--run")).seconds() - checks, checks))
    own, checks = (statistics.median(times) for times in zip(*laps, strict=True))
    report("planrail's share of a final validation, 2,000 files", own, "two runs of a one-second check", checks, None)
