"""What a run may write: the planned paths, what lies near them, and the rest."""

import pytest

from runs import PLAN, approved, build, checkpoint, judge_write, planned, standing

LOOSE_PLAN = """\
# Rename old

### Task 1: Rename it

**Files:**
- Modify: `src/app.txt`

### Task 2: Close the ticket
"""
CHECKS = "checks: [sh tests/check.sh]\n"


def passing(project, paths):
    return [path for path in paths if judge_write(project, path)["verdict"] == "allow"]


def goal_with(files):
    return PLAN.replace("src/**, tests/**", files)


def test_a_loose_plan_may_write_near_its_files_and_nowhere_else(project):
    approved(project, plan=LOOSE_PLAN)
    near = ["src/other.txt", "tests/new.sh", "lib/cart/total.test.ts", "docs/a.html", "README.md", "lib/index.ts"]
    outside = ["src/deep/other.txt", "lib/cart/total.ts", "migrations/1.sql", "Makefile", "package-lock.json"]
    assert passing(project, ["src/app.txt", *near, *outside]) == ["src/app.txt", *near]
    assert judge_write(project, "src/.env")["verdict"] == "block"


def test_a_file_at_the_root_has_no_neighbours(project):
    approved(project, plan=LOOSE_PLAN.replace("src/app.txt", "setup.cfg"))
    assert passing(project, ["setup.cfg", "tox.ini"]) == ["setup.cfg"]


@pytest.mark.parametrize(
    ("named", "near", "outside"),
    [
        ("src/app.txt", [], ["src/other.txt", "tests/new.sh", "README.md"]),
        ("web/package.json", ["web/yarn.lock", "pnpm-lock.yaml"], ["api/yarn.lock", "Cargo.lock", "web/a.js"]),
        ("crates/*/Cargo.toml", ["Cargo.lock"], ["go.sum"]),
        ("src/*", [], ["package-lock.json"]),
        ("ui/a.test.ts", ["ui/__snapshots__/a.test.ts.snap"], ["ui/__snapshots__/b.test.ts.snap"]),
        ("ui/a.ts", [], ["ui/__snapshots__/a.ts.snap"]),
    ],
)
def test_a_goal_file_is_exact_but_for_lock_files_and_snapshots(project, named, near, outside):
    approved(project, plan=goal_with(named))
    assert passing(project, near + outside) == near


def test_near_changes_are_no_drift_and_are_listed_to_the_end(each_project):
    project = each_project
    planned(project, plan=LOOSE_PLAN, config=CHECKS)
    assert "Near (allowed, and listed at the end): tests, docs" in project.ok("show", "plan").stdout
    project.ok("approve")
    project.write("docs/names.md", "new\n")
    assert checkpoint(project, "pre-mutation")["verdict"] == "allow"
    build(project)
    project.ok("task", "done", "1", "2")
    assert "docs/names.md  +1     new, near the plan" in project.ok("show").stdout
    project.ok("approve")
    certificate = project.json("done")["certificate"]
    assert certificate["near_changes"] == ["docs/names.md"]
    assert certificate["binding_constraints"][0] == "respected: the work stayed in or near src/app.txt"


def test_a_person_can_open_a_whole_folder_that_has_drifted(project):
    approved(project)
    project.write("billing/a.txt", "x\n")
    project.ok("accept", "billing")
    assert passing(project, ["billing/b.txt", "other/b.txt"]) == ["billing/b.txt"]


def test_the_agent_is_asked_for_paths_before_the_person_is_asked(project):
    planned(project, plan="# Rename old\n\n- [ ] 1. Rename it\n")
    asked = project.json("next")
    assert (asked["action"], asked["needs_person"]) == ("guardrails", False)
    project.ok("guardrails", "set", "--allow", "src/app.txt")
    assert project.json("next")["action"] == "approve"
    project.ok("approve")
    assert passing(project, ["src/other.txt", "migrations/1.sql"]) == ["src/other.txt"]


def test_a_person_may_approve_a_plan_that_names_nothing_and_is_told(project):
    planned(project, plan="# Rename old\n\n- [ ] 1. Rename it\n")
    assert "only the blocked paths are guarded" in project.ok("approve").stdout
    assert standing(project) == ("build", None)
