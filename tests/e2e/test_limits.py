"""Input at the limits and past them, with the process's memory capped."""

import json
import shlex

import pytest

MIB = 2**20
# Node needs about half of this before it reads anything.
CAP_KIB = 1024 * 1024
GOAL = """\
# Goal: Large
## Acceptance criteria
| id | criterion | check |
|-|-|-|
| C1 | It works | `true` |
## Plan
| step | change | files | serves | check |
|-|-|-|-|-|
"""


def goal(steps):
    return GOAL + "".join(f"| S{n} | Edit | f{n}/** | C1 | `true` |\n" for n in range(steps))


def capped(project, *arguments, **options):
    command = shlex.join([project.command, "--json", *arguments])
    return project.execute("bash", "-c", f"ulimit -d {CAP_KIB} && exec {command}", **options)


PAST_A_LIMIT = {
    "bytes": (lambda: "a" * (16 * MIB + 1), "16 MiB"),
    "boxes": (lambda: "- [ ] a\n" * 50_001, "50000"),
    "rows": (lambda: goal(50_001), "50000"),
    "JSON steps": (lambda: json.dumps({"steps": [{}] * 1_000_000}), "50000"),
    "JSON criteria": (lambda: json.dumps({"criteria": [""] * 1_000_000}), "50000"),
    "globs": (lambda: goal(1) + "## Non-goals\n" + "".join(f"- `a{n}/**`\n" for n in range(10_001)), "10000"),
    "quotations": (lambda: "> " * 100_000 + "a", "64"),
    "JSON depth": (lambda: '{"steps": ' + "[" * 100_000 + "]" * 100_000 + "}", "64"),
    "lines": (lambda: "a\n" * (7 * MIB), "2000000"),
    "emphasis": (lambda: "- [ ] " + "*a _b " * (2 * MIB), "2000000"),
}


@pytest.mark.parametrize("kind", PAST_A_LIMIT)
def test_a_plan_past_a_limit_is_refused_with_the_limit_named(each_project, kind):
    text, limit = PAST_A_LIMIT[kind]
    each_project.write("plan.md", text())
    error = capped(each_project, "verify", "plan.md", code=2).error
    assert error["code"] == "limit-exceeded"
    assert limit in error["message"]


def test_a_plan_at_the_limit_is_read(each_project):
    each_project.write("plan.md", goal(50_000))
    assert len(capped(each_project, "verify", "plan.md", code=0).json["plans"][0]["steps"]) == 50_000


def test_a_command_too_large_to_read_is_opaque_and_a_large_write_is_judged(each_project):
    each_project.write("bounds.json", '{"blocked_paths": ["migrations"]}')
    commands = ["true; " * (2 * MIB), "$(" * 100_000, "echo " + "{a,b}" * 60 + " | xargs rm"]
    calls = [{"tool": "Bash", "input": {"command": command}} for command in commands]
    calls.append({"tool": "Write", "input": {"file_path": "migrations/1.sql", "content": "x" * (15 * MIB)}})
    arguments = ["judge", "--checkpoint", "pre-tool", "--guardrails", "bounds.json"]
    verdicts = capped(each_project, *arguments, stdin="\n".join(map(json.dumps, calls)), code=1).lines
    assert [(it["verdict"], it["opaque"]) for it in verdicts] == [("allow", True)] * 3 + [("block", False)]


def test_a_loop_that_descends_without_end_is_opaque_and_hides_no_write_before_it(each_project):
    each_project.write("bounds.json", '{"blocked_paths": ["migrations"]}')
    loop = "while true; do mkdir a; cd a; done"
    calls = [{"tool": "Bash", "input": {"command": command}} for command in [loop, f"touch migrations/1.sql; {loop}"]]
    arguments = ["judge", "--checkpoint", "pre-tool", "--guardrails", "bounds.json"]
    alone, after_write = capped(each_project, *arguments, stdin="\n".join(map(json.dumps, calls)), code=1).lines
    assert (alone["verdict"], alone["opaque"]) == ("allow", True)
    assert "does too much to follow" in alone["reason"]
    assert after_write["verdict"] == "block"
