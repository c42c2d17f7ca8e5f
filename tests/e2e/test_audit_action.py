"""The GitHub Action's steps, run as a runner would run them."""

import json
import shutil

import pytest
import yaml

from branches import clone, commit, finished
from support import REPOSITORY

ACTION = yaml.safe_load((REPOSITORY / "action.yml").read_text())
DEFAULTS = {name: declared["default"] for name, declared in ACTION["inputs"].items()}


def package_of(project):
    """A local npm package whose command is the one under test."""
    folder = project.home / "package"
    manifest = {"name": "planrail", "version": "0.0.0", "bin": {"planrail": "run.sh"}}
    project.write(folder / "package.json", json.dumps(manifest))
    project.write(folder / "run.sh", f'#!/bin/sh\nexec "{shutil.which(project.command)}" "$@"\n').chmod(0o755)
    return str(folder)


def run_action(project, **given):
    """The last step's result, and the job's summary."""
    inputs = {**DEFAULTS, "package": package_of(project), **given}
    values = {f"${{{{ inputs.{name} }}}}": value for name, value in inputs.items()}
    summary = project.write(project.temp / "summary.md", "")
    runner = {"RUNNER_TEMP": str(project.temp), "GITHUB_STEP_SUMMARY": str(summary), "GITHUB_BASE_REF": "main"}
    for step in ACTION["runs"]["steps"]:
        assert "${{" not in step["run"]
        env = {**runner, "npm_config_offline": "true", **{name: values[it] for name, it in step["env"].items()}}
        result = project.execute("bash", "--noprofile", "--norc", "-eo", "pipefail", "-c", step["run"], env=env)
        if result.code:
            break
    return result, summary.read_text()


@pytest.fixture
def checkout(project):
    finished(project)
    return clone(project)


def test_it_passes_a_finished_run_and_fails_a_stray_file(checkout):
    before = checkout.snapshot()
    result, summary = run_action(checkout, run="true", strict="true", require="test -d src\n\ntest 'a b' != c\n")
    assert result.code == 0, result
    assert "passed: no findings" in summary
    assert "- proven `test 'a b' != c`" in summary
    assert checkout.snapshot() == before

    commit(checkout, {"deploy.sh": "true\n"})
    result, summary = run_action(checkout)
    assert result.code == 1
    assert result.stdout.startswith("::error file=deploy.sh,")
    assert "- **error** `outside-contract`: deploy.sh" in summary


@pytest.mark.parametrize("given", [{"run": "yes"}, {"base": "$(touch ran)"}, {"plan": "--run"}])
def test_a_bad_input_fails_the_step(checkout, given):
    assert run_action(checkout, **given)[0].code == 2
    assert not (checkout.root / "ran").exists()


def test_it_installs_this_version(project):
    version = project.ok("--version").stdout.split()[-1]
    assert DEFAULTS["package"] == f"planrail@{version}"
    assert f"planrail@{version}" in (REPOSITORY / "docs/audit.md").read_text()
