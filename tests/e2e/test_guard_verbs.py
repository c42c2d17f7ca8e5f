"""`judge` and `guardrails`, and the check that follows an opaque call."""

from __future__ import annotations

import json
import subprocess
from pathlib import Path
from typing import Any

import pytest

from guarded import GUARD_DATA, GUARDRAILS, bash, fixture_project, judge, label, read_lines
from runs import PLAN, PLAN_PATH, TRACK, approved, planned, refusal, started
from support import Project

OPAQUE = [case for case in read_lines(GUARD_DATA / "tool-calls.jsonl") if case["expect"] == "opaque"]
JUDGE = ("judge", "--checkpoint", "pre-tool", "--json", "--guardrails", GUARDRAILS)


@pytest.fixture
def demo(tmp_path: Path) -> Project:
    return fixture_project(tmp_path)


def labels(project: Project, *commands: str) -> list[str]:
    return [label(verdict) for verdict in judge(project, map(bash, commands), None)]


@pytest.mark.parametrize("case", OPAQUE, ids=[case["id"] for case in OPAQUE])
def test_an_opaque_call_that_strays_is_caught_afterwards(demo: Project, case: Any) -> None:
    demo.ok("start", "Rename oldName", *TRACK)
    demo.write(PLAN_PATH, PLAN.replace("src/**, tests/**", "src/**, tests/**, docs/*.md"))
    demo.ok("plan", PLAN_PATH, "--block", "src/generated/**")
    demo.ok("approve")
    assert labels(demo, case["input"]["command"]) == ["opaque"]

    demo.execute("bash", "-c", case["input"]["command"], env={"npm_config_update_notifier": "false"})
    after = demo.run("judge", "--checkpoint", "post-tool", "--json").json
    assert (after["verdict"] != "allow") == case["writes_outside"], after
    assert demo.run("judge", "--checkpoint", "pre-mutation").code == case["writes_outside"]


def test_reported_drift_can_be_undone(project: Project) -> None:
    approved(project)
    undo = ["git restore migrations/1.sql", "rm migrations/2.sql"]
    assert labels(project, *undo) == ["stop", "stop"]
    assert labels(project, "sh migrate.sh") == ["opaque"]
    project.write_all({"migrations/1.sql": "changed\n", "migrations/2.sql": "new\n"})
    project.run("judge", "--checkpoint", "post-tool")
    assert labels(project, *undo) == ["pass", "pass"]


def test_a_run_lets_history_in_but_asks_about_a_topic_branch_and_the_stash(demo: Project) -> None:
    demo.ok("start", "Rename oldName", *TRACK)
    demo.write(PLAN_PATH, PLAN)
    demo.ok("plan", PLAN_PATH)
    demo.ok("approve")
    demo.git("update-ref", "refs/remotes/origin/main", "schema")
    assert labels(demo, "git switch legacy", "git merge origin/main", "git rebase origin/main") == ["pass"] * 3
    assert labels(demo, "git switch schema", "git merge schema", "git stash pop") == ["ask"] * 3

    demo.git("update-ref", "refs/remotes/company/line/2", "schema")
    demo.git("symbolic-ref", "refs/remotes/company/HEAD", "refs/remotes/company/line/2")
    demo.git("tag", "v2", "schema")
    for branch in ("line/2", "upstream/fix"):
        demo.git("branch", branch, "schema")
    assert labels(demo, "git merge company/line/2", "git rebase line/2", "git checkout v2") == ["pass"] * 3
    assert labels(demo, "git merge upstream/fix", f"git merge {demo.git('rev-parse', 'schema')}") == ["ask"] * 2


def test_restoring_an_allowed_file_asks_only_if_it_has_changes(demo: Project) -> None:
    demo.write("src/app.js", "changed\n")
    demo.write("README.md", "changed\n")
    commands = ["git restore src/util.js", "git restore src/app.js", "git stash push src", "git stash"]
    assert [label(verdict) for verdict in judge(demo, map(bash, commands))] == ["pass", "ask", "pass", "ask"]


def test_the_names_in_an_archive_are_read(demo: Project) -> None:
    long_name = "src/generated/" + "n" * 120
    demo.write(long_name, "")
    for kind in ("gnu", "pax", "ustar"):
        demo.execute("tar", "-cf", f"build/{kind}.tar", f"--format={kind}", "src/lib", long_name)
    demo.git("archive", "-o", "build/good.zip", "HEAD", "tests")
    demo.git("archive", "-o", "build/bad.zip", "HEAD", "tests", "migrations")
    expected = {
        "tar xf build/gnu.tar": "stop",
        "tar xf build/pax.tar": "stop",
        "tar xf build/pax.tar --exclude=generated": "pass",
        "tar xf build/ustar.tar src/lib": "pass",
        "tar xf build/gnu.tar --strip-components=1 src/lib": "pass",
        "unzip -o build/good.zip": "pass",
        "unzip -j build/good.zip": "ask",
        "unzip build/bad.zip": "stop",
        "unzip build/bad.zip -x 'migrations/*'": "pass",
    }
    assert dict(zip(expected, map(label, judge(demo, map(bash, expected))), strict=True)) == expected


def test_explain_lists_the_effects(demo: Project) -> None:
    command = "cd src && mv app.js main.js && touch ../notes.md; git stash drop; frobnicate"
    result = demo.run("judge", "--guardrails", GUARDRAILS, "--explain", command, code=1)
    assert result.stdout.splitlines() == [
        "block, unless a person allows it: `git stash drop` throws away stashed changes",
        "  move src/app.js to src/main.js",
        "  create notes.md",
        "  destructive: `git stash drop` throws away stashed changes",
        "  opaque: planrail does not know what `frobnicate` writes",
        "help: find a way that loses nothing, or ask the person to run or allow this command",
    ]
    with_no_run = demo.json("judge", "--explain", "rm app.js", cwd="src")
    assert (with_no_run["verdict"], with_no_run["effects"]) == ("allow", [{"kind": "delete", "subject": "src/app.js"}])


def test_each_line_gets_one_answer_even_after_a_bad_one(demo: Project) -> None:
    lines = [json.dumps(bash("ls")), "", "{nope", '{"input": {}}', json.dumps(bash("rm .env"), indent=2)]
    result = demo.run(*JUDGE, stdin="\r\n".join(lines), code=2)
    answers = [line.get("verdict") or line["error"]["code"] for line in result.lines]
    assert answers == ["allow", "malformed-json", "invalid-input", "block"]
    assert "line 3 " in result.lines[1]["error"]["message"]
    assert demo.run(*JUDGE, code=2).error["code"] == "bad-call"


def test_a_line_is_answered_before_the_input_ends(demo: Project) -> None:
    pipe = subprocess.PIPE
    with subprocess.Popen([demo.command, *JUDGE], stdin=pipe, stdout=pipe, cwd=demo.root, env=demo.env) as process:
        assert process.stdin
        assert process.stdout
        for command, verdict in [("rm .env", "block"), ("ls", "allow")]:
            process.stdin.write(json.dumps(bash(command)).encode() + b"\n")
            process.stdin.flush()
            assert json.loads(process.stdout.readline())["verdict"] == verdict


def test_outside_any_project_the_call_names_it(demo: Project) -> None:
    calls = "".join(json.dumps({**bash(f"touch {name}"), "cwd": f"{demo.root}/src"}) + "\n" for name in ("a", ".env"))
    assert [label(verdict) for verdict in demo.run(*JUDGE, stdin=calls, cwd=demo.temp).lines] == ["pass", "ask"]


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("", "malformed-json"),
        ("[]", "invalid-input"),
        ('{"alowed_paths": []}', "invalid-input"),
        ('{"change_bounds": {"allowed_paths": "src"}}', "invalid-input"),
        ('{"schema_version": 2}', "invalid-input"),
        (json.dumps({"allowed_paths": [str(number) for number in range(10_001)]}), "limit-exceeded"),
    ],
    ids=["empty", "list", "misspelt", "wrong-type", "newer", "too-many"],
)
def test_a_bad_guardrails_file_is_named(project: Project, text: str, code: str) -> None:
    project.write("rails.json", text)
    error = refusal(project, "judge", "--guardrails", "rails.json", "--explain", "ls", code=2)
    assert (error["code"], "rails.json" in error["message"]) == (code, True)


def test_empty_bounds_block_the_work_in_tier_run(demo: Project) -> None:
    file = demo.write("rails.json", json.dumps({"workflow": {"execution_mode": "run"}, "constraints": None}))
    assert [label(verdict) for verdict in judge(demo, [bash("ls"), bash("touch src/a")], file)] == ["pass", "stop"]
    report = demo.json("guardrails", "validate", file, code=1)
    assert [finding["code"] for finding in report["findings"]] == ["empty-allowed-paths", "empty-constraints"]


def test_validate_warns_of_patterns_that_do_nothing(demo: Project) -> None:
    assert demo.json("guardrails", "validate", GUARDRAILS) == {"valid": True, "findings": []}
    rails = {
        "allowed_paths": ["src", "test/**", "migrations/*.sql", "**/*.sql"],
        "blocked_paths": ["migrations", "*.pem"],
    }
    findings = demo.json("guardrails", "validate", "-", stdin=rails)["findings"]
    assert [(finding["code"], finding["severity"], finding["subject"]) for finding in findings] == [
        ("unmatched-pattern", "warning", "test/**"),
        ("shadowed-pattern", "warning", "migrations/*.sql"),
        ("unmatched-pattern", "warning", "*.pem"),
    ]
    assert "`tests` exists" in findings[0]["help"]


def test_a_change_after_approval_waits_for_a_person(project: Project) -> None:
    approved(project)
    project.ok("guardrails", "set", "--allow", "docs/*.md", "--block", "src/old/**")
    assert labels(project, "touch docs/a.md", "touch src/old/a") == ["ask", "pass"]
    project.ok("approve")
    assert labels(project, "touch docs/a.md", "touch src/old/a") == ["pass", "stop"]

    project.ok("guardrails", "set", "--remove", "src/old/**")
    project.ok("approve")
    assert project.json("guardrails", "show")["change_bounds"]["allowed_paths"] == ["src/**", "tests/**", "docs/*.md"]
    assert labels(project, "touch src/old/a") == ["pass"]


def test_set_takes_kkts_file_and_refuses_what_could_never_match(project: Project) -> None:
    assert refusal(project, "guardrails", "show")["code"] == "no-run"
    planned(project)
    project.ok("guardrails", "set", "--file", GUARDRAILS)
    assert "src/generated/**" in project.json("guardrails", "show")["change_bounds"]["blocked_paths"]
    assert project.json("guardrails", "validate")["valid"]
    assert refusal(project, "guardrails", "set", "--allow", "../other", code=2)["code"] == "invalid-pattern"
    assert "`lib`" in refusal(project, "guardrails", "set", "--remove", "lib", code=2)["message"]
    refusal(project, "guardrails", "set", code=2)


def test_commands_are_declared_in_the_config(project: Project) -> None:
    config = "guard:\n  commands:\n    make test: {}\n    make schema:\n      writes: [migrations]\n"
    started(project, config=config)
    assert labels(project, "make test", "make schema", "make other") == ["pass", "ask", "opaque"]
