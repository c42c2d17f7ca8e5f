"""The remedy in each block's help really lifts that block."""

from __future__ import annotations

import re
import shlex

import pytest

from agents.chat import SILENT, Chat, shell, write
from runs import PLAN, PLAN_PATH, approved, build, judge_write, planned, refusal
from support import Project


def run_the_help(project: Project, path: str, *verbs: str) -> None:
    """Runs the commands with these verbs, as the help for a blocked write spells them."""
    verdict = judge_write(project, path)
    assert verdict["verdict"] == "block"
    commands = [shlex.split(command) for command in re.findall(r"`planrail ([^`]+)`", verdict["repair"][0])]
    for verb in verbs:
        project.ok(*next(command for command in commands if command[0] == verb))


def finished(project: Project) -> str:
    """Takes the run to its end, which drift would prevent, and gives the certificate."""
    build(project)
    project.ok("approve")
    return project.run("done", code=0).stdout


def assert_it_can_be_written(project: Project, path: str) -> None:
    assert judge_write(project, path)["verdict"] == "allow"
    project.write(path, "# changed\n")
    assert finished(project)


@pytest.mark.parametrize("path", ["README.md", "src/.env.local", ".git/hooks/pre-commit", ".claude/settings.json"])
def test_accept_lifts_a_block_that_asks(project: Project, path: str) -> None:
    approved(project)
    assert judge_write(project, path)["approvable"]
    run_the_help(project, path, "accept")
    assert_it_can_be_written(project, path)


def test_accept_lets_a_file_outside_the_project_through(project: Project) -> None:
    approved(project)
    path = str(project.home / "notes.md")
    run_the_help(project, path, "accept")
    assert judge_write(project, path)["verdict"] == "allow"


def test_approving_lifts_the_wait_for_approval(project: Project) -> None:
    planned(project)
    run_the_help(project, "src/app.txt", "approve")
    assert_it_can_be_written(project, "src/app.txt")


def test_an_added_block_is_removed_again(project: Project) -> None:
    planned(project)
    project.ok("guardrails", "set", "--block", "*.lock")
    project.ok("approve")
    run_the_help(project, "src/deep/a.lock", "guardrails", "approve")
    assert_it_can_be_written(project, "src/deep/a.lock")


def test_a_non_goal_is_taken_out_of_the_plan(project: Project) -> None:
    approved(project)
    assert "non-goals" in judge_write(project, "migrations/1.sql")["repair"][0]
    project.write(PLAN_PATH, PLAN.replace("`migrations/`", "The wording").replace("tests/**", "migrations/**"))
    run_the_help(project, "migrations/1.sql", "plan", "approve")
    assert_it_can_be_written(project, "migrations/1.sql")


def test_a_person_makes_the_change_that_the_config_blocks(project: Project) -> None:
    project.write("src/keys/a.txt", "a\n")
    approved(project, config="guard:\n  blocked: [keys]\n")
    project.write("src/keys/a.txt", "b\n")
    run_the_help(project, "src/keys/a.txt", "accept")
    assert "src/keys/a.txt" in finished(project)


def test_an_approved_plan_writes_the_env_file_that_it_names(project: Project) -> None:
    approved(project, plan=PLAN.replace("tests/**", ".env.local"))
    assert [judge_write(project, path)["verdict"] for path in (".env.local", "src/.env")] == ["allow", "block"]
    project.write(".env.local", "PORT=1\n")
    assert "apart from the allowed .env.local" in finished(project)


def test_a_yes_in_the_dialog_covers_that_env_file_for_the_run(project: Project) -> None:
    approved(project)
    chat, call = Chat(project), write("config/.env")
    project.ok("accept", "config/a.json", "config/b.json")
    assert chat.before(call).kind == "ask"
    project.write("config/.env", "PORT=1\n")
    assert chat.after(call) == SILENT
    assert judge_write(project, "config/.env")["verdict"] == "allow"
    assert judge_write(project, "config/.env.local")["verdict"] == "block"


def test_the_check_after_a_formatter_says_what_it_really_changed(project: Project) -> None:
    project.write("migrations/first.py", "steps=[]\n")
    approved(project)
    chat, call = Chat(project), shell("ruff format .")
    assert (chat.before(call), chat.after(call)) == (SILENT, SILENT)
    chat.before(call)
    project.write("migrations/first.py", "steps = []\n")
    assert "migrations/first.py" in chat.after(call).text


def test_a_block_that_would_hold_nothing_is_refused_with_one_that_would(project: Project) -> None:
    planned(project)
    assert "`**/app.txt`" in refusal(project, "guardrails", "set", "--block", "app.txt", code=2)["help"]
    assert "--allow" in refusal(project, "guardrails", "set", "--remove", "**/.env*", code=2)["help"]
    project.write(".planrail/config.yml", "guard:\n  blocked: ['!keep.sql']\n")
    assert "cannot be negated" in project.json("verify", PLAN_PATH, code=2)["error"]["message"]


def test_the_config_switches_off_the_question_before_a_deploy(project: Project) -> None:
    approved(project)
    assert Chat(project).before(shell("terraform apply")).kind == "ask"
    project.write(".planrail/config.yml", "guard:\n  ask_irreversible: false\n")
    assert Chat(project).before(shell("terraform apply")) == SILENT


@pytest.mark.parametrize("path", [".env.local", ".git/hooks/pre-commit", ".claude/settings.json"])
def test_a_plan_that_lifts_a_default_block_needs_a_person_in_auto_mode_too(project: Project, path: str) -> None:
    planned(project, "--mode", "auto", plan=PLAN.replace("tests/**", path))
    assert project.json("next")["action"] == "approve"
    assert judge_write(project, path)["verdict"] == "block"
