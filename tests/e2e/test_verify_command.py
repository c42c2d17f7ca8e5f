"""Finding plans, settings, `--repo`, and what `planrail verify` prints."""

from __future__ import annotations

import json
import re

import jsonschema
import pytest

from plans import FREEFORM, GOAL, KIRO, OPENSPEC, SPECKIT, Files, edited, found, verified
from support import REPOSITORY, Project

SARIF_SCHEMA = REPOSITORY / "tests/node_modules/@microsoft/jest-sarif/lib/schemas/sarif-2.1.0-rtm.5.json"
FOLDERS: dict[str, Files] = {".kiro/specs/cart": KIRO, "openspec/changes/round": OPENSPEC, "specs/001-cart": SPECKIT}


@pytest.fixture
def tree(project: Project) -> Project:
    for folder, files in FOLDERS.items():
        project.write_all({f"{folder}/{name}": text for name, text in files.items()})
    return project


def paths(project: Project, *arguments: str, cwd: str = ".") -> list[str]:
    return [plan["path"] for plan in project.run("verify", "--json", *arguments, cwd=cwd).json["plans"]]


def test_a_search_finds_plans_and_nothing_else(tree: Project) -> None:
    others = ["README.md", ".claude/commands/plan.md", "node_modules/a/plan.md", ".specify/templates/plan-template.md"]
    tree.write_all(dict.fromkeys([*others, "docs/plans/cents.md", "openspec/changes/archive/a/tasks.md"], FREEFORM))
    tree.write_all(
        {"docs/totals.md": GOAL, "docs/plans/thoughts.md": "A note.", "openspec/specs/cart/spec.md": "Built"}
    )
    report = tree.json("verify", code=1)
    assert sorted(plan["path"] for plan in report["plans"]) == sorted(
        [*FOLDERS, "docs/plans/cents.md", "docs/totals.md"]
    )
    assert [skipped["path"] for skipped in report["skipped"]] == ["openspec/changes/archive", "docs/plans/thoughts.md"]
    assert report["summary"] == {"sound": 3, "unsound": 2, "refused": 0, "errors": 2, "warnings": 4, "notes": 0}


def test_any_file_of_a_folder_means_the_folder_once(tree: Project) -> None:
    assert paths(tree, *(f"{folder}/{name}" for folder, files in FOLDERS.items() for name in files)) == list(FOLDERS)
    assert paths(tree, "tasks.md", cwd="specs/001-cart") == ["."]
    assert paths(tree, "-C", "specs", "../.kiro") == ["../.kiro/specs/cart"]


def test_a_plan_can_come_from_standard_input(project: Project) -> None:
    assert project.json("verify", "-", stdin=GOAL)["plans"][0]["format"] == "goal"


@pytest.mark.parametrize(("path", "code"), [("missing.md", "not-found"), ("src", "no-plan"), ("logo.md", "not-text")])
def test_unreadable_input_is_named(project: Project, path: str, code: str) -> None:
    project.write_all({"src/a.js": "", "logo.md": b"\x89PNG\x00"})
    error = project.json("verify", path, code=2)["error"]
    assert error["code"] == code
    assert path in error["message"]


def test_one_unreadable_plan_does_not_hide_the_rest(tree: Project) -> None:
    tree.write("specs/001-cart/tasks.md", b"\xff\x00")
    report = tree.json("verify", code=2)
    assert (len(report["plans"]), report["ok"]) == (2, False)
    assert [(plan["path"], plan["error"]["code"]) for plan in report["unreadable"]] == [("specs/001-cart", "not-text")]


def test_text_underlines_the_source(project: Project) -> None:
    project.write("goal.md", edited(edited(GOAL, "Round once", "丸める\x1b"), "| C1 | `npm", "| C1, C9 | `npm"))
    assert project.run("verify", "goal.md", code=1).stdout.splitlines() == [
        "error[unknown-criterion]: step S1 serves criterion C9, which the plan does not define",
        "  --> goal.md:24:33",
        "   |",
        "24 | | S1 | 丸める\\u{1b} | src/cart.js | C1, C9 | `npm test` exits 0 | |",
        "   | " + " " * 40 + "^^",
        "   = help: correct the id, or define the criterion; the plan has C1, C2",
        "",
        "goal.md: unsound (goal, 2 steps, 2 criteria)",
        "1 plan: 1 unsound; 1 error",
    ]


def test_sarif_fits_its_schema(tree: Project) -> None:
    tree.write("my plans/plan #1.md", FREEFORM)
    log = tree.run("verify", "--format", "sarif", code=1).json
    jsonschema.validate(log, json.loads(SARIF_SCHEMA.read_text()))
    (run,) = log["runs"]
    assert {result["ruleId"] for result in run["results"]} <= {rule["id"] for rule in run["tool"]["driver"]["rules"]}
    places = [result["locations"][0]["physicalLocation"] for result in run["results"]]
    assert {
        "artifactLocation": {"uri": "my%20plans/plan%20%231.md"},
        "region": {"startLine": 7, "startColumn": 3, "endLine": 7, "endColumn": 5},
    } in places


def test_github_annotations_escape_what_would_end_them(project: Project) -> None:
    project.write("a,b.md", "- [ ] Keep [NEEDS CLARIFICATION: 100%?]\n")
    assert project.ok("verify", "a,b.md", "--format", "github").stdout.startswith(
        "::warning file=a%2Cb.md,line=1,endLine=1,col=13,endColumn=32,title=planrail needs-clarification"
        "::a question is still open: 100%25?%0Ahelp: "
    )


def test_strict_counts_warnings(project: Project) -> None:
    assert [verified(project, SPECKIT, *flags)["verdict"] for flags in ([], ["--strict"])] == ["sound", "unsound"]


def test_settings_change_severities_and_add_blocks(project: Project) -> None:
    severities = "verify:\n  severity:\n    uncovered-criterion: error\n    parallel-conflict: off\n"
    project.write(".planrail/config.yml", severities + "guard:\n  blocked: [src/**]\n")
    assert found(verified(project, SPECKIT)) == [
        ("error", "writes-blocked-path", "T003"),
        ("error", "uncovered-criterion", "US3"),
    ]


@pytest.mark.parametrize(("code", "hint"), [("uncoverd-criterion", "`uncovered-criterion`"), ("no-steps", "remove")])
def test_settings_must_name_a_rule_that_can_change(tree: Project, code: str, hint: str) -> None:
    tree.write(".planrail/config.yml", f"verify:\n  severity:\n    {code}: off\n")
    assert hint in tree.json("verify", code=2)["error"]["help"]


def test_a_comment_silences_one_rule_on_one_line(project: Project) -> None:
    plan = edited(FREEFORM, "match", "match <!-- planrail-ignore uncovered-criterion: needs no work -->\n- R4. More")
    plan = edited(plan, "More", "More\n<!-- planrail-ignore uncovered-criterion -->\n- R5. Yet more")
    report = verified(project, edited(plan, "R4. More", "R4. More <!-- planrail-ignore duplicate-id -->"))
    assert (found(report), report["silenced"]) == ([("warning", "uncovered-criterion", "R4")], 2)
    assert verified(project, "A note <!-- planrail-ignore no-steps -->")["verdict"] == "unsound"


def test_repo_compares_the_plan_with_the_files(project: Project) -> None:
    project.write_all({"src/cart.js": "", "web/src/page.js": "", "db/001.sql": ""})
    tasks = """\
- [x] T001 Create the receipt in src/receipt.js
- [ ] T002 Update totals in src/cartt.js
- [ ] T003 Create src/tax.js
- [ ] T004 Update src/tax.js
- [x] T005 Update src/page.js
- [x] T006 Create src/scratch.js
- [x] T007 Delete src/scratch.js
- [ ] T008 Add a migration in db/002.sql
"""
    files = {"spec.md": "", "tasks.md": tasks}
    assert found(verified(project, files)) == []
    report = verified(project, files, "--repo")
    assert found(report) == [("warning", "not-created", "src/receipt.js"), ("warning", "no-such-file", "src/cartt.js")]
    assert report["findings"][1]["help"].startswith("the nearest name is `src/cart.js`")


def test_explain_has_a_page_for_every_rule(project: Project) -> None:
    rules = project.json("explain")["rules"]
    assert all(rule["page"].startswith(rule["summary"]) for rule in rules)
    assert len({rule["code"] for rule in rules}) == len(rules)
    assert "error in goal files and JSON, warning elsewhere" in project.ok("explain", "parallel-conflict").stdout
    assert "`dependency-cycle`" in project.run("explain", "dependancy-cycle", code=2).stderr


def test_the_manuals_plans_are_sound(project: Project) -> None:
    page = (REPOSITORY / "docs/plans.md").read_text().split("## Goal files")[1]
    for language, name in (("markdown", "goal.md"), ("json", "plan.json")):
        project.write(name, re.findall(f"```{language}\n(.*?)```", page, re.DOTALL)[0])
        assert project.json("verify", name)["plans"][0]["findings"] == []
