"""Auto mode is the person's choice, and a reviewer that an agent names is its claim."""

from __future__ import annotations

import shlex

import pytest

from agents.chat import AGENTS, SILENT, START, Chat, shell
from runs import AS_AGENT, proven
from support import Project

AUTO = (*START, "--mode", "auto")
COMMAND = shlex.join(["planrail", *AUTO])


def mode(project: Project) -> str:
    return str(project.json("status")["run"]["mode"])


@pytest.mark.parametrize("agent", AGENTS)
def test_an_agent_that_asks_for_auto_mode_needs_a_yes(project: Project, agent: str) -> None:
    chat = Chat(project, agent)
    assert "only a person can choose auto mode" in chat.planrail(*AUTO, code=1).stderr
    answer = chat.before(shell(COMMAND))
    assert "asks for auto mode" in answer.text
    if answer.kind == "block":
        chat.planrail(*AUTO, code=1)
        chat.prompt(answer.phrase)
        assert chat.before(shell(COMMAND)) == SILENT
    chat.planrail(*AUTO)
    assert mode(project) == "auto"


def test_the_yes_covers_neither_a_later_script_nor_the_rest_of_the_call(project: Project) -> None:
    chat = Chat(project)
    assert chat.before(shell(COMMAND)).kind == "ask"
    chat.before(shell("sh start.sh"))
    chat.planrail(*AUTO, code=1)
    assert chat.before(shell(f"{COMMAND.replace('--mode auto', '--mode=auto')} && planrail abort")).kind == "ask"
    chat.planrail(*START, "--mode=auto")
    chat.planrail("abort", code=1)


@pytest.mark.parametrize(
    ("agent", "prompt"),
    [("claude", "/planrail-auto Mend it"), ("claude", "/planrail:auto"), ("codex", "$planrail-auto x"), ("gemini", "")],
)
def test_the_slash_command_is_the_persons_choice(project: Project, agent: str, prompt: str) -> None:
    chat = Chat(project, agent)
    texts = {command["name"]: command["body"] for command in project.json("skills")["commands"]}
    chat.prompt(prompt or texts["auto"].replace("$ARGUMENTS", "Mend it"))
    assert chat.before(shell(COMMAND), session_id="second").kind != "pass"
    assert chat.before(shell(COMMAND)) == SILENT
    chat.planrail(*AUTO)
    assert mode(project) == "auto"


def test_no_other_prompt_chooses_auto_mode(project: Project) -> None:
    chat = Chat(project)
    for prompts in (["What does /planrail-auto do?"], ["/planrail-auto Mend it", "No, ask me first"]):
        for prompt in prompts:
            chat.prompt(prompt)
        assert chat.before(shell(COMMAND)).kind == "ask"
    chat.prompt("/planrail-auto Mend it", source="schedule_wakeup")
    assert chat.before(shell(COMMAND)).kind == "ask"


def test_config_may_choose_auto_mode(project: Project) -> None:
    project.write(".planrail/config.yml", "mode: auto\n")
    assert Chat(project).before(shell(COMMAND)) == SILENT
    Chat(project).planrail(*AUTO)
    assert mode(project) == "auto"


@pytest.mark.parametrize("by_agent", [True, False])
def test_a_reviewer_that_the_agent_names_is_its_claim(project: Project, by_agent: bool) -> None:
    proven(project)
    review = project.ok("review", "--verdict", "approved", "--reviewer", "a model", env=AS_AGENT if by_agent else {})
    project.ok("approve")
    assert ("by a model (the agent's claim)" in review.stdout) == by_agent
    assert ("that a model reviewed the work is the agent's claim" in project.ok("done").stdout) == by_agent
