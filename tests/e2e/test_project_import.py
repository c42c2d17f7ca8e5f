"""Importing other workflows' state."""

import json
from typing import Any

import pytest

from project_support import SAMPLES, add_workflow, approved_run, follow_next, plan_text, with_pytest_that_needs
from support import Project

KKT_STATE = """\
schema_version: 1
workspace_type: loop
status: "approved"
created_at: 2026-09-01T10:00:00Z
request: "Match C:\\data and \\"quotes\\"
on two lines"
layers:
  intent: {status: complete, method: goal_anti_goal, summary: "Paths match"}
  discovery: {status: complete, method: naive, summary: "It is in src"}
  modeling: {status: complete, method: lexicographic, summary: "Escape once"}
loop_state:
  tasks:
    - {id: escape, title: Escape, status: done}
    - {id: cover, title: Cover it, status: active}
  acceptance_criteria:
    - {id: matches, text: Paths match, status: satisfied}
  evidence:
"""
KKT_GUARDRAILS = {
    "schema_version": 1,
    "constraints": [{"id": "scope", "statement": "Only the matcher"}],
    "change_bounds": {"allowed_paths": ["shop/**"], "blocked_paths": ["data/**"]},
    "workflow": {"execution_mode": "loop"},
    "validation": {"required_commands": ["pytest"]},
}
GOAL = (
    "---\nslug: files\nstatus: active\ncreated: 2026-09-02\nbudget:\n  iterations: 3\niterations_used: 2\n---\n"
    + plan_text("One", more="## Lessons\n- Make folders first\n").replace("src/**", "shop/**")
).replace("test -f src/1", "pytest")


def add(project: Project, *workflows: str) -> None:
    for workflow in workflows:
        if workflow == "kkt":
            folder = ".kkt/loop/20260901-100000-match"
            project.write(f"{folder}/kkt.yaml", KKT_STATE)
            project.write(f"{folder}/guardrails.json", json.dumps(KKT_GUARDRAILS))
        elif workflow == "zetetic":
            project.write(".zetetic/goals/files.md", GOAL)
        else:
            add_workflow(project, SAMPLES / workflow)


def imported(project: Project, *flags: str) -> dict[str, Any]:
    return {source["workflow"]: source for source in project.json("import", *flags)["sources"]}


def test_a_dry_run_writes_nothing_the_source_never_changes_and_twice_is_once(project: Project) -> None:
    add(project, "kkt", "kaizen", "zetetic", "amaleh", "kyro")
    sources = project.snapshot()
    foreseen = imported(project, "--dry-run")
    assert project.snapshot() == sources

    assert imported(project) == foreseen
    once = project.snapshot()
    assert {name: once[name] for name in sources} == sources

    again = imported(project)
    assert project.snapshot() == once
    assert [len(source["runs"]) for source in again.values()] == [1, 4, 1, 1, 2]
    assert not any(run["is_new"] for source in again.values() for run in source["runs"])
    project.ok("replay", "--check")


def test_kaizen_comes_over_with_its_config_memory_and_backlog(project: Project) -> None:
    add(project, "kaizen")
    source = imported(project)["kaizen"]
    assert [run["stage"] for run in source["runs"]] == ["done", "plan", "plan", "abandoned"]
    assert "Cover partial refunds?" in source["unmapped"][0]["text"]
    assert project.ok("status").stdout.endswith("Backlog: 3 open\n")
    assert "auto_fix.max_iterations: 2\n" in project.read(".planrail/config.yml")
    assert project.json("memory")["lessons"] == ["Money is `Decimal` throughout `shop/`; a float in a total is a bug."]

    shown = project.ok("show", env={"PLANRAIL_RUN": "2026-09-10-round-totals"}).stdout
    assert "> totals are a cent off sometimes, can you fix that. oh and don't touch the fixtures\n" in shown
    assert 'wrong means "a wrong total, or an edited fixture"' in shown
    assert "Allowed: tests/cart/test_total.py, shop/cart.py\n" in shown


def test_kyro_comes_over_with_its_marks_debt_and_rules(project: Project) -> None:
    add(project, "kyro")
    assert [run["stage"] for run in imported(project)["kyro"]["runs"]] == ["done", "plan"]
    (scope,) = project.json("scope")["scopes"]
    assert scope["summary"].endswith("debt: 2 open (1 in progress), 1 deferred, 1 resolved")
    assert [[task["mark"] for task in sprint["tasks"]] for sprint in scope["sprints"]] == [
        ["done", "skipped", "carried_over", "done"],
        ["done", "in_progress", "blocked", "pending"],
        [],
    ]
    for file in ("rules.md", "cart/ROADMAP.md", "cart/README.md", "cart/phases/SPRINT-1-rounding.md"):
        copy = ".planrail/rules.md" if file == "rules.md" else f".planrail/scopes/{file}"
        assert project.read(copy) == project.read(f".agents/kyro/scopes/{file}")


@pytest.mark.parametrize(
    ("workflow", "made", "first_step"),
    [
        ("kkt", "shop/match.py", "cover"),
        ("kaizen", "shop/export.py", "S1"),
        ("zetetic", "shop/files.py", "S1"),
        ("amaleh", "shop/receipt/line.py", "docs"),
        ("kyro", "shop/receipt.py", "T2.1"),
    ],
)
def test_a_run_in_flight_goes_on_to_done(project: Project, workflow: str, made: str, first_step: str) -> None:
    add(project, workflow)
    project.ok("import")
    env = with_pytest_that_needs(project, made)
    assert project.json("next")["action"] == "approve"
    assert project.run("validate", "--run", env=env).code == 1
    project.ok("approve")
    assert project.json("next")["step"] == first_step
    assert project.run("done").code == 1

    if workflow == "amaleh":
        project.run("validate", "--run", "--step", "receipt", env=env, code=1)
    follow_next(project, lambda: project.write(made, ""), env)
    assert "proven" in project.ok("show", "certificate").stdout


def test_a_kkt_request_that_is_not_valid_yaml_is_kept_word_for_word(project: Project) -> None:
    add(project, "kkt")
    project.ok("import")
    assert project.ok("show", "request").stdout.strip() == 'Match C:\\data and "quotes"\non two lines'


def test_what_cannot_be_mapped_is_reported_with_its_text_and_the_rest_comes_over(project: Project) -> None:
    add(project, "kaizen", "kyro")
    project.write(".kaizen/config.yml", "preset: ultra\ngit:\n  auto_commit: true\nmode: auto\nstate.keep_runs: 5\n")
    project.write(".kaizen/backlog.md", "- someday: Dark mode\n")
    project.write(".kaizen/runs/2026-09-13-gift-cards/state.json", "{")
    project.write(".agents/kyro/config.json", '{"quality_gates": {"test": "make test"}}')
    project.write(".planrail/config.yml", "# Ours\r\nmode: approve\r\n")
    project.ok("rules", "add", "Our own rule")
    current = approved_run(project)

    sources = imported(project)
    kept = {item["text"] for item in sources["kaizen"]["unmapped"]}
    assert {'preset: "ultra"', "git.auto_commit: true", 'mode: "auto"', "- someday: Dark mode"} <= kept
    assert any("state.json is not valid JSON" in item["problem"] for item in sources["kaizen"]["unmapped"])
    assert len(sources["kaizen"]["runs"]) == 3
    config = '# Ours\r\nmode: approve\r\nstate.keep_runs: 5\r\nchecks: ["make test"]\r\n'
    assert project.read(".planrail/config.yml") == config
    assert project.json("status")["run"]["id"] == current

    rules = {rule["id"]: rule for rule in project.json("rules", "--all")["rules"]}
    assert rules["RULE-001"]["text"] == "Our own rule"
    assert rules["RULE-005"]["retired"] == "EVOLVED -> RULE-003"
    assert rules["RULE-003"]["source"].endswith("evolved from RULE-005")
    assert imported(project)["kyro"]["rules"] == 0


def test_a_source_that_changed_since_is_named_and_secrets_stay_out(project: Project) -> None:
    add(project, "kaizen")
    token = "ghp_" + "a1B2c3" * 6
    project.write(".kaizen/runs/2026-09-12-export-orders/03-impl.md", f"Used {token}\n")
    project.write(".kaizen/memory.md", f"- Log in with {token}\n")
    project.write(".kaizen/backlog.md", f"- open: Rotate {token}\n")
    project.ok("import")
    ours = [content for name, content in project.snapshot().items() if name.startswith(".planrail") and content]
    assert not any(token.encode() in content for content in ours)

    project.write(".kaizen/runs/2026-09-12-export-orders/03-impl.md", "More work\n")
    (item,) = imported(project)["kaizen"]["unmapped"]
    assert "has changed since it became run 2026-09-12-export-orders" in item["problem"]


def test_amaleh_keeps_its_requirements_and_an_open_shape_still_asks(project: Project) -> None:
    add(project, "amaleh")
    folder = project.root / ".amaleh/runs/round-totals"
    state = json.loads((folder / "revision-000000024.json").read_text())
    shaped = next(event["detail"] for event in state["events"] if event["type"] == "shaped")
    shape = json.loads((folder / f"artifacts/{shaped['artifact']}.json").read_text())
    del shape["chosen"]
    shaped.update(open=True, artifact="open")
    project.write(folder / "artifacts/open.json", json.dumps(shape))
    project.write(folder / "revision-000000025.json", json.dumps(state))

    project.ok("import")
    assert project.json("next")["action"] == "ask-user"
    assert 'requirement: Round the final total ("Just round at the end.")' in project.ok("show", "history").stdout
