"""`planrail verify`, against OpenSpec's own validator and against itself on a smaller plan."""

from __future__ import annotations

import os
from dataclasses import replace
from pathlib import Path

from support import Project

from .measure import NATIVE, NODE, NPM, Process, megabytes, race, report

OPENSPEC = "@fission-ai/openspec"
CHANGE = "openspec/changes/add-export"


def openspec_change() -> dict[str, str]:
    requirement = """
### Requirement: Column {0}
The export SHALL have column {0}.

#### Scenario: An order fills column {0}
- **WHEN** an order is exported
- **THEN** column {0} holds its value
"""
    why = "Support exports orders by hand, which takes an hour a day and loses rows."
    tasks = "".join(f"- [ ] 1.{number} Write column {number} in `src/column{number}.js`\n" for number in range(1, 21))
    return {
        f"{CHANGE}/proposal.md": f"# Change: Export orders\n\n## Why\n{why}\n\n## What Changes\n- Add an export\n",
        f"{CHANGE}/specs/export/spec.md": "## ADDED Requirements\n" + "".join(map(requirement.format, range(10))),
        f"{CHANGE}/tasks.md": f"## 1. Columns\n\n{tasks}",
    }


def openspec(folder: Path) -> None:
    project = Project.create(folder)
    project.write_all(openspec_change())
    tools = Project.create(folder / "tools", git=False)
    install = ["npm", "install", "--silent", "--ignore-scripts", "--prefix", tools.root, OPENSPEC]
    replace(tools, env={**tools.env, **os.environ}).execute(*install, code=0)
    project = replace(project, env={**project.env, "OPENSPEC_TELEMETRY": "0", "DO_NOT_TRACK": "1"})
    validator = (NODE, str(tools.root / "node_modules/.bin/openspec"))
    against = f"`openspec validate` {Process(project, (*validator, '--version')).output().strip()}"
    ours = [Process(project, (*program, "verify", CHANGE)) for program in (NPM, NATIVE)]
    baseline, node, native = race(20, Process(project, (*validator, "validate", "add-export")), *ours)
    report("`verify` of an OpenSpec change, with the wasm command", node, against, baseline, 1 / 4)
    report("The same with the native command", native, against, baseline, 1 / 50)


def goal(steps: int) -> str:
    """Ten lanes of steps that run side by side, each step with globs of its own."""
    criteria = [f"| C{number} | Part {number} works | `make check-{number}` |" for number in range(steps // 10)]
    rows = [
        f"| S{number} | Build piece {number} | src/m{number}/**/*.ts, tests/m{number}/*.test.ts | C{number // 10} "
        f"| `make test-{number}` | {f'S{number - 10}' if number >= 10 else ''} |"
        for number in range(steps)
    ]
    return "\n".join(
        [
            "# Goal: Build it all\n## Non-goals\n- `vendor/**` and `**/*.lock` stay as they are.",
            "## Acceptance criteria\n| id | criterion | check |\n|-|-|-|",
            *criteria,
            "## Plan\n| step | change | files | serves | check | after |\n|-|-|-|-|-|-|",
            *rows,
            "\norder: S0 is first because the rest build on it.\n",
        ]
    )


def large_plan(folder: Path) -> None:
    project = Project.create(folder)
    plans = [project.write(f"{steps}.md", goal(steps)) for steps in (1_000, 10_000)]
    small, large = (Process(project, (*NATIVE, "verify", plan.name)) for plan in plans)
    baseline, figure = race(10, small, large)
    report("`verify`, 10,000 steps with globs", figure, "1,000 steps", baseline, 12)
    report("Its peak memory", large.peak_bytes(), "1,000 steps", small.peak_bytes(), 12, megabytes)
    report("Its peak memory", large.peak_bytes(), "the limit", 100e6, 1, megabytes)
