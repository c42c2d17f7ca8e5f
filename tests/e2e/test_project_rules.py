"""Learned rules and lessons."""

from typing import Any

import pytest

from project_support import approved_run, propose
from runs import TRACK
from support import Project

RULES = ".planrail/rules.md"
HAND_WRITTEN = (
    "# Our rules\r\n\r\n<!-- - [RULE-900] an example -->\r\n## testing\r\n"
    "* [RULE-002] Test refunds (too) (2026-09-10, project: shop)  \r\n\r\n"
    "## Process\r\n- ~~[RULE-007] Old~~ [DEPRECATED: gone]\r\n\r\nA closing remark, with no newline"
)


def active(project: Project) -> dict[str, str]:
    return {rule["id"]: rule["text"] for rule in project.json("rules")["rules"]}


def judge(project: Project, tool: str, **given: str) -> Any:
    return project.run("judge", "--checkpoint", "pre-tool", "--json", stdin={"tool": tool, "input": given}).lines[0]


def test_a_proposal_waits_until_it_is_saved_edited_or_discarded(project: Project) -> None:
    project.ok("rules", "propose", "Pin versions", "--category", "quality", "--context", "A minor broke us")
    project.ok("rules", "propose", "Estimates run low", "--category", "Estimation", "--origin", "pattern")
    project.ok("rules", "propose", "Never mind")
    assert not (project.root / RULES).exists()
    assert project.json("rules", "save", code=2)["error"]["code"] == "invalid-input"

    project.ok("rules", "save", "P1")
    project.ok("rules", "discard", "P3")
    project.ok("rules", "save", "--text", "Add 20% to estimates")

    report = project.json("rules")
    assert report["proposals"] == []
    first, second = report["rules"]
    assert (first["id"], first["category"], first["context"]) == ("RULE-001", "quality", "A minor broke us")
    assert (second["id"], second["text"]) == ("RULE-002", "Add 20% to estimates")
    assert "from a correction" in first["source"] and "from a pattern" in second["source"]
    assert "## Quality\n\n- [RULE-001] Pin versions (" in project.read(RULES)


def test_a_change_touches_only_its_own_lines(project: Project) -> None:
    project.write(RULES, HAND_WRITTEN)
    assert active(project) == {"RULE-002": "Test refunds (too)"}

    rule = project.json("rules", "add", "Test zero", "--category", "testing")["rule"]
    added = f"* [{rule['id']}] Test zero ({rule['source']})\r\n"
    assert project.read(RULES) == HAND_WRITTEN.replace("shop)  \r\n", f"shop)  \r\n{added}")

    project.ok("rules", "deprecate", "2", "--reason", "covered")
    struck = "* ~~[RULE-002] Test refunds (too) (2026-09-10, project: shop)~~ [DEPRECATED: covered]  \r\n"
    assert struck + added in project.read(RULES)


def test_evolving_and_consolidating_retire_the_old_rules_and_keep_what_they_guarded(project: Project) -> None:
    project.ok("rules", "add", "Leave the client", "--category", "architecture", "--path", "gen/**")
    project.ok("rules", "add", "Use pnpm", "--command", "npm install")
    project.ok("rules", "evolve", "RULE-001", "Regenerate the client")
    merged = project.json("rules", "consolidate", "RULE-002", "RULE-003", "--into", "Use the scripts")["rule"]

    assert active(project) == {"RULE-004": "Use the scripts"}
    assert (merged["paths"], merged["commands"]) == (["gen/**"], ["npm install"])
    assert merged["source"].endswith("consolidated from RULE-002, RULE-003")
    retired = {rule["id"]: rule["retired"] for rule in project.json("rules", "--all")["rules"]}
    assert retired["RULE-001"] == "EVOLVED -> RULE-003"
    assert retired["RULE-002"] == retired["RULE-003"] == "CONSOLIDATED -> RULE-004"
    assert project.json("rules", "evolve", "1", "Again", code=1)["error"]["code"] == "retired-rule"


def test_an_id_is_not_reused_even_after_its_line_is_deleted(project: Project) -> None:
    project.ok("rules", "add", "First")
    before = project.read(RULES)
    project.ok("rules", "add", "Second")
    project.write(RULES, before)
    assert project.json("rules", "add", "Third")["rule"]["id"] == "RULE-003"


def test_fifty_rules_is_the_limit_and_consolidation_is_suggested_before_it(project: Project) -> None:
    lines = [f"- [RULE-{n:03}] Word{n} thing{n}\n" for n in range(1, 48)]
    lines += ["- [RULE-048] Always round money once\n", "- [RULE-049] Always round money late\n"]
    project.write(RULES, "## Process\n" + "".join(lines))
    assert "consolidate RULE-048 RULE-049" in project.json("rules", "add", "The fiftieth")["advice"]

    project.ok("rules", "propose", "One too many")
    assert project.json("rules", "save", code=1)["error"]["code"] == "too-many-rules"
    project.ok("rules", "consolidate", "48", "49", "--into", "Round money once, at the end")
    project.ok("rules", "save")
    assert len(active(project)) == 50


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("## Quality\n<<<<<<< HEAD\n- [RULE-001] a\n=======\n- [RULE-001] b\n>>>>>>> x\n", "merge-conflict", 2),
        ("## Quality\n- [RULE-001] a\n=======\n- [RULE-002] b\n", "merge-conflict", 3),
        ("## Quality\n- [RULE-001] a\n## Testing\n- ~~[RULE-1] b~~\n", "duplicate-id", 4),
    ],
)
def test_a_bad_merge_is_named_by_line_and_left_alone(project: Project, text: str, code: str, line: int) -> None:
    project.write(RULES, text)
    for verb in (["rules"], ["rules", "add", "New"], ["rules", "deprecate", "1", "--reason", "Old"]):
        error = project.json(*verb, code=2)["error"]
        assert (error["code"], error["message"].split(" ")[0]) == (code, f"{RULES}:{line}:")
    assert project.read(RULES) == text


def test_each_brief_carries_the_rules_of_its_stage_and_the_latest_lessons(project: Project) -> None:
    project.write(".planrail/config.yml", "rules.path: docs/rules.md\nreview.memory_max_lines: 2\n")
    for category in ("estimation", "quality", "architecture", "testing", "process"):
        project.ok("rules", "add", f"About {category}", "--category", category)
    assert (project.root / "docs/rules.md").exists()

    def carried() -> set[str]:
        return {line.split()[-1] for line in project.ok("brief").stdout.splitlines() if "] About " in line}

    project.ok("start", "Make the files", *TRACK)
    assert carried() == {"estimation", "architecture", "process"}
    propose(project, "Make one")
    project.ok("approve")
    assert carried() == {"quality", "testing", "process"}

    project.write("src/1", "")
    project.ok("validate", "--run")
    project.ok("review", "--verdict", "approved", "--lesson", "Oldest", "--lesson", "Money is Decimal")
    project.ok("review", "--file", "-", stdin={"findings": [], "lessons": ["money is decimal", "Newest"]})
    assert project.read(".planrail/memory.md") == "# Memory\n\n- Oldest\n- Money is Decimal\n- Newest\n"
    brief = project.ok("brief").stdout
    assert "Money is Decimal\n  Newest" in brief and "Oldest" not in brief


def test_the_guard_shows_a_rule_before_it_is_broken_until_a_deviation_is_recorded(project: Project) -> None:
    project.ok("rules", "add", "Regenerate the client", "--path", "src/gen/**", "--command", "git push --no-verify")
    approved_run(project)
    assert judge(project, "Write", file_path="src/app.js", content="")["verdict"] == "allow"
    assert judge(project, "Bash", command="echo git push --no-verify; git status")["verdict"] == "allow"

    calls = [
        ("Write", {"file_path": "src/gen/api.js", "content": ""}),
        ("Bash", {"command": "mkdir -p src/gen && cd src && echo > gen/api.js"}),
        ("Bash", {"command": "env A=1 git -C . push origin --no-verify"}),
    ]
    for tool, given in calls:
        verdict = judge(project, tool, **given)
        assert (verdict["verdict"], verdict["approvable"]) == ("block", True), given
        assert "[RULE-001] Regenerate the client" in verdict["reason"]
        assert "planrail rules deviate RULE-001" in verdict["repair"][-1]

    project.ok("rules", "deviate", "RULE-001", "--reason", "The generator is down")
    assert judge(project, calls[0][0], **calls[0][1])["verdict"] == "allow"
    assert "deviated from RULE-001: The generator is down" in project.ok("show", "history").stdout

    project.ok("abort")
    approved_run(project, "Something else entirely")
    assert judge(project, calls[0][0], **calls[0][1])["verdict"] == "block"
