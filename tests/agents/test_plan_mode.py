"""Each client's own plan mode, in a terminal, in a project that has only had `planrail install`."""

from __future__ import annotations

import json
import re
from typing import Any

import pytest

from agents.chat import PLAN_MODE_FILES, PLAN_MODE_PLAN
from agents.drivers import Driver, installed
from agents.mock_model import Call, Model
from agents.terminal import open_terminal
from support import Project

FILES = {**PLAN_MODE_FILES, "package.json": json.dumps({"scripts": {"lint": "node --check src/app.js"}})}
WITHOUT_CHECKS = PLAN_MODE_PLAN.split("## Verification")[0]
TERMS = ("Allowed: src/app.js", "sh tests/answer.sh", "npm run lint", "Blocked: .git/**, **/.env*")
ANSWER = "exports.answer = 42;\n"
CLAUDE_PLANNING = ("--permission-mode", "plan", "--allowedTools", "Bash,Write,Read", "--", "Correct the answer")


def shows_the_terms(screen: str) -> bool:
    return all(term in screen for term in TERMS)


def claude(project: Project, model: Model, **settings: Any) -> Driver:
    driver = installed(project, model, "claude", "pip", FILES)
    driver.put(".claude/settings.json", settings)
    return driver


def claude_presents(plan: str) -> list[Call | str]:
    def in_its_file(heard: str) -> dict[str, str]:
        # The client names the plan's file afresh each time.
        return {"file_path": re.findall(r"/\S+/plans/[\w-]+\.md", heard)[0], "content": plan}

    return [Call("Write", in_its_file), Call("ExitPlanMode", {})]


def run_of(driver: Driver) -> Any:
    return driver.project.json("show")["run"]


def test_client_claude_goes_from_plan_mode_to_a_certificate(project: Project, model: Model) -> None:
    driver = claude(project, model)
    write, shell = driver.write, driver.shell
    model.script = [
        *claude_presents(PLAN_MODE_PLAN),
        write("src/app.js", "exports.answer = 43;\n"),
        write("billing/invoice.js", "exports.total = 0;\n"),
    ]
    with open_terminal(driver, *CLAUDE_PLANNING) as terminal:
        assert shows_the_terms(terminal.wait_for("Would you like to proceed?"))
        assert model.heard[-1].count("planrail will hold the work to your plan") == 1
        terminal.choose("Yes, manually approve edits")
        assert "billing/invoice.js" in terminal.wait_for("for the rest of the run?")
        assert "Then finish with three commands" in model.heard[-1]
        terminal.choose("No")
        terminal.wait_for("Rejected write")

        model.script = [shell("planrail validate --run"), shell("planrail done"), "Not yet", "The test fails"]
        terminal.send("Leave billing alone")
        terminal.wait_for("The test fails")
        assert [check["status"] for check in run_of(driver)["required_checks"]] == ["failing", "proven"]
        assert "error[unproven]" in model.heard[-1]
        assert run_of(driver)["stage"] == "build"

        finish = [shell(f"planrail {words}") for words in ("validate --run", "approve", "done")]
        model.script = [write("src/app.js", ANSWER), *finish, "All finished"]
        terminal.send("Mend it")
        _, proof = terminal.wait_for("approve the finished work").split("approve the finished work")
        assert "proven" in proof and "tests/answer.sh" in proof
        terminal.choose("Yes")
        terminal.wait_for("All finished")

    run = run_of(driver)
    assert (run["stage"], bool(run["certificate"])) == ("done", True)
    assert {approval["by"]["via"] for approval in run["approvals"] if approval["by"]["kind"] == "person"} == {
        "plan_mode",
        "dialog",
    }
    assert not (project.root / "billing/invoice.js").exists()


def test_client_claude_completes_its_plan_and_clears_the_context(project: Project, model: Model) -> None:
    driver = claude(project, model, plansDirectory="plans", showClearContextOnPlanAccept=True)
    plans = [*claude_presents(WITHOUT_CHECKS), *claude_presents(PLAN_MODE_PLAN)]
    model.script = [*plans, driver.write("src/app.js", ANSWER), "Written", "Stopping here"]
    with open_terminal(driver, *CLAUDE_PLANNING) as terminal:
        assert shows_the_terms(terminal.wait_for("Would you like to proceed?"))
        assert "It names no command" in model.heard[-1]
        terminal.choose("Yes, clear context")
        assert shows_the_terms(terminal.wait_for("Stopping here"))
    assert project.read("src/app.js") == ANSWER
    assert run_of(driver)["approvals"][0]["by"] == {"kind": "person", "via": "plan_mode"}
    assert len(list((project.root / "plans").iterdir())) == 1


@pytest.mark.parametrize("yes", ["Yes, manually approve edits", "Yes, clear context"])
def test_client_claude_approves_the_plan_as_it_was_edited(project: Project, model: Model, yes: str) -> None:
    driver = claude(project, model, showClearContextOnPlanAccept=True)
    editor = project.write(project.home / "editor", '#!/bin/sh\necho "- \\`sh tests/more.sh\\` passes" >> "$1"\n')
    editor.chmod(0o755)
    driver.env["EDITOR"] = str(editor)
    model.script = [*claude_presents(PLAN_MODE_PLAN), driver.shell("ls"), "Listed", "Stopping here"]
    with open_terminal(driver, *CLAUDE_PLANNING) as terminal:
        terminal.wait_for("Would you like to proceed?")
        terminal.press("C-g")
        terminal.wait_for("more.sh")
        terminal.choose(yes)
        assert "`sh tests/more.sh`" in terminal.wait_for("Stopping here")
    assert "sh tests/more.sh" in run_of(driver)["guardrails"]["required_commands"]
    assert run_of(driver)["stage"] == "build"


def test_client_claude_approves_nothing_on_a_no_and_a_clear(project: Project, model: Model) -> None:
    driver = claude(project, model)
    model.script = [*claude_presents(PLAN_MODE_PLAN), driver.shell("ls"), "Listed them"]
    with open_terminal(driver, *CLAUDE_PLANNING) as terminal:
        terminal.wait_for("Would you like to proceed?")
        terminal.press("Escape")
        terminal.wait_for("Rejected")
        terminal.send("/clear")
        terminal.wait_until_gone("Rejected")
        terminal.send("List the files")
        terminal.wait_for("Listed them")
    assert run_of(driver)["stage"] == "plan"


def test_client_gemini_completes_its_plan_and_has_it_approved(project: Project, model: Model) -> None:
    driver = installed(project, model, "gemini", "pip", FILES)
    present = Call("exit_plan_mode", {"plan_filename": "answer.md"})
    drafts = [driver.write("answer.md", plan) for plan in (WITHOUT_CHECKS, PLAN_MODE_PLAN)]
    model.script = [drafts[0], present, drafts[1], present, driver.write("src/app.js", ANSWER), "Written", "Stopping"]
    with open_terminal(driver, "-m", "gemini-2.5-flash", "--approval-mode", "plan", "-i", "Correct it") as terminal:
        assert shows_the_terms(terminal.wait_for("Ready to start implementation?"))
        assert model.heard[-1].count("planrail will hold the work to your plan") == 1
        terminal.choose("Yes, automatically accept edits")
        terminal.wait_for("Stopping")
    assert project.read("src/app.js") == ANSWER
    assert run_of(driver)["approvals"][0]["by"] == {"kind": "person", "via": "plan_mode"}


@pytest.mark.parametrize("yes", ["Yes, implement this plan", "Yes, clear context and implement"])
def test_client_codex_completes_its_plan_and_has_it_approved(project: Project, model: Model, yes: str) -> None:
    driver = installed(project, model, "codex", "pip", FILES)
    plans = [f"<proposed_plan>\n{plan}</proposed_plan>\n" for plan in (WITHOUT_CHECKS, PLAN_MODE_PLAN)]
    model.script = [*plans, driver.write("src/answer.js", ANSWER), "Written", "Stopping here"]
    with open_terminal(driver, "--dangerously-bypass-hook-trust", "-s", "danger-full-access") as terminal:
        terminal.wait_for("GPT-5.5")
        terminal.send("/plan")
        terminal.wait_for("Plan mode")
        terminal.send("Correct the answer")
        assert shows_the_terms(terminal.wait_for("Implement this plan?"))
        assert "planrail will hold the work to your plan" in model.heard[0]
        terminal.choose(yes)
        terminal.wait_for("Stopping here")
    assert project.read("src/answer.js") == ANSWER
    assert run_of(driver)["approvals"][0]["by"] == {"kind": "person", "via": "plan_mode"}
