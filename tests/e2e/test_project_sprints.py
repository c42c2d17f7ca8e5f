"""Scopes, sprints and debt."""

import re
from collections.abc import Callable
from typing import Any

import pytest

from project_support import clone, filled_in, follow_next, propose
from support import Project

SCOPE = ".planrail/scopes/cart"
FIRST = f"{SCOPE}/phases/SPRINT-1-part-1.md"


def prompted(project: Project) -> str | None:
    """The command under Next Action in the re-entry prompts, which is all that this reader looks at."""
    text = project.read(f"{SCOPE}/RE-ENTRY-PROMPTS.md")
    assert str(project.root) not in text
    found = re.search(r"```\n(.*)\n```", text.split("## Next Action")[1].split("\n## ")[0])
    return found and found[1]


def make_scope(project: Project, sprints: int = 2) -> None:
    project.ok("scope", "init", "cart")
    project.ok("scope", "finding", "Totals drift", "--severity", "high")
    for number in range(1, sprints + 1):
        project.ok("scope", "roadmap", f"Part {number}", "--finding", "1", "--phase", "Work — do it")


def add_task(project: Project, name: str, *more: str) -> None:
    project.ok("sprint", "task", f"Make {name}", "--files", f"src/{name}", "--check", f"test -f src/{name}", *more)


def begin_sprint(project: Project, *names: str) -> None:
    project.ok("sprint", "start")
    project.ok("approve")
    for name in names:
        add_task(project, name)
    project.ok(*filled_in(prompted(project) or "", {}))
    project.ok("approve")


def close_sprint(project: Project, *names: str, retro: tuple[str, ...] = ()) -> None:
    project.write_all({f"src/{name}": "" for name in names})
    project.ok("validate", "--run")
    project.ok("evidence", "--all", "Looked")
    project.ok("approve")
    project.ok("sprint", "retro", "--well", "It worked", *retro)
    project.ok("done")


def scope(project: Project) -> Any:
    return project.json("scope", "status")["scopes"][0]


def marks(project: Project, sprint: int = 1) -> dict[str, str]:
    return {task["id"]: task["mark"] for task in scope(project)["sprints"][sprint - 1]["tasks"]}


def test_three_sprints_from_the_reentry_prompt_alone(project: Project) -> None:
    project.write(
        ".planrail/config.yml", "mode: auto\napprovals: {plan: false, review: false}\nchecks: [test -d src]\n"
    )
    project.ok("scope", "init", "cart", "--about", "Exact totals")
    verbs: list[str] = []
    while command := prompted(project):
        assert len(verbs) < 60, verbs
        assert command == project.json("scope", "next")["command"]
        number = max(1, verbs.count("sprint start"))
        answers = {"TITLE": f"Part {number}", "SEVERITY": "high", "GLOB": f"src/{number}", "ACTION": "incorporated"}
        arguments = filled_in(command, {**answers, "COMMAND": f"test -f src/{number}", "TEXT": "Some words"})
        verbs.append(" ".join(arguments[: 2 if arguments[0] in ("scope", "sprint") else 1]))
        if verbs[-1] == "validate":
            project.write(f"src/{number}", "")
        project.ok(*arguments)
        if verbs[-1] == "scope roadmap":
            project.ok("scope", "roadmap", "Part 2")
            project.ok("scope", "roadmap", "Part 3", "--after", "1,2")

    opening = ["sprint start", "approve"]
    rest = ["sprint task", "plan", "approve", "validate", "validate", "approve", "sprint retro", "done"]
    later = [*opening, "sprint dispose", *rest]
    assert verbs == ["scope finding", "scope roadmap", *opening, *rest, *later, *later]
    assert [sprint["status"] for sprint in scope(project)["sprints"]] == ["completed"] * 3
    assert scope(project)["problems"] == []
    assert project.read(f"{SCOPE}/ROADMAP.md").count("| completed |") == 3
    assert "3 of 3 sprints completed; debt: 0 open" in project.ok("status").stdout


def test_each_thing_that_a_sprint_needs_is_enforced(project: Project) -> None:
    def refusal(*arguments: str) -> Any:
        return project.json(*arguments, code=1)["error"]["code"]

    project.write(".planrail/config.yml", "sprint.max_tasks_per_sprint: 1\n")
    project.ok("scope", "init", "empty")
    assert refusal("sprint", "start") == "sprint-not-ready"
    cart = ("--scope", "cart")
    project.ok("scope", "init", "cart")
    assert project.json("sprint", "start", code=2)["error"]["code"] == "ambiguous-scope"
    project.ok("scope", "finding", "Totals drift", *cart)
    for title in ("Part 1", "Part 2"):
        project.ok("scope", "roadmap", title, *cart)

    project.ok("sprint", "start", *cart)
    add_task(project, "a")
    assert refusal("sprint", "task", "Another") == "too-many-tasks"
    assert refusal("plan", FIRST) == "not-approved"
    project.ok("approve")
    project.ok("plan", FIRST)
    project.ok("approve")
    assert refusal("sprint", "retro", "--well", "Early") == "sprint-not-ready"
    assert "already under way" in project.ok("sprint", "start").stdout
    project.write("src/a", "")
    for verb in (["validate", "--run"], ["evidence", "--all", "Looked"], ["approve"]):
        project.ok(*verb)
    assert refusal("done") == "retro-required"
    project.ok("sprint", "retro", "--badly", "Slow", "--recommend", "Go faster", "--recommend", "Rest")
    project.ok("done")

    project.ok("sprint", "start", *cart)
    project.ok("approve")
    add_task(project, "b")
    project.ok("sprint", "dispose", "1", "deferred", "--where", "Sprint 3", "--reason", "Not now")
    second = f"{SCOPE}/phases/SPRINT-2-part-2.md"
    assert refusal("plan", second) == "undisposed-recommendation"
    project.ok("sprint", "dispose", "2", "n/a", "--reason", "Rested")
    project.ok("plan", second)
    assert "| 1 | Go faster | Deferred | Sprint 3 | Not now |\n| 2 | Rest | N/A | — | Rested |" in project.read(second)


def test_six_marks_emergent_work_and_carry_over(project: Project) -> None:
    make_scope(project)
    begin_sprint(project, *"abcdef")
    contract = project.json("status")["run"]["hash"]
    project.write("src/a", "")
    project.ok("validate", "--run", "--step", "T1.1")
    project.ok("task", "start", "T1.2")
    project.ok("task", "block", "T1.3", "No keys (yet)")
    project.ok("task", "skip", "T1.4", "--reason", "Not needed")
    project.ok("sprint", "carry", "T1.5", "--reason", "No time")
    assert re.findall(r"- \[(.)\] \*\*T", project.read(FIRST)) == ["x", "~", "!", "-", ">", " "]
    assert "**T1.3**: Make c (blocked: No keys (yet))\n" in project.read(FIRST)
    assert project.json("status")["run"]["hash"] == contract

    assert project.json("sprint", "task", "Unexplained", code=2)["error"]["code"] == "invalid-input"
    add_task(project, "g", "--reason", "Refunds differ")
    assert marks(project)["TE.1"] == "pending"
    assert project.json("next")["action"] == "approve"
    assert "+ step TE.1" in project.ok("approve").stdout

    project.ok("sprint", "carry", "T1.3", "--reason", "Still no keys")
    close_sprint(project, "b", "f", "g")
    assert [item["text"] for item in project.json("backlog")["items"]] == ["Make d (skipped: Not needed)"]
    project.ok("sprint", "start")
    carried = [(task["id"], task["title"], task["files"]) for task in scope(project)["sprints"][1]["tasks"]]
    assert carried == [
        ("T1.1", "Make c (T1.3 of Sprint 1)", ["src/c"]),
        ("T1.2", "Make e (T1.5 of Sprint 1)", ["src/e"]),
    ]


def test_a_fresh_clone_carries_on_with_a_fresh_approval_and_fresh_proof(
    project: Project, make_project: Callable[[str], Project]
) -> None:
    make_scope(project)
    begin_sprint(project, "a", "b")
    project.write("src/a", "")
    project.ok("validate", "--run", "--step", "T1.1")
    project.ok("sprint", "handoff", "--hypothesis", "The library rounds twice")

    other = clone(project, make_project("clone"))
    assert other.json("status")["run"] is None
    assert other.json("scope", "next")["command"] == "planrail sprint start --scope cart"
    other.ok("sprint", "start")
    assert other.json("status")["run"]["awaiting"] == "plan"
    other.ok("approve")
    assert other.json("next")["step"] == "T1.2"

    (other.root / "src/a").unlink()
    other.write("src/b", "")
    assert other.run("validate", "--run").code == 1
    other.write("src/a", "")
    follow_next(other, lambda: None)
    assert marks(other) == {"T1.1": "done", "T1.2": "done"}
    (handoff,) = (other.root / SCOPE / "handoffs").iterdir()
    assert "- The library rounds twice" in handoff.read_text() and "Tasks completed: 2/2" in handoff.read_text()


def test_a_plan_in_another_format_is_copied_into_the_sprint(project: Project) -> None:
    make_scope(project)
    project.ok("sprint", "start")
    project.ok("approve")
    propose(project, "One", "Two")
    project.ok("approve")
    project.ok("task", "add", "Three", "--files", "src/3", "--serves", "C1")
    project.ok("approve")

    tasks = scope(project)["sprints"][0]["tasks"]
    assert [(task["id"], task["phase"].split(" — ")[0]) for task in tasks] == [
        ("S1", "Phase 1"),
        ("S2", "Phase 1"),
        ("S3", "Emergent Phase"),
    ]
    assert "**C1**: The first is there\n  - Verification: `test -f src/1` exits 0" in project.read(FIRST)


def test_a_sprint_lists_what_it_learned(project: Project) -> None:
    make_scope(project)
    begin_sprint(project, "a")
    project.ok("rules", "add", "Add 25% for money", "--category", "estimation")
    project.ok("sprint", "estimate", "T1.1", "--rule", "1", "--before", "4h", "--after", "5h")
    project.ok("rules", "deviate", "RULE-001", "--reason", "No money here")
    assert scope(project)["sprints"][0]["learned"] == [
        "[RULE-001] Add 25% for money (Estimation)",
        "RULE-001 adjusted the estimate of T1.1 from 4h to 5h",
        "Deviated from RULE-001: No money here",
    ]


def test_debt_is_copied_forward_ages_and_is_never_lost(project: Project) -> None:
    project.write(".planrail/config.yml", "sprint.debt_aged_threshold_sprints: 1\nstate.keep_runs: 0\n")
    make_scope(project, 3)
    project.ok("debt", "add", "Floats | doubles", "--target", "2")
    begin_sprint(project, "a")
    project.ok("debt", "add", "Two tax tables")
    assert project.json("debt", "set", "D2", "deferred", code=1)["error"]["code"] == "debt-move"
    project.ok("debt", "set", "D2", "deferred", "--target", "3", "--reason", "New rates")
    close_sprint(project, "a", retro=("--debt", "No refund test"))
    begin_sprint(project, "b")
    project.ok("debt", "set", "3", "resolved")
    assert project.json("debt", "set", "3", "open", code=1)["error"]["code"] == "debt-move"
    assert not any(item["aged"] for item in scope(project)["debt"])
    close_sprint(project, "b")
    project.ok("sprint", "start")

    third = f"{SCOPE}/phases/SPRINT-3-part-3.md"
    rows = [
        "| 1 | Floats \\| doubles | INIT | Sprint 2 | open [AGED] | — |\n",
        "| 2 | Two tax tables | Sprint 1 Phase 1 | Sprint 3 | deferred (New rates) | — |\n",
        "| 3 | No refund test | Sprint 1 retro | — | resolved | Sprint 2 |\n",
    ]
    assert "".join(rows) in project.read(third)
    assert "debt: 1 open (1 aged), 1 deferred, 1 resolved" in project.ok("status").stdout
    assert len(project.json("prune")["kept"]) == 2

    project.write(third, project.read(third).replace(rows[0], "").replace("resolved | Sprint 2", "open | —"))
    assert [problem.split(": ")[1] for problem in scope(project)["problems"]] == [
        "D3 was resolved in an earlier sprint, and is not here",
        "D1 is missing from the debt table, and debt is never deleted",
    ]
    assert "Recorded D4" in project.ok("debt", "add", "Newer").stdout
    assert [item["number"] for item in scope(project)["debt"]] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("added", "code"),
    [(">>>>>>> theirs\n", "merge-conflict"), ("- [ ] **T1.1**: Again\n", "duplicate-id")],
)
def test_a_bad_merge_in_a_sprint_is_named_by_line_and_left_alone(project: Project, added: str, code: str) -> None:
    make_scope(project)
    begin_sprint(project, "a")
    before, after = project.read(FIRST).split("\n## Emergent")
    project.write(FIRST, f"{before}{added}\n## Emergent{after}")
    files = {name: content for name, content in project.snapshot().items() if name.startswith(SCOPE)}

    for verb in (["scope"], ["debt", "add", "More"], ["sprint", "task", "More", "--reason", "Why"]):
        error = project.json(*verb, code=2)["error"]
        assert (error["code"], error["message"].split(" ")[0]) == (code, f"{FIRST}:{before.count(chr(10)) + 1}:")
    project.ok("progress", "Still here")
    assert project.json("next")["needs_person"]
    assert files == {name: content for name, content in project.snapshot().items() if name.startswith(SCOPE)}


def test_the_agent_may_edit_its_sprint_file_and_no_other_of_the_scope(project: Project) -> None:
    make_scope(project)
    project.ok("sprint", "start")
    for path, verdict in [(FIRST, "allow"), (f"{SCOPE}/ROADMAP.md", "block")]:
        call = {"tool": "Write", "input": {"file_path": path, "content": ""}}
        assert project.run("judge", "--checkpoint", "pre-tool", "--json", stdin=call).lines[0]["verdict"] == verdict


def test_a_fresh_clone_is_led_to_the_unfinished_scope(project: Project, make_project: Callable[..., Project]) -> None:
    make_scope(project)
    fresh = clone(project, make_project("fresh"))
    assert fresh.json("next")["command"] == "planrail sprint start --scope cart"
    assert "RE-ENTRY-PROMPTS.md" in fresh.ok("resume").stdout


def test_debt_that_is_due_is_in_the_brief_and_on_the_certificate(project: Project) -> None:
    make_scope(project)
    for item, target in (("Floats", "1"), ("Rates", "2"), ("Names", "1")):
        project.ok("debt", "add", item, "--target", target)
    begin_sprint(project, "a")
    project.ok("debt", "set", "D3", "resolved")
    brief = project.ok("brief").stdout
    close_sprint(project, "a")
    for text in (brief, project.ok("show", "certificate").stdout):
        assert re.findall(r"D\d \w+: .*", text) == ["D1 Floats: open, for Sprint 1"]


def test_a_recommendation_cannot_go_to_a_task_that_does_not_exist(project: Project) -> None:
    make_scope(project)
    begin_sprint(project, "a")
    close_sprint(project, "a", retro=("--recommend", "Go faster"))
    project.ok("sprint", "start")
    project.ok("approve")
    add_task(project, "b")
    dispose = ("sprint", "dispose", "1", "incorporated", "--reason", "It helps", "--where")
    assert project.json(*dispose, "T1.1, T9.9", code=2)["error"]["message"] == "the sprint has no task T9.9"
    for place in ("T1.1", "The tests", "Sprint 3, T2.1"):
        project.ok(*dispose, place)


def test_a_required_review_follows_a_sprints_build_gate(project: Project) -> None:
    project.write(".planrail/config.yml", "review:\n  required: true\n")
    make_scope(project)
    begin_sprint(project, "a")
    project.write("src/a", "")
    project.ok("validate", "--run")
    project.ok("evidence", "--all", "Looked")
    assert project.json("approve")["next"]["action"] == "review"
    assert project.json("review", "--verdict", "approved")["next"]["action"] == "retro"
