"""Auditing a branch that no run made: its base, its plan, its tests, and each form of the answer."""

import json

import pytest

from branches import clone, commit, found, on_a_branch
from runs import PLAN, refusal
from support import assert_has

UNITTEST = "python3 -m unittest discover -s tests"
TEST = """\
import unittest
from maths import double
class Doubling(unittest.TestCase):
    def test_two(self):
        self.assertEqual(double(2), 4)
"""
MATHS = {"maths.py": "def double(n):\n    return n * 2\n", "tests/test_maths.py": TEST}
TRIPLED = {"maths.py": "def double(n):\n    return n * 3\n", "tests/test_maths.py": TEST.replace("4", "6")}
TASKS = """\
# Cart plan
- [ ] 1. Rename it in `src/app.txt`
  - Run: `grep -q new src/app.txt`
- [ ] 2. Add `src/later.txt`
  - Run: `test -e src/later.txt`
"""


def test_tests_that_were_changed_to_pass_are_a_warning(each_project):
    on_a_branch(each_project, MATHS)
    commit(each_project, TRIPLED)
    options = ["--base", "main", "--require", UNITTEST]
    assert found(each_project, *options, code=0) == []
    warning = {"code": "tests-changed-to-pass", "severity": "warning", "location": {"file": "tests/test_maths.py"}}
    assert_has(each_project.json("audit", *options, "--run")["findings"], [warning])
    assert found(each_project, *options, "--run", "--strict", code=1) == [("tests-changed-to-pass", UNITTEST)]


@pytest.mark.parametrize("check", [UNITTEST, "python3 -m unittest tests.test_maths"])
def test_earlier_tests_that_no_longer_load_were_changed_to_pass(project, check):
    on_a_branch(project, MATHS)
    project.git("mv", "maths.py", "sums.py")
    commit(project, {"tests/test_maths.py": TEST.replace("from maths", "from sums")})
    assert found(project, "--require", check, "--run", code=0) == [("tests-changed-to-pass", check)]


def test_a_test_that_was_added_is_no_finding(project):
    on_a_branch(project, MATHS)
    more = "    def test_none(self):\n        self.assertIsNone(double(None))\n"
    commit(project, {"maths.py": "def double(n):\n    return n and n * 2\n", "tests/test_maths.py": TEST + more})
    text = project.ok("audit", "--require", UNITTEST, "--run", "--strict").stdout
    assert "2 passed; failed before, passes now; the earlier tests still pass" in text
    # The first audit left Python's caches behind.
    files = project.json("audit")["work"]["files"]
    assert [file["path"] for file in files] == ["maths.py", "tests/test_maths.py"]


def test_tests_that_cannot_be_tried_in_a_copy_are_a_warning(project):
    on_a_branch(project, {"tests/check.sh": f"grep -q old {project.root}/src/app.txt\n"})
    commit(project, {"src/app.txt": "new\n", "tests/check.sh": f"grep -q new {project.root}/src/app.txt\n"})
    check = "sh tests/check.sh"
    assert found(project, "--require", check, "--run", code=0) == [("tests-not-compared", check)]


def test_only_run_runs_a_command_and_a_failure_shows_its_output(project):
    on_a_branch(project)
    check = 'touch ran; echo "no good: $API_TOKEN"; exit 3'
    project.ok("audit", "--require", check)
    assert not (project.root / "ran").exists()
    text = project.run("audit", "--require", check, "--run", env={"API_TOKEN": "f81d4fae7dec11d0"}, code=1).stdout
    assert "> no good: [REDACTED]" in text
    assert "does not pass: exit 3" in text


def test_a_plan_that_the_branch_ticks_is_held_to_its_ticked_steps(project):
    on_a_branch(project, {"docs/plans/cart.md": TASKS, "docs/plans/other.md": TASKS})
    commit(project, {"docs/plans/cart.md": TASKS + "\nA remark.\n", "src/app.txt": "new\n", "deploy.sh": "true\n"})
    assert project.json("audit")["plans"] == []
    commit(project, {"docs/plans/cart.md": TASKS.replace("[ ] 1", "[x] 1")})
    assert_has(
        project.json("audit", "--run"),
        {
            "plans": [{"origin": "found", "path": "docs/plans/cart.md"}],
            "findings": [{"code": "outside-plan", "subject": "deploy.sh", "severity": "warning"}],
            "work": {"checks": [{"command": "grep -q new src/app.txt", "status": "proven"}]},
        },
    )


def test_a_plan_that_the_branch_adds_has_its_checks_run_once_there_is_work(project):
    on_a_branch(project)
    commit(project, {"plan.md": PLAN})
    assert found(project, "--run", "--strict", code=0) == []
    commit(project, {"migrations/1.sql": "drop\n"})
    expected = [("blocked-path", "migrations/1.sql"), ("check-failed", "sh tests/check.sh")]
    assert found(project, "--run", code=1) == expected


def test_a_plan_that_is_a_tests_data_is_not_the_branchs(project):
    on_a_branch(project)
    commit(project, {"tests/fixtures/plan.md": PLAN, "migrations/1.sql": "drop\n"})
    assert_has(project.json("audit"), {"plans": [], "findings": []})


def test_a_named_plan_and_uncommitted_work_count_from_a_subfolder(project):
    on_a_branch(project, {"src/goal.md": PLAN})
    project.write_all({"src/app.txt": "new\n", "stray.txt": "x\n"})
    report = project.json("audit", "--plan", "goal.md", "--run", cwd="src")
    assert_has(report["findings"], [{"code": "outside-plan", "location": {"file": "stray.txt"}}])
    assert_has(report["work"]["checks"], [{"status": "proven"}])
    assert refusal(project, "audit", "--plan", "none.md", code=2)["code"] == "not-found"


def test_taking_planrails_hooks_out_is_a_change_of_settings(project):
    on_a_branch(project, {".claude/settings.json": '{"hooks": "planrail hook"}', ".gemini/settings.json": "{}"})
    commit(project, {".claude/settings.json": "{}", ".gemini/settings.json": '{"theme": "dark"}'})
    assert found(project, code=0) == [("settings-changed", ".claude/settings.json")]


def test_a_broken_config_on_the_base_does_not_stop_its_repair(project):
    on_a_branch(project, {".planrail/config.yml": "mdoe: auto\n"})
    commit(project, {".planrail/config.yml": "mode: auto\n"})
    assert "some of the base's settings were not applied: main:.planrail/config.yml:1" in project.ok("audit").stdout


def test_the_base_is_the_pull_requests_target(project):
    on_a_branch(project)
    commit(project, {"a.txt": "a\n"})
    project.git("switch", "--quiet", "--create", "stacked")
    commit(project, {"b.txt": "b\n"})
    project = clone(project)
    ways = [
        ([], {"GITHUB_BASE_REF": "work"}),
        ([], {"CI_MERGE_REQUEST_TARGET_BRANCH_NAME": "work"}),
        (["--base=work"], {}),
    ]
    for options, env in ways:
        report = project.json("audit", *options, env=env)
        assert_has(report, {"base": {"name": "origin/work"}, "work": {"files": [{"path": "b.txt"}]}})


@pytest.mark.parametrize("base", ["nowhere", "--all", "", "main..work", "HEAD~99", "main:src", "a b", "@{u}", "lone"])
def test_a_base_that_is_none_is_refused(project, base):
    project.execute(
        "sh", "-ec", "git switch -q --orphan lone; git commit -qm Lone --allow-empty; git switch -q main", code=0
    )
    on_a_branch(project)
    assert refusal(project, "audit", f"--base={base}", code=2)["code"] == "unknown-base"


@pytest.mark.parametrize("options", [[], ["--no-single-branch"]])
def test_a_shallow_clone_is_told_what_to_fetch(project, options):
    on_a_branch(project)
    commit(project, {"a.txt": "a\n"})
    project = clone(project, "--depth=1", *options)
    error = refusal(project, "audit", code=2)
    assert error["code"] == "shallow-clone"
    project.execute("sh", "-ec", error["help"].split("`")[-2], code=0)
    assert project.json("audit")["ok"]


def test_outside_git_there_is_nothing_to_audit(make_project):
    assert "not in a git repository" in refusal(make_project("plain", git=False), "audit", code=2)["message"]


def test_a_branchs_text_stays_text_in_each_format(project):
    name = "x,\n::error::<b>`a`|##[error]\x1b[2J.txt"
    on_a_branch(project)
    commit(project, {name: "x\n", "plan.md": PLAN.replace("Rename old", "<img src=x> @team")})

    def printed(form):
        return project.ok("audit", "--format", form, cwd="src").stdout

    annotation, *log = printed("github").splitlines()
    assert annotation.startswith("::warning file=x%2C%0A%3A%3Aerror")
    assert all(line.startswith("|") and "##[" not in line for line in log)
    (result,) = json.loads(printed("sarif"))["runs"][0]["results"]
    assert result["locations"][0]["physicalLocation"]["artifactLocation"]["uri"].startswith("x%2C%0A%3A%3Aerror")
    assert "\x1b" not in printed("text")
    assert "\\<img src=x\\> @\u2060team" in printed("markdown")


def test_each_finding_has_a_page(project):
    assert "with the tests, test data and runner settings" in project.ok("explain", "tests-changed-to-pass").stdout


@pytest.mark.parametrize("form", ["github", "sarif"])
def test_verify_names_files_from_the_root_for_ci(project, form):
    project.write("web/plan.md", PLAN.replace("tests/** | C1", "tests/** | C9"))
    assert "web/plan.md" in project.run("verify", "--format", form, cwd="web", code=1).stdout
