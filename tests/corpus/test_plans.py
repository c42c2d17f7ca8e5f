"""Public plans and sample goals, against their model-labelled results."""

from __future__ import annotations

import csv
import json
from pathlib import Path

from plans import subjects
from support import Project


def test_every_label_of_the_public_plans(project: Project, corpus: Path) -> None:
    labelled = sorted(corpus.glob("plans/*/*/expected.json"))
    assert labelled
    for file in labelled:
        (report,) = project.run("verify", file.parent, "--json").json["plans"]
        read = {
            "format": report["format"],
            "steps": len(report["steps"]),
            "done": sum(step["done"] for step in report["steps"]),
            "criteria": sorted(criterion["id"] for criterion in report["criteria"]),
            "uncovered": sorted(subjects(report, "uncovered-criterion")),
            "dangling": sorted(subjects(report, "unknown-criterion")),
        }
        labels = json.loads(file.read_text())
        expected = {key: sorted(value) if isinstance(value, list) else value for key, value in labels.items()}
        assert {key: read[key] for key in expected} == expected, file
        errors = sorted(finding["subject"] for finding in report["findings"] if finding["severity"] == "error")
        assert errors == expected.get("dangling", []), file


def test_every_verdict_of_the_sample_goals_and_task_plans(project: Project, corpus: Path) -> None:
    for folder, verdicts in (("goal", {}), ("amaleh/inputs", {"accepted": "sound", "refused": "unsound"})):
        samples = corpus / "formats/samples" / folder
        rows = csv.DictReader((samples / "expected.tsv").read_text().splitlines(), delimiter="\t")
        expected = {row["file"]: row["verdict"] for row in rows if not row["file"].startswith("shape")}
        assert expected
        for name, verdict in expected.items():
            (report,) = project.run("verify", samples / name, "--json").json["plans"]
            assert report["verdict"] == verdicts.get(verdict, verdict), name
