"""The remedy in each block's help really lifts that block."""

from __future__ import annotations

import json
import re
import shlex
from typing import Any

import pytest

from agents.chat import SILENT, Chat, shell, write
from deep import graph, task
from runs import FILES, PLAN, PLAN_PATH, TRACK, approved, build, judge_write, planned, refusal
from support import Project

TASKS_PATH = ".planrail/drafts/tasks.json"
UNJOINED = "pytest && cd src; rm -rf migrations"


def run_the_help(project: Project, path: str, *verbs: str) -> None:
    """Runs the commands with these verbs, as the help for a blocked write spells them."""
    follow(project, judge_write(project, path), *verbs)


def follow(project: Project, verdict: Any, *verbs: str) -> None:
    assert verdict["verdict"] == "block"
    commands = [shlex.split(command) for command in re.findall(r"`planrail ([^`]+)`", verdict["repair"][0])]
    for verb in verbs:
        project.ok(*next(command for command in commands if command[0] == verb))


def judge(project: Project, command: str, *flags: str) -> Any:
    call = {"tool": "Bash", "input": {"command": command}}
    return project.run("judge", "--checkpoint", "pre-tool", "--json", *flags, stdin=call).json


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


@pytest.mark.parametrize("path", ["src/keys/a.txt", "src/keys/new.txt", "ignored.key"])
def test_a_person_makes_the_change_that_the_config_blocks(project: Project, path: str) -> None:
    project.write_all({"src/keys/a.txt": "a\n", ".gitignore": "*.key\n"})
    approved(project, config="guard:\n  blocked: [keys, '*.key']\n")
    project.write(path, "b\n")
    run_the_help(project, path, "accept")
    assert f"a person accepted changes to {path}" in finished(project)


@pytest.mark.parametrize("file", ["runs/*/events.jsonl", "local/current.json"])
def test_repair_lifts_the_block_of_a_damaged_run(project: Project, file: str) -> None:
    approved(project)
    (damaged,) = project.root.glob(f".planrail/{file}")
    damaged.write_text(damaged.read_text() + "{}\n")
    run_the_help(project, "src/new.txt", "repair")
    assert_it_can_be_written(project, "src/new.txt")


def test_a_config_that_cannot_be_read_is_named_with_its_remedy(project: Project) -> None:
    approved(project, config="# café\n")
    project.write(".planrail/config.yml", b"# caf\xe9\n")
    assert re.search("config.yml .* save it as UTF-8", judge_write(project, "src/new.txt")["repair"][0])
    project.write(".planrail/config.yml", "# café\n")
    assert_it_can_be_written(project, "src/new.txt")


def test_the_helps_lead_from_no_plan_to_an_approved_one(project: Project) -> None:
    project.write_all({**FILES, ".planrail/config.yml": "require_plan: true\n"})
    project.commit()
    run_the_help(project, "src/new.txt", "start")
    assert "`planrail track " in judge_write(project, "src/new.txt")["repair"][0]
    project.ok("track", *TRACK)
    project.write(PLAN_PATH, PLAN)
    assert "`planrail plan FILE`" in judge_write(project, "src/new.txt")["repair"][0]
    project.ok("plan", PLAN_PATH)
    run_the_help(project, "src/new.txt", "approve")
    assert_it_can_be_written(project, "src/new.txt")


def test_a_path_and_a_constraint_lift_the_block_of_unbounded_guardrails(project: Project) -> None:
    def judged(**parts: Any) -> Any:
        file = project.write("guardrails.json", json.dumps({"workflow": {"execution_mode": "run"}, **parts}))
        return judge(project, "touch src/new.txt", "--guardrails", str(file))

    bounds, constraints = {"allowed_paths": ["src/**"]}, [{"statement": "Keep the API"}]
    for verdict in (judged(change_bounds=bounds), judged(constraints=constraints)):
        assert "both an allowed path and a constraint" in verdict["repair"][0]
    assert judged(change_bounds=bounds, constraints=constraints)["verdict"] == "allow"


def test_taking_a_pattern_out_lifts_the_block_of_given_guardrails(project: Project) -> None:
    file = project.write("guardrails.json", json.dumps({"blocked_paths": ["secrets.json"]}))
    call = ("touch config/secrets.json", "--guardrails", str(file))
    assert "take `secrets.json` out of the guardrails" in judge(project, *call)["repair"][0]
    file.write_text("{}")
    assert judge(project, *call)["verdict"] == "allow"


def test_delegating_a_task_lets_its_worker_write(project: Project) -> None:
    graph(project, task("a"))
    call = ("touch work/a/out", "--task", "a")
    follow(project, judge(project, *call), "delegate")
    assert judge(project, *call)["verdict"] == "allow"


def test_a_worker_may_write_what_the_plan_adds_to_its_task(project: Project) -> None:
    project.ok("start", "Make two things", *TRACK)
    project.write(TASKS_PATH, json.dumps({"tasks": [task("a"), task("b")]}))
    for command in (("plan", TASKS_PATH), ("approve",), ("delegate", "a")):
        project.ok(*command)
    call = ("touch work/b/shared", "--task", "a")
    verdict = judge(project, *call)
    project.write(TASKS_PATH, json.dumps({"tasks": [task("a", files=["work/a", "work/b/shared"]), task("b")]}))
    follow(project, verdict, "plan")
    project.ok("approve")
    follow(project, judge(project, *call), "delegate")
    assert judge(project, *call)["verdict"] == "allow"


def test_accept_lifts_the_question_before_each_file(project: Project) -> None:
    approved(project, config="approvals:\n  each_file: true\n")
    run_the_help(project, "src/app.txt", "accept")
    assert_it_can_be_written(project, "src/app.txt")


def test_drafts_are_the_way_around_planrails_own_state(project: Project) -> None:
    approved(project)
    verdict = judge_write(project, ".planrail/notes.md")
    follow(project, verdict, "next")
    assert judge_write(project, verdict["repair"][0].split()[-1] + "notes.md")["verdict"] == "allow"


def test_a_person_runs_the_verb_that_is_theirs(project: Project) -> None:
    planned(project)
    follow(project, judge(project, "planrail approve"), "approve")
    assert_it_can_be_written(project, "src/app.txt")


@pytest.mark.parametrize("command", ["git reset --hard", "rm -rf .git", "git merge -q other", UNJOINED])
def test_a_command_that_a_person_may_allow_is_put_to_them(project: Project, command: str) -> None:
    project.write_all(FILES)
    project.commit()
    project.git("switch", "-qc", "other")
    project.write("migrations/1.sql", "drop\n")
    project.commit()
    project.git("switch", "-q", "-")
    project.write("notes.txt", "Something for the run's first commit\n")
    approved(project)
    assert "run or allow this command" in judge(project, command)["repair"][0]
    assert Chat(project).before(shell(command)).kind == "ask"


def test_joining_the_commands_lifts_the_question_about_a_failure(project: Project) -> None:
    approved(project)
    assert "`&&`" in judge(project, UNJOINED)["repair"][0]
    assert judge(project, UNJOINED.replace(";", " &&"))["verdict"] == "allow"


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
