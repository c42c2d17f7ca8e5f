"""The examples of the API pages run. Those of one page and language are one program."""

import re
import sys

import pytest

from support import REPOSITORY


def program(page, language):
    blocks = re.findall(rf"^```{language}\n(.*?)^```$", (REPOSITORY / page).read_text(), re.DOTALL | re.MULTILINE)
    assert blocks
    return "\n".join(blocks)


@pytest.mark.parametrize("page", ["docs/library.md", "python/README.md"])
def test_python_examples(project, page):
    project.execute(sys.executable, "-c", program(page, "python"), code=0)


@pytest.mark.parametrize("page", ["docs/library.md", "README.md"])
def test_javascript_examples(project, page):
    (project.home / "node_modules").symlink_to(REPOSITORY / "tests" / "node_modules")
    project.execute("node", project.write(project.home / "example.mjs", program(page, "js")), code=0)
