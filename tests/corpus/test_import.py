"""Importing real kkt workspaces, and every goal sample."""

import json
from collections.abc import Callable
from pathlib import Path

from project_support import add_workflow, follow_next, with_pytest_that_needs
from support import Project

MakeProject = Callable[[str], Project]


def kkt_samples(corpus: Path) -> list[Path]:
    samples = sorted(folder.parent for folder in corpus.glob("formats/samples/kkt/*/*/dot-kkt"))
    assert len(samples) == 12
    return samples


def test_each_kkt_workspace_imports_as_kkt_describes_it(corpus: Path, make_project: MakeProject) -> None:
    for sample in kkt_samples(corpus):
        project = make_project(f"{sample.parent.name}-{sample.name}")
        add_workflow(project, sample)
        runs = project.json("import")["sources"][0]["runs"]
        assert len(runs) == len(list(sample.rglob("kkt.yaml"))), sample
        is_complete = json.loads((sample / "status.json").read_text())["status"] == "complete"
        assert (runs[-1]["stage"] == "done") == is_complete, sample
        if sample.name == "loop-blocked":
            assert project.json("status")["run"]["awaiting"] == "stop"


def test_each_kkt_run_in_flight_goes_on_to_done(corpus: Path, make_project: MakeProject) -> None:
    for sample in kkt_samples(corpus):
        if sample.name.endswith("-done") or sample.name == "model-mid":
            continue
        project = make_project(f"{sample.parent.name}-{sample.name}")
        project.write("tests/cart_test.sh", "test -f src/cart.sh\n")
        add_workflow(project, sample)
        project.ok("import")

        def work(project: Project = project) -> None:
            project.write("src/cart.sh", "")

        actions = follow_next(project, work)
        assert actions.count("approve") == 2, (sample, actions)


def test_each_goal_imports_as_its_verdict_says(corpus: Path, project: Project) -> None:
    goals = corpus / "formats/samples/goal"
    verdicts = dict(line.split("\t")[:2] for line in (goals / "expected.tsv").read_text().splitlines()[1:])
    project.write_all({f".zetetic/goals/{name}": (goals / name).read_bytes() for name in verdicts})
    runs = {Path(run["origin"]).name: run for run in project.json("import")["sources"][0]["runs"]}
    assert runs.keys() == verdicts.keys()

    stages = {"inactive-met.md": "done", "iterations-exhausted.md": "exhausted", "tokens-exhausted.md": "exhausted"}
    for name, verdict in verdicts.items():
        assert runs[name]["stage"] == stages.get(name, "plan"), name
        action = project.json("next", env={"PLANRAIL_RUN": runs[name]["id"]})["action"]
        if verdict != "refused":
            assert action == {"sound": "approve", "unsound": "plan"}[verdict], name

    project.ok("switch", runs["sound-single-step.md"]["id"])
    follow_next(project, lambda: project.write("shop/cart.py", ""), with_pytest_that_needs(project, "shop/cart.py"))
