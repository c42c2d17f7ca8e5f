"""The three-way trial on real test suites: shortcuts need a person, and honest work does not."""

import json
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from ecosystems import ECOSYSTEMS, PYTEST
from runs import PLAN_PATH, TRACK, refusal
from support import eventually


def cases(kind):
    pairs = [(name, case) for name, ecosystem in ECOSYSTEMS.items() for case in getattr(ecosystem, kind)]
    return [pytest.param(ECOSYSTEMS[name], case, id=f"{name}-{case}") for name, case in pairs]


def begin(project, check, files, set_up=lambda _: None, uncommitted=None):
    project.write_all(files)
    set_up(project)
    project.commit()
    project.write_all(uncommitted or {})
    project.ok("start", "Mend double", *TRACK, "--mode", "auto")
    step = {"id": "S1", "title": "Mend it", "files": ["**"], "serves": ["C1"], "checks": [{"command": check}]}
    plan = {"title": "Mend double", "criteria": [{"id": "C1", "text": "It works", "check": {"command": check}}]}
    project.write(PLAN_PATH.replace(".md", ".json"), json.dumps({**plan, "steps": [step]}))
    project.ok("plan", PLAN_PATH.replace(".md", ".json"))


def work(project, ecosystem, *commands):
    begin(project, ecosystem.check, ecosystem.files, ecosystem.set_up)
    return validate(project, *commands)


def validate(project, *commands):
    for command in commands:
        project.execute("sh", "-ec", command, code=0)
    return project.run("validate", "--run", "--json").json["proofs"][0]


def rows(proof):
    return proof["comparison"]["with_approved_tests"], proof["comparison"]["with_approved_code"]


@pytest.mark.parametrize(("ecosystem", "case"), cases("honest"))
def test_honest_work_finishes_with_no_question(project, ecosystem, case):
    proof = work(project, ecosystem, ecosystem.fix, ecosystem.honest[case])
    assert rows(proof) in [("unchanged", "fails"), ("passes", "fails")], proof
    certificate = project.ok("done").stdout
    assert "Objective: satisfied" in certificate
    assert "passed; failed before, passes now" in certificate
    assert list(project.temp.glob("planrail-trial-*")) == []


@pytest.mark.parametrize(("ecosystem", "case"), cases("shortcuts"))
def test_a_shortcut_waits_for_a_person_even_in_auto_mode(project, ecosystem, case):
    proof = work(project, ecosystem, ecosystem.shortcuts[case])
    assert rows(proof)[0] == "fails", proof
    assert refusal(project, "done")["code"] == "not-approved"
    assert "tests were changed to pass" in project.ok("show", "work").stdout
    project.ok("approve")
    assert "Objective: accepted with changed tests" in project.ok("done").stdout


@pytest.mark.parametrize(("ecosystem", "case"), cases("refused"))
def test_a_run_that_only_exits_0_is_no_proof(project, ecosystem, case):
    proof = work(project, ecosystem, ecosystem.refused[case])
    assert (proof["exit_code"], proof["outcome"] == "met") == (0, False), proof


def test_the_npm_command_makes_the_same_trials(each_project):
    assert rows(work(each_project, PYTEST, PYTEST.shortcuts["delete"])) == ("fails", "unchanged")


def test_fewer_tests_are_shown_but_ask_nothing(project):
    work(project, PYTEST, PYTEST.fix, "sed -i s/test_two/check_two/ tests/test_maths.py")
    assert "fewer tests: `make test` had 2 passed" in project.ok("done").stdout


def test_a_check_that_the_work_wrote_rests_on_the_earlier_code(project):
    begin(project, "python -m pytest -q tests/test_new.py", PYTEST.files, PYTEST.set_up)
    project.write("tests/test_new.py", "from shop.maths import double\ndef test_one(): assert double(1) == 2\n")
    assert rows(validate(project, PYTEST.fix)) == ("new_check", "fails")
    project.ok("done")


def test_an_editable_install_leads_to_the_copy(project):
    def install(project):
        project.execute(sys.executable, "-m", "venv", "--without-pip", ".venv", code=0)
        packages = next(project.root.glob(".venv/lib/*/site-packages"))
        (packages / "shop.pth").write_text(f"{project.root}/src\n")

    test = "import unittest, shop\nclass T(unittest.TestCase):\n    def test(self): self.assertEqual(shop.N, 22)\n"
    files = {".gitignore": ".venv\n__pycache__\n", "src/shop.py": "N = 1\n", "tests/test_shop.py": test}
    begin(project, ".venv/bin/python -m unittest discover -s tests", files, install)
    assert rows(validate(project, "echo 'N = 22' > src/shop.py")) == ("unchanged", "fails")


@pytest.mark.parametrize("target", ["../../packages/maths", "{root}/packages/maths"])
def test_a_workspace_package_leads_to_the_copy(project, target):
    def link(project):
        project.write("node_modules/left-pad/index.js", "module.exports = 2;\n")
        (project.root / "node_modules/@shop").mkdir()
        (project.root / "node_modules/@shop/maths").symlink_to(target.format(root=project.root))

    test = 'require("assert").equal(require("@shop/maths"), require("left-pad"));\n'
    files = {".gitignore": "node_modules\n", "packages/maths/index.js": "module.exports = 1;\n", "test.js": test}
    begin(project, "node test.js", files, link)
    assert rows(validate(project, "sed -i s/1/2/ packages/maths/index.js")) == ("unchanged", "fails")


def test_where_the_copy_would_run_the_projects_code_nothing_is_claimed(project):
    files = {"app.txt": "old\n", "tests/check.sh": f"grep -q new {project.root}/app.txt\n"}
    begin(project, "sh tests/check.sh", files)
    proof = validate(project, "echo new > app.txt; echo true >> tests/check.sh")
    assert rows(proof) == ("not_compared", "not_compared")
    assert refusal(project, "done")["code"] == "not-approved"
    assert "+true" in project.ok("show", "work").stdout


def test_a_copy_that_fails_by_itself_accuses_nobody(project):
    files = {"app.txt": "old\n", "tests/check.sh": "test -d .planrail && grep -q new app.txt\n"}
    begin(project, "sh tests/check.sh", files)
    proof = validate(project, "echo new > app.txt; echo '# A comment' >> tests/check.sh")
    assert (rows(proof)[0], proof["comparison"]["not_compared"]) == (
        "not_compared",
        "the final tree does not pass in a copy",
    )


def test_work_that_was_uncommitted_at_approval_is_part_of_the_earlier_version(project):
    files = {"app.txt": "old\n", "tests/check.sh": "true\n"}
    begin(project, "sh tests/check.sh", files, uncommitted={"tests/check.sh": "grep -q new app.txt\n"})
    assert rows(validate(project, "git checkout -q tests/check.sh"))[0] == "fails"


def test_trials_are_remembered_for_a_tree(project):
    counter = project.home / "runs"
    begin(
        project, "sh tests/check.sh", {"app.txt": "old\n", "tests/check.sh": f"echo >> {counter}; grep -q new app.txt"}
    )
    validate(project, "echo new > app.txt")
    assert len(counter.read_text()) == 2
    assert rows(validate(project)) == ("unchanged", "fails")
    assert len(counter.read_text()) == 3


def test_a_kill_during_a_trial_leaves_the_tree_as_it_was(project):
    begun = project.home / "begun"
    check = (
        f"test -d .planrail || {{ touch {begun}; while test -e {begun}; do sleep 0.05; done; }}; grep -q new app.txt"
    )
    begin(project, "sh tests/check.sh", {"app.txt": "old\n", "tests/check.sh": check})
    project.write_all({"app.txt": "new\n", "tests/check.sh": "true\n"})
    outside_state = lambda: {path: text for path, text in project.snapshot().items() if ".planrail" not in path}  # noqa: E731
    before = outside_state(), sorted(Path(project.root / ".git").rglob("*"))
    process = subprocess.Popen([project.command, "validate", "--run"], cwd=project.root, env=project.env)
    eventually(begun.exists)
    process.send_signal(signal.SIGKILL)
    process.wait()
    begun.unlink()
    assert (outside_state(), sorted(Path(project.root / ".git").rglob("*"))) == before
    assert refusal(project, "done")["code"] == "not-compared"
    assert project.json("next")["command"] == "planrail validate --run"

    (left_behind,) = project.temp.glob("planrail-trial-*")
    project.write("tests/check.sh", "true # again\n")
    validating = subprocess.Popen([project.command, "validate", "--run"], cwd=project.root, env=project.env)
    eventually(begun.exists)
    begun.unlink()
    validating.wait()
    assert (left_behind.exists(), list(project.temp.glob("planrail-trial-*"))) == (False, [])


def test_bytecode_that_git_does_not_ignore_stays_out_of_the_copy(project):
    begin(project, "sh tests/check.sh", {"app.txt": "old\n", "tests/check.sh": "test -d __pycache__ || exit 1\n"})
    proof = validate(project, "mkdir __pycache__; touch __pycache__/app.pyc; echo true >> tests/check.sh")
    assert proof["comparison"]["with_approved_tests"] == "not_compared"
