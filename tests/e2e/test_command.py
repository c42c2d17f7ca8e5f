"""What the command does whatever the verb, from both packages."""

from __future__ import annotations

import os
import re
import subprocess

import pytest

from support import Project


def test_it_tells_its_version(each_project: Project) -> None:
    assert re.fullmatch(r"planrail \d+\.\d+\.\d+\n", each_project.ok("--version").stdout)


def test_an_unknown_verb_is_a_bad_call_and_changes_nothing(each_project: Project) -> None:
    before = each_project.snapshot()
    error = each_project.json("frobnicate", code=2)["error"]
    assert (error["code"], "frobnicate" in error["message"]) == ("bad-call", True)
    assert each_project.snapshot() == before


def test_help_lists_the_common_verbs_and_help_all_lists_every_one(each_project: Project) -> None:
    def verbs(*arguments: str) -> set[str]:
        return set(re.findall(r"^  ([a-z]+) ", each_project.ok(*arguments).stdout, re.MULTILINE))

    common = (
        "install doctor uninstall start plan approve reject validate review done abort "
        "next status show view verify audit"
    )
    assert verbs("--help") == verbs("help") == set(common.split())
    assert "planrail help --all" in each_project.ok("--help").stdout
    completed = set(each_project.ok("completions", "bash", "--", "").stdout.split())
    assert verbs("help", "--all") == verbs("-C", ".", "help", "--all") == completed - {"help"}
    assert "Usage: planrail delegate" in each_project.ok("help", "delegate").stdout


def test_a_wrong_value_is_answered_with_the_right_ones(project: Project) -> None:
    error = project.json("install", "--scope", "users", code=2)["error"]
    assert (error["code"], "workspace, user" in error["message"]) == ("bad-call", True)


def test_a_reader_that_has_gone_is_not_an_error(each_project):
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run([each_project.command, "--help"], stdout=writer, stderr=subprocess.PIPE)
    os.close(writer)
    assert (done.returncode, done.stderr) == (0, b"")


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="it needs a device that is always full")
def test_a_result_that_could_not_be_written_is_an_error(each_project):
    result = each_project.execute("sh", "-c", '"$0" --help > /dev/full', each_project.command, code=2)
    assert "standard output" in result.stderr


@pytest.mark.parametrize(
    ("typed", "offered"),
    [
        ("appr", ["approve"]),
        ("-C verify --json appr", ["approve"]),
        ("verify --stri", ["--strict"]),
        ("assim", ["assimilate"]),
        ("help --a", ["--all"]),
        ("install --scope ", ["workspace", "user"]),
        ("discovery --method d", ["dsm_lite"]),
        ("completions ", ["bash", "zsh", "fish"]),
        ("completions bash ", []),
        ("verify ", []),
    ],
)
def test_bash_completes_verbs_options_and_values(project, typed, offered):
    script = """eval "$("$0" completions bash)"
    COMP_WORDS=("$0" "$@") COMP_CWORD=$#
    _planrail "$0" "${!#}"
    echo "${COMPREPLY[@]}"
    """
    assert project.execute("bash", "-c", script, project.command, *typed.split(" "), code=0).stdout.split() == offered
