"""How the comparing of patterns grows with their number."""

from __future__ import annotations

import json
from pathlib import Path

from support import Project

from .measure import NATIVE, Process, race, report

# An allowed and a blocked pattern that share no path. `#` stands for a number.
SHAPES = {
    "folders and names": ("src/a#/**/*.js", "**/b#/*.sql"),
    "a shared prefix": ("src/app/shared/a#_*.ts", "src/app/shared/b#_*.ts"),
    "`**/` on both sides": ("**/a#/**/*.js", "**/b#/**/*.sql"),
    "wildcards in the middle": ("**/a#-*/*.js", "**/b#-*/*.js"),
    "literal paths": ("src/a#/index.js", "src/b#/index.js"),
    "file names at any depth": ("src/a#/**/*.js", "**/b#.sql"),
    "braces": ("{src,lib}/a#/**/*.{js,ts}", "**/{b,c}#/*.{sql,csv}"),
}
FEW, MANY = 200, 2_000


def guardrails(shape: tuple[str, str], count: int) -> dict[str, list[str]]:
    allowed, blocked = ([pattern.replace("#", str(number)) for number in range(count // 2)] for pattern in shape)
    return {"allowed_paths": allowed, "blocked_paths": blocked}


def goal(allowed_paths: list[str], blocked_paths: list[str]) -> str:
    return "\n".join(
        [
            "# Goal: Change it all\n## Non-goals",
            *(f"- `{path}` stays as it is." for path in blocked_paths),
            "## Acceptance criteria\n| id | criterion | check |\n|-|-|-|\n| C1 | It works | `make check` |",
            "## Plan\n| step | change | files | serves | check |\n|-|-|-|-|-|",
            *(f"| S{number} | Change it | `{path}` | C1 | `make check` |" for number, path in enumerate(allowed_paths)),
            "\norder: S0 is first because the rest build on it.\n",
        ]
    )


def many_globs(folder: Path) -> None:
    """Each command's figure is for the shape on which it grows most."""
    project = Project.create(folder)
    commands = {"guardrails validate": ("json", json.dumps), "verify": ("md", lambda paths: goal(**paths))}
    for command, (extension, text_of) in commands.items():
        times = {}
        for name, shape in SHAPES.items():
            files = [project.write(f"{count}.{extension}", text_of(guardrails(shape, count))) for count in (FEW, MANY)]
            times[name] = race(5, *(Process(project, (*NATIVE, *command.split(), file.name)) for file in files))
        worst, (few, many) = max(times.items(), key=lambda item: item[1][1] / item[1][0])
        report(f"`{command}`, {MANY:,} globs with {worst}", many, f"{FEW} globs", few, 15)
