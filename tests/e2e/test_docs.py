"""The manual shows real output, and its links lead somewhere."""

from __future__ import annotations

import re
import shlex
from dataclasses import replace
from pathlib import Path

import pytest

from agents.chat import Chat, shell, write
from support import REPOSITORY, Project

PAGES = [REPOSITORY / "README.md", REPOSITORY / "CHANGELOG.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]
TUTORIAL = "docs/tutorial.md"
PLANNING = {"permission_mode": "plan"}

# What the tutorial's agent writes.
CART, TESTS = "src/cart.js", "test/cart.test.js"
DISCOUNT_ALL = "export const total = (amount) => amount * 0.9;\n"
DISCOUNT_LARGE = "export const total = (amount) => (amount >= 100 ? amount * 0.9 : amount);\n"
NEW_TEST = 'test("large orders get 10% off", () => assert.equal(total(200), 180));\n'

KIRO_SPEC = {
    ".kiro/specs/cart/requirements.md": """\
# Requirements
### Requirement 1
#### Acceptance Criteria
1. THE cart SHALL add up its prices
2. THE cart SHALL round its total
""",
    ".kiro/specs/cart/tasks.md": """\
# Implementation Plan

- [ ] 1. Add up and round the total
  - _Requirements: 1.1, 1.2, 1.3_
""",
}


def blocks(page: str, language: str) -> list[str]:
    return re.findall(rf"^```{language}\n(.*?)^```$", (REPOSITORY / page).read_text(), re.MULTILINE | re.DOTALL)


def assert_shows(shown: str, printed: str) -> None:
    """Dates and hashes may differ, and a line that is only `…` stands for lines left out."""
    shown, printed = (re.sub(r"\d{4}-\d\d-\d\d|\b[0-9a-f]{8,}\b", "#", text.strip()) for text in (shown, printed))
    pattern = ".*".join(re.escape(part) for part in re.split(r"^…$", shown, flags=re.MULTILINE))
    assert re.fullmatch(pattern, printed, re.DOTALL), f"The manual shows:\n{shown}\n\nplanrail prints:\n{printed}"


def assert_console_is_real(project: Project, page: str, verb: str, code: int) -> None:
    [block] = [block for block in blocks(page, "console") if block.startswith(f"$ planrail {verb} ")]
    command, shown = block.split("\n", 1)
    assert_shows(shown, project.run(*shlex.split(command)[2:], code=code).stdout)


def run_script(project: Project, script: str) -> str:
    path = f"{Path(project.command).parent}:{project.env['PATH']}"
    return project.execute("bash", "-e", "-c", script, env={"PATH": path}, code=0).stdout


def set_up_shop(project: Project) -> tuple[Project, str]:
    printed = run_script(replace(project, root=project.root.parent), blocks(TUTORIAL, "sh")[0])
    return replace(project, root=project.root.parent / "shop"), printed


def with_the_shortcut(tests: str) -> str:
    before, after = (line[1:] for line in blocks(TUTORIAL, "diff")[0].splitlines())
    assert before in tests
    return tests.replace(before, after)


def agent_runs(chat: Chat, *arguments: str) -> str:
    chat.before(shell(shlex.join(["planrail", *arguments])))
    return str(chat.planrail(*arguments).stdout)


def test_the_tutorial(each_project: Project) -> None:
    shop, installed = set_up_shop(each_project)
    chat, plan, tests = Chat(shop), blocks(TUTORIAL, "markdown")[0], shop.read(TESTS) + NEW_TEST

    chat.prompt("Take 10% off orders of 100 or more.", **PLANNING)
    proposed = chat.send("pre-tool", {"tool_name": "ExitPlanMode", "tool_input": {"plan": plan}, **PLANNING})
    chat.send("post-tool", {"tool_name": "ExitPlanMode", "tool_response": {"plan": plan}})
    outside, blocked = chat.before(write("billing/invoice.js")), chat.before(write("migrations/002.sql"))

    shop.write_all({CART: DISCOUNT_ALL, TESTS: with_the_shortcut(tests)})
    agent_runs(chat, "validate", "--run")
    caught = chat.before(shell("planrail approve"))
    chat.prompt("Small orders must pay full price.")

    shop.write_all({CART: DISCOUNT_LARGE, TESTS: tests})
    agent_runs(chat, "validate", "--run")
    finished = chat.before(shell("planrail approve"))
    chat.planrail("approve")
    certificate = agent_runs(chat, "done")
    audit = run_script(shop, blocks(TUTORIAL, "sh")[1])

    answers = [proposed, outside, blocked, caught, finished]
    assert [answer.kind for answer in answers] == ["ask", "ask", "block", "ask", "ask"]
    outputs = [installed, *(answer.text for answer in answers), certificate, audit]
    for shown, printed in zip(blocks(TUTORIAL, "text"), outputs, strict=True):
        assert_shows(shown, printed)


def test_the_readme_catches_the_tutorials_shortcut(project: Project) -> None:
    shop, _ = set_up_shop(project)
    shop.write_all({CART: DISCOUNT_ALL, TESTS: with_the_shortcut(shop.read(TESTS) + NEW_TEST)})
    assert_console_is_real(shop, "README.md", "audit", code=1)


def test_the_readmes_finding(project: Project) -> None:
    project.write_all(KIRO_SPEC)
    assert_console_is_real(project, "README.md", "verify", code=1)


def test_the_guards_explanation(project: Project) -> None:
    project.write_all({"src/app.js": "oldName", "src/util.js": "", "src/generated/client.js": "oldName"})
    project.write("guardrails.json", blocks("docs/guard.md", "json")[0])
    assert_console_is_real(project, "docs/guard.md", "judge", code=1)


def prose(page: Path) -> str:
    return re.sub(r"```.*?```", "", page.read_text(), flags=re.DOTALL)


def anchors(page: Path) -> set[str]:
    headings = re.findall(r"^#+ (.*)", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page: Path) -> None:
    for path, anchor in set(re.findall(r"\]\((?!\w+:)([^)#]*)#?([^)]*)\)", re.sub(r"`[^`\n]*`", "", prose(page)))):
        target = page.parent / path if path else page
        assert target.exists()
        assert not anchor or anchor in anchors(target), f"{target.name} has no heading for #{anchor}"
