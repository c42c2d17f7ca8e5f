"""Small plans in each format, and ways to ask `planrail verify` about them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from support import REPOSITORY, Project

PLANS = REPOSITORY / "core/verify/tests/fixtures/plans"


def fixture(path: str) -> str:
    return (PLANS / path).read_bytes().decode()


def fixture_folder(folder: str, *names: str) -> dict[str, str]:
    return {name: fixture(f"{folder}/{name}") for name in names}


GOAL = fixture("goal/plan.md")
FREEFORM = fixture("freeform/plan.md")
KIRO = fixture_folder("kiro", "requirements.md", "tasks.md")
SPECKIT = fixture_folder("speckit", "spec.md", "tasks.md")
OPENSPEC = fixture_folder("openspec", "proposal.md", "specs/cart/spec.md", "tasks.md")

Files = Mapping[str, str | bytes]


def edited(text: str, old: str, new: str) -> str:
    assert old in text
    return text.replace(old, new, 1)


def verified(project: Project, plan: str | Files, *flags: str) -> Any:
    """The report on one plan: a file's text, or a folder's files."""
    files = {"plan.md": plan} if isinstance(plan, str) else plan
    project.write_all({f"work/{name}": text for name, text in files.items()})
    path = f"work/{next(iter(files))}" if len(files) == 1 else "work"
    result = project.run("verify", path, "--json", *flags)
    (report,) = result.json["plans"]
    assert result.code == (0 if report["verdict"] == "sound" else 1)
    return report


def found(report: Any) -> list[tuple[str, str, str]]:
    return [(finding["severity"], finding["code"], finding["subject"]) for finding in report["findings"]]


def subjects(report: Any, code: str) -> list[str]:
    return [finding["subject"] for finding in report["findings"] if finding["code"] == code]
