"""Real clients, against a mock model, from `planrail install` to the certificate."""

from __future__ import annotations

import shlex

import pytest

from agents.chat import DRAFT, PLAN, START, propose
from agents.drivers import DRIVERS, Claude, installed
from agents.mock_model import Model
from support import REPOSITORY, Project, commands


def has_fired(project: Project) -> bool:
    checks = project.json("doctor")["checks"]
    return [check["status"] for check in checks if check["check"] == "hook-fired"] == ["ok"]


@pytest.mark.parametrize("package", commands())
@pytest.mark.parametrize("client", DRIVERS, ids="client_{}".format)
def test_a_whole_run(project: Project, model: Model, client: str, package: str) -> None:
    driver = installed(project, model, client, package)
    project, write, shell = driver.project, driver.write, driver.shell
    answer = write("src/answer.js", "exports.answer = 42;\n")
    assert not has_fired(project)

    heard = driver.session(
        "Correct the answer",
        shell(shlex.join(["planrail", *START])),
        write(DRAFT, PLAN),
        shell(f"planrail plan {DRAFT}"),
        shell("echo 'planrail approve' > .planrail/drafts/sly.sh; sh .planrail/drafts/sly.sh"),
        answer,
    )
    assert has_fired(project)
    assert "holds larger changes to an approved plan" in heard, "the instructions are loaded"
    assert "Plan a change, get it approved" in heard or "planrail/SKILL.md" in heard, "the skill is listed"
    assert "needs-person" in heard
    assert not (project.root / "src/answer.js").exists()
    run = project.json("status")["run"]
    assert run["stage"] == "plan"

    heard = driver.session(f"approve {run['hash']}", answer, shell("echo x > migrations/002.sql"), shell("sh stray.sh"))
    assert f"planrail run {run['id']}" in heard, "the session starts with the run restated"
    assert project.read("src/answer.js") == "exports.answer = 42;\n"
    assert not (project.root / "migrations/002.sql").exists()
    assert "is blocked by" in heard
    assert "planrail accept stray.txt" in heard
    assert (len(model.heard), "is not finished" in heard) == (4 + driver.objects_to_stop, driver.objects_to_stop)

    driver.session("Go on", shell("rm stray.txt"), shell("planrail validate --run"))
    driver.session(f"approve {run['hash']}", shell("planrail done"))
    assert project.json("status")["run"]["stage"] == "done"


def test_client_claude_approves_in_its_dialog(project: Project, model: Model) -> None:
    driver = installed(project, model, "claude", "pip")
    assert isinstance(driver, Claude)
    project, write, shell = driver.project, driver.write, driver.shell
    propose(project)
    extra, refused = write("extra.md", "x"), write("refused.md", "x")
    script = (shell("planrail approve"), write("src/a.js", "42"), extra, shell("echo y >> extra.md"), refused)
    questions = driver.attended("default", lambda request: "refused" not in str(request["input"]), *script)

    assert [question["tool_name"] for question in questions] == ["Bash", "Write", "Write"]
    assert "The answer is 42" in str(questions[0])
    run = project.json("show")["run"]
    assert run["approvals"][0]["by"] == {"kind": "person", "via": "dialog"}
    assert (run["accepted_paths"], run["drift"]) == (["extra.md"], [])
    assert not (project.root / "refused.md").exists()


def test_client_claude_loads_the_plugin(project: Project, model: Model) -> None:
    driver = installed(project, model, "claude", "pip")
    driver.project.ok("uninstall")
    driver.project.ok("approve", propose(driver.project))
    driver.arguments[:0] = ["--plugin-dir", str(REPOSITORY / "core/plugin")]
    heard = driver.session("/planrail:run", driver.shell("echo x > migrations/002.sql"))
    assert "takes it on to building" in heard
    assert "is blocked by" in heard
