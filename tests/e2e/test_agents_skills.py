"""The texts that agents are given: they are short, and every command in them works."""

from __future__ import annotations

import re
import shlex
import textwrap

import pytest

from agents.chat import DRAFT, FILES, PLAN, START, propose
from support import Project

COMMANDS = ["start", "plan", "auto", "run", "review", "approve", "reject", "abort", "status", "backlog", "help"]
FILLED_IN = {
    "<request>": "Rename oldName",
    "<what they get>": "A change to the code",
    "<how we know it is finished>": "The tests pass",
    "<what would make it wrong>": "A caller keeps the old name",
    "<reason>": "It touches too much",
}


def shown_commands(text: str) -> list[list[str]]:
    lines = [
        inline or alone for inline, alone in re.findall(r"`(planrail [^`]+)`|^(?:   )?(planrail \w+.*)$", text, re.M)
    ]
    return [[FILLED_IN.get(word, word) for word in shlex.split(line)[1:]] for line in lines]


def test_the_texts_are_short(project: Project) -> None:
    texts = project.json("skills")
    assert [command["name"] for command in texts["commands"]] == COMMANDS
    assert all(text["description"] and "missing, stop" in text["body"] for text in [texts["skill"], *texts["commands"]])
    assert texts["instructions"].count("\n") < 60
    assert texts["skill"]["body"].count("\n") < 150


def test_the_main_skill_is_a_whole_run(project: Project) -> None:
    project.write_all({**FILES, "tests/app.test.js": ""})
    project.commit()
    skill = project.ok("skills", "planrail").stdout
    project.write(DRAFT, textwrap.dedent(skill.split("```markdown\n")[1].split("```")[0]))
    for arguments in shown_commands(skill.split("## In plan mode")[0]):
        project.ok(*arguments)
        if arguments[0] == "review":
            project.ok("approve")
    assert project.json("status")["run"]["stage"] == "done"


@pytest.mark.parametrize("name", ["instructions", *COMMANDS])
def test_every_command_that_a_text_shows_works(project: Project, name: str) -> None:
    project.write_all(FILES)
    project.commit()
    shown = shown_commands(project.ok("skills", name).stdout)
    assert shown
    for arguments in shown:
        project.execute("rm", "-rf", ".planrail", code=0)
        project.write("src/app.js", "42")
        if arguments[0] == "run":
            project.ok(*START, "--mode", "plan-only")
            project.write(DRAFT, PLAN)
            project.ok("plan", DRAFT)
        elif arguments[0] != "start":
            propose(project)
        if arguments[0] == "done":
            for step in (["approve"], ["validate", "--run"], ["approve"]):
                project.ok(*step)
        project.ok(*arguments)
