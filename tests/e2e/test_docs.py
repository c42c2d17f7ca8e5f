"""The manual's walk-throughs run as they are written, and its links lead somewhere."""

import re
from pathlib import Path

import pytest

from support import REPOSITORY

PAGES = [REPOSITORY / "README.md", *sorted((REPOSITORY / "docs").rglob("*.md"))]


def test_the_tutorial(each_project):
    project = each_project
    blocks = re.findall(r"^```sh\n(.*?)^```", (REPOSITORY / "docs/tutorial.md").read_text(), re.MULTILINE | re.DOTALL)
    # `set -e` overlooks a line that starts with `!`.
    script = re.sub(r"^! (.*)", r"if \1; then exit 9; else test $? = 1; fi", "".join(blocks), flags=re.MULTILINE)
    path = f"{Path(project.command).parent}:{project.env['PATH']}"
    result = project.execute("bash", "-e", "-c", script, cwd=project.home, env={"PATH": path}, code=0)
    assert re.search(r"proven +C2", result.stdout.split("Completion certificate")[1])


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files(page):
    prose = re.sub(r"```.*?```|`[^`\n]*`", "", page.read_text(), flags=re.DOTALL)
    targets = re.findall(r"\]\((?!\w+:)([^)#]+)", prose)
    assert [target for target in targets if not (page.parent / target).exists()] == []
