"""The backlog, and pruning."""

from project_support import approved_run, finish, propose
from runs import TRACK
from support import Project


def texts(project: Project) -> list[str]:
    return [item["text"] for item in project.json("backlog")["items"]]


def test_it_is_filled_from_cut_scope_at_approval_and_from_what_is_open_at_done(project: Project) -> None:
    project.ok("start", "Make the files", *TRACK)
    propose(project, "One", "Two", "Three", "Four")
    project.ok("reject", "Leave out the fourth")
    propose(project, "One", "Two", "Three", more="## Out of scope suggestions\n- Count a | b\n")
    assert texts(project) == []
    project.ok("approve")
    assert texts(project) == ["Four", "Count a | b"]

    propose(project, "One", "Two")
    project.ok("approve")
    project.ok("task", "skip", "S2", "--reason", "No time")
    project.write("src/1", "")
    project.ok("validate", "--run")
    project.ok("review", "--file", "-", stdin=[{"severity": "low", "problem": "A poor name", "location": "src/1:3"}])
    project.ok("approve")
    project.ok("done")

    assert texts(project) == ["Four", "Count a | b", "Three", "Two (skipped: No time)", "src/1:3: low: A poor name"]
    assert project.ok("status").stdout.endswith("\nBacklog: 5 open\n")


def test_a_plan_that_is_reworked_cuts_nothing(project: Project) -> None:
    project.ok("start", "Make the files", *TRACK)
    propose(project, "One", "Two")
    project.ok("reject", "Do it another way")
    propose(project, "Another way")
    project.ok("approve")
    assert texts(project) == []


def test_it_groups_by_run_with_orphans_last(project: Project) -> None:
    project.ok("backlog", "add", "With no run")
    run = approved_run(project, "Zebra")
    project.ok("backlog", "add", "Later")

    expected = f"{run}:\n  open: Later  [{run}:1]\nOrphaned:\n  open: With no run  [orphan:1]\nBacklog: 2 open\n"
    assert project.ok("backlog").stdout == expected


def test_a_persons_item_outlives_abort_and_pruning_but_the_plans_suggestion_does_not(project: Project) -> None:
    project.write(".planrail/config.yml", "state.keep_runs: 0\n")
    run = project.json("start", "Make the files", *TRACK)["run"]["id"]
    propose(project, "One", more="## Out of scope suggestions\n- Count them\n")
    project.ok("approve")
    project.ok("backlog", "add", "Renew the domain")
    project.ok("abort")
    assert texts(project) == ["Renew the domain"]

    approved_run(project, "Beta")
    finish(project)
    assert not (project.root / ".planrail/runs" / run).exists()
    assert texts(project) == ["Renew the domain"]


def test_a_status_is_edited_in_place_and_reading_only_reports(project: Project) -> None:
    items = ["* **Open**: First", "* rejected: Second", "* maybe: Third", "open: No bullet", "* open: `a | b`"]
    written = "\r\n".join(["Orphans", "=======", "", *items])
    project.write(".planrail/backlog.md", written)
    before = project.snapshot()
    report = project.json("backlog")
    assert report["open"] == 2
    assert [problem.split(":")[1] for problem in report["problems"]] == ["5", "6", "7"]
    assert project.json("status")["problems"] == report["problems"]
    assert project.snapshot() == before

    assert project.json("backlog", "reject", "orphan:1", code=2)["error"]["code"] == "invalid-input"
    project.ok("backlog", "reject", "orphan:1", "--reason", "Not wanted")
    project.ok("backlog", "done", "orphan:3")
    edited = written.replace("**Open**: First", "**rejected**: First | Not wanted").replace("open: `a", "done: `a")
    assert project.read(".planrail/backlog.md") == edited


def test_a_conflict_in_the_orphan_file_stops_pruning_but_not_the_run(project: Project) -> None:
    project.write(".planrail/config.yml", "state.keep_runs: 0\n")
    first = approved_run(project, "Alpha")
    project.ok("backlog", "add", "Keep me")
    finish(project)
    project.write(".planrail/backlog.md", "- open: a\n<<<<<<< HEAD\n")
    approved_run(project, "Beta")
    finish(project)

    assert project.json("prune", code=2)["error"]["message"].startswith(".planrail/backlog.md:2:")
    assert (project.root / ".planrail/runs" / first).exists()
    assert project.ok("status").stdout.endswith("Backlog: unreadable\n")


def test_finishing_a_run_prunes_the_oldest_after_rescuing_its_open_items(project: Project) -> None:
    project.write(".planrail/config.yml", "state.keep_runs: 1\n")
    first = approved_run(project, "Alpha")
    project.ok("backlog", "add", "Still wanted")
    project.ok("backlog", "done", project.json("backlog", "add", "Already done")["id"])
    finish(project)
    second = approved_run(project, "Beta")
    finish(project)

    assert [path.name for path in (project.root / ".planrail/runs").iterdir()] == [second]
    assert project.read(".planrail/backlog.md") == f"# Orphaned backlog\n\n## {first}\n\n- open: Still wanted\n"
    assert project.json("backlog")["open"] == 1


def test_a_run_that_a_later_one_continues_is_not_pruned(project: Project) -> None:
    project.write(".planrail/config.yml", "state.keep_runs: 0\n")
    first = approved_run(project, "Alpha")
    finish(project)
    project.ok("start", "Beta", "--continues", first, *TRACK)
    assert project.json("prune") == {"removed": [], "rescued": 0, "kept": [f"{first}: a later run rests on it"]}
