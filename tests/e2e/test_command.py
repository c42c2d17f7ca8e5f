"""What the command does whatever the verb, from both packages."""

from __future__ import annotations

import re

from support import Project


def test_it_tells_its_version(each_project: Project) -> None:
    assert re.fullmatch(r"planrail \d+\.\d+\.\d+\n", each_project.ok("--version").stdout)


def test_an_unknown_verb_is_a_bad_call_and_changes_nothing(each_project: Project) -> None:
    before = each_project.snapshot()
    error = each_project.json("frobnicate", code=2)["error"]
    assert (error["code"], "frobnicate" in error["message"]) == ("bad-call", True)
    assert each_project.snapshot() == before
