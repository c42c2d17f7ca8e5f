"""amaleh's shapes and plans, each in a real run."""

import csv

from runs import TRACK

OUTCOMES = {
    "shape-open.json": (True, 0),
    "shape-chosen.json": (False, 1),
    "shape-clear-cut.json": (False, 0),
    "plan.json": [["round", "docs"], ["receipt"]],
    "plan-overlap.json": [["round"], ["docs"]],
    "plan-cycle.json": {"dependency-cycle"},
    "plan-no-probe.json": {"missing-probe"},
    "plan-one-big-task.json": {"oversized-task"},
}


def test_every_input_gets_its_verdict_for_its_reason(corpus, make_project):
    folder = corpus / "formats/samples/amaleh/inputs"
    found = {}
    for row in csv.DictReader((folder / "expected.tsv").read_text().splitlines(), delimiter="\t"):
        name, is_accepted = row["file"], row["verdict"] == "accepted"
        project = make_project(name)
        project.ok("start", "Round totals", *TRACK)
        verb = "shape" if name.startswith("shape") else "plan"
        answer = project.json(verb, folder / name, code=0 if is_accepted else 1)
        if verb == "shape":
            found[name] = (answer["open"], len(answer["requirements"]))
        elif is_accepted:
            found[name] = project.json("graph")["waves"]
        else:
            found[name] = {it["code"] for it in answer["error"]["findings"] if it["severity"] == "error"}
    assert found == OUTCOMES
