"""Kiro, Spec Kit, OpenSpec and free-form plans, as their templates write them and as people do."""

from __future__ import annotations

import re
from collections.abc import Callable
from typing import Any

import pytest

from plans import (
    DELTA,
    FREEFORM,
    GOAL,
    KIRO,
    OPENSPEC,
    REQUIREMENTS,
    SPEC,
    SPECKIT,
    by_step,
    edited,
    found,
    subjects,
    verified,
)
from support import Project


def kiro(project: Project, tasks: str, requirements: str = REQUIREMENTS) -> Any:
    return verified(project, {"requirements.md": requirements, "tasks.md": tasks})


def speckit(project: Project, tasks: str, spec: str = SPEC) -> Any:
    return verified(project, {"spec.md": spec, "tasks.md": tasks})


def test_kiro(project: Project) -> None:
    report = verified(project, KIRO)
    assert found(report) == [("error", "unknown-criterion", "1.3"), ("warning", "uncovered-criterion", "2.2")]
    assert by_step(report, "done") == {"1": True, "1.1": True, "1.2": False, "2": False}
    assert by_step(report, "optional")["1.2"]
    assert by_step(report, "after")["2"] == ["1"]


@pytest.mark.parametrize(
    ("line", "named"),
    [
        ("_Requirements: 1.1-1.2_", "1.1 1.2"),
        ("_Requirements: 1.2 \u2013 2.1_", "1.2 2.1"),
        ("_Requirements: 2_", "2.1 2.2"),
        ("**Requirements:** Requirement 1, REQ-2.1", "1.1 1.2 2.1"),
        ("_Requirements: 1.10, 3_", "1.10 3"),
        ("_Requirements: User context for 1.1, WCAG 2.2, 80%_", "1.1"),
        ("_Requirements: 1.1 (see 9.9), NFR 4.1, 4.2_", "1.1"),
        ("_Requirements: 1.1,\n    2.2_", "1.1 2.2"),
        ("Round half up _Requirements: 2.1_", "2.1"),
        ("_Requirements 1.2_", "1.2"),
        ("_需求\uff1a1.1、2.1_", "1.1 2.1"),
        ("**验证: 需求 1.2**", "1.2"),
        ("_Vaatimukset: 2.1, 2.2_", "2.1 2.2"),
        ("Enforce password requirements: 8, 12", ""),
        ("This covers most of requirement 1.1", ""),
        ("_Requirements: Req 1 AC2, Req 2 AC 1_", "1.2 2.1"),
        ("_Requirements: Req 2 AC 1, AC 2, 1.1_", "2.1 2.2 1.1"),
        ("_Requirements: Req 1 criteria 2, 7; 2_", "1.2 1.7 2.1 2.2"),
        ("_Requirements: Requirement 2, Criterion 1 and Requirement 1_", "2.1 1.1 1.2"),
        ("_Requirements: Requirement 1, criteria 1.2 and 2.1_", "1.2 2.1"),
        ("_Requirements: R1.AC1\u2013R1.AC3, R2.AC2_", "1.1 1.2 1.3 2.2"),
        ("_Requirements: R1.AC2-R2.AC1_", "1.2 2.1"),
        ("_Requirements: R1 (AC 2), 2 (AC1-2)_", "1.2 2.1 2.2"),
        ("_Requirements: 1 (AC 2), 2_", "1.2 2.1 2.2"),
        ("_Requirements: Req 1 AC2, 2 AC1_", "1.2 2.1"),
        ("_需求: 需求 2 的验收标准 1、2_", "2.1 2.2"),
        ("_Requirements: R1, AC7, NFR 2 AC1_", "1.1 1.2"),
        ("_Requirements: R1 (AC-CART-04)_", "1.1 1.2"),
        ("_Requirements: Req 1 AC2, 80% coverage_", "1.2"),
        ("_Requirements: 1-2_", "1.1 1.2 2.1 2.2"),
        ("_要件: 1-2, 2-1_", "1.2 2.1"),
        ("_要件: 1-1\u301c1-3, 2_", "1.1 1.2 1.3 2.1 2.2"),
    ],
)
def test_kiro_reference_lines(project: Project, line: str, named: str) -> None:
    assert by_step(kiro(project, f"- [ ] 1. Work\n  - {line}\n"), "serves") == {"1": named.split()}


@pytest.mark.parametrize(
    ("requirements", "ids"),
    [
        ("### Requirement 7\n1. a\n### Requirement 2\n1. b\n1. c\n", "7.1 2.1 2.2"),
        ("### 要件1\n#### 受け入れ基準\n1. a\n   1. inner\n2. b\n#### Notes\n1. not one\n", "1.1 1.2"),
        ("### Vaatimus 1\n1. a\n### Vaatimus 2\n1. b\n", "1.1 2.1"),
        ("### 1. Totals\n- 1.1 a\n- **1.2** b\n", "1.1 1.2"),
        ("**Requirement 1**\n1. a\n\n### Technical Requirement 2\n1. b\n", "1.1 2.1"),
        ("## Totals\nWHEN a THEN b\n", ""),
    ],
)
def test_kiro_criteria(project: Project, requirements: str, ids: str) -> None:
    report = kiro(project, "- [ ] 1. Work\n", requirements)
    assert [criterion["id"] for criterion in report["criteria"]] == ids.split()
    assert (report["findings"], report["unchecked"][0]["aspect"]) == ([], "coverage")


@pytest.mark.parametrize("grouping", ["", "#### Bug 1: Rounding\n"])
def test_the_defects_in_a_kiro_bugfix_are_not_criteria(project: Project, grouping: str) -> None:
    bugfix = f"### Current Behavior (Defect)\n{grouping}1.1 It rounds twice\n\n1.2 It drops tax\n"
    bugfix += f"### Expected Behavior (Correct)\n{grouping}2.1 It SHALL round once\n"
    bugfix += "### Unchanged Behavior\n3.1 It SHALL CONTINUE TO add up\n\n3.2 It SHALL CONTINUE TO print\n"
    tasks = "- [ ] 1. Show it\n  - _Requirements: 1.1_\n- [ ] 2. Mend it\n  - _Requirements: 1.9, 2.1, 3.1_\n"
    report = verified(project, {"bugfix.md": bugfix, "tasks.md": tasks})
    assert [criterion["id"] for criterion in report["criteria"]] == ["2.1", "3.1", "3.2"]
    assert found(report) == [("error", "unknown-criterion", "1.9"), ("warning", "uncovered-criterion", "3.2")]


def test_kiro_requirements_with_ids_of_their_own(project: Project) -> None:
    requirements = "- **REQ-CART-01**: Round\n- **REQ-TAX-01**: Show tax\n"
    report = kiro(project, "- [ ] 1. Work\n  - _Requirements: REQ-CART-01_\n", requirements)
    assert found(report) == [("warning", "uncovered-criterion", "REQ-TAX-01")]


def test_a_claim_on_all_requirements_leaves_a_note(project: Project) -> None:
    report = kiro(project, "- [ ] 1. A\n  - _Requirements: 1, 2.1_\n- [ ] 2. B\n  - _Requirements: All_\n")
    assert found(report) == [("note", "uncovered-criterion", "2.2")]


def test_repeated_ids_are_warnings_and_steps_stay_apart(project: Project) -> None:
    report = kiro(project, "- [ ] 1. A\n- [ ] 1. B\n", "### Requirement 1\n1. a\n2. b\n2. c\n")
    assert found(report) == [("warning", "duplicate-id", "1"), ("warning", "duplicate-id", "1.2")]
    assert (list(by_step(report, "done")), len(report["criteria"])) == (["1", "1-2"], 2)


def test_kiro_waves_order_tasks(project: Project) -> None:
    waves = '```json\n{"waves": [{"tasks": ["1"]}, {"tasks": ["2", "9"]}]}\n```\n'
    report = kiro(project, f"- [ ] 1. A\n  - _Depends:_ 2\n- [ ] 2. B\n  - _Depends:_ none\n\n## Order\n{waves}")
    assert found(report) == [("error", "dependency-cycle", "1"), ("error", "unknown-dependency", "9")]


def test_speckit(project: Project) -> None:
    report = verified(project, SPECKIT)
    assert found(report) == [("warning", "parallel-conflict", "T002"), ("warning", "uncovered-criterion", "US3")]
    assert by_step(report, "serves") == {"T001": ["US1"], "T002": ["US1"], "T003": ["US2"]}
    assert by_step(report, "after")["T003"] == ["T001"]


@pytest.mark.parametrize(
    ("tasks", "step", "named"),
    [
        ("- [ ] T012a [US1+US2] [P1] A", "T012a", "US1 US2"),
        ("- [ ] **T-001** [DONE] [US1-US3] A", "T-001", "US1 US2 US3"),
        ("- [ ] [P] T1.1 [US3][US4] A", "T1.1", "US3 US4"),
        ("- [P] T001 [US1, US2] A", "T001", "US1 US2"),
        ("- [ ] T001 [US1-3] A", "T001", "US1 US2 US3"),
        ("- [ ] [US1-003] A", "S1", "US1"),
        ("- [ ] [US2-12] A", "S1", "US2"),
        ("## Phase 3: User Story 2 & 3 - 2FA\n### Tests\n- [ ] T001 Finish US1", "T001", "US2 US3"),
        ("## Phase 1\n### - [x] T001 [US2] A\n- [ ] It works", "T001", "US2"),
        ("## Phase 1\n| ID | Story | Task |\n|--|--|--|\n| T001 | US3 | Round it |", "T001", "US3"),
        ("## Phase 1\n- T001 [US1] A\n## Order\n- T001 comes first", "T001", "US1"),
    ],
)
def test_speckit_tasks(project: Project, tasks: str, step: str, named: str) -> None:
    assert by_step(speckit(project, tasks), "serves") == {step: named.split()}


@pytest.mark.parametrize("label", ["ユーザーストーリー", "사용자 스토리 ", "Historia de Usuario ", "Käyttäjätarina "])
def test_stories_in_any_language(project: Project, label: str) -> None:
    spec = f"### {label}1 - A (Prio: P1)\n### {label}2 - B (Prio: P2)\n"
    assert subjects(speckit(project, f"## {label}2\n- [ ] T001 A\n", spec), "uncovered-criterion") == ["US1"]


@pytest.mark.parametrize(
    ("text", "files"),
    [
        ("Create cart.js stub in src/cart.js (like src/old.js)", "src/cart.js"),
        ("Update `app/(shop)/[id]/page.tsx` and `README.md`", "app/(shop)/[id]/page.tsx README.md"),
        ("Add the schema defined in docs/api.yaml to src/schema.js", "src/schema.js"),
        ("Write a client per contracts/api.yaml and/or Node.js docs", ""),
        ("Run tests/cart.test.js", ""),
        ("Independently review the checks in tests/cart.test.js", ""),
        ("Add .env to .gitignore", ".gitignore"),
        ("src/cart.jsに丸め処理を追加", "src/cart.js"),
    ],
)
def test_only_written_paths_are_a_tasks_files(project: Project, text: str, files: str) -> None:
    assert by_step(speckit(project, f"- [ ] T001 {text}\n"), "files") == {"T001": files.split()}


@pytest.mark.parametrize(
    "tasks",
    [
        "## A\n### Tasks\n- [ ] T001 [P] Test in t/a.js\n## B\n### Tasks\n- [ ] T002 [P] Test in t/a.js",
        "- [ ] T001 [P] Test in t/a.js\n- [ ] T002 Test in t/a.js",
        "- [ ] T001 [P] Add tests in tests/unit/\n- [ ] T002 [P] Add more in tests/unit/",
        "- [ ] T001 [P] Test in t/a.js\n- [ ] T002 [P] Test in t/a.js (depends on T001)",
        "- [ ] T001 A\n- [ ] T002 B (depends on T001)\n\n## Order\n- T001 depends on T002",
        "- [ ] T001 Reuse the client (depends on T040 of spec 003)",
        "- [ ] T001-A One\n- [ ] T001-B Two (depends on T001-A)\n- [ ] T002 Three (depends on T001-B)",
        "- [ ] T001-A One\n- [ ] T001-B Two\n- [ ] T002 Three (depends on T001)",
        "- [ ] T001-T003 Three at once\n- [ ] T004 More (depends on T001)",
        "- [ ] T001 A\n- [ ] T002 B\n## Done when\n- [ ] T001-T002 are merged",
    ],
)
def test_speckit_false_alarms(project: Project, tasks: str) -> None:
    assert found(speckit(project, tasks)) == []


def test_open_questions_are_found_and_mentions_are_not(project: Project) -> None:
    spec = "- Keep it for [NEEDS CLARIFICATION: how `long`?]\n- [x] No [NEEDS CLARIFICATION] markers remain\n"
    spec += "Use `[NEEDS CLARIFICATION: x]` or [NEEDS CLARIFICATION: specific question]\n"
    (finding,) = speckit(project, "- [ ] T001 A", spec)["findings"]
    assert finding["message"] == "a question is still open: how `long`?"


def test_a_secrets_file_is_an_error_only_as_a_tasks_whole_work(project: Project) -> None:
    assert found(speckit(project, "- [ ] T001 Set the key in .env")) == [("error", "writes-blocked-path", "T001")]
    aside = "- [ ] T001 Set up\n  - Install it\n  - Add the key to `.env`"
    assert found(speckit(project, aside)) == [("warning", "writes-blocked-path", "T001")]


@pytest.mark.parametrize(
    ("more", "expected"),
    [
        ("", [("missing-scenario", "Tax")]),
        ("```\n#### Scenario: quoted\n```\n", [("missing-scenario", "Tax")]),
        ("#### Scenario: A\n## REMOVED Requirements\n### Requirement: Old\n", []),
        ("#### Scenario: A\n## REMOVED Requirements\n- `### Requirement: Tax`\n", [("conflicting-deltas", "Tax")]),
        ("#### Scenario: A\n## RENAMED Requirements\n- FROM: `Levy`\n- TO: `Tax`\n", [("conflicting-deltas", "Tax")]),
        (
            "#### Scenario: A\n## RENAMED Requirements\n- FROM: `### Requirement: A`\n- TO: `### Requirement: B`\n"
            "## MODIFIED Requirements\n### Requirement: B\n#### Scenario: B\n",
            [],
        ),
    ],
)
def test_openspec_deltas(project: Project, more: str, expected: Any) -> None:
    report = verified(project, {**OPENSPEC, "specs/cart/spec.md": DELTA + more})
    assert (report["format"], found(report)) == ("openspec", [("error", *finding) for finding in expected])


def test_openspec_needs_tasks_but_no_specs(project: Project) -> None:
    folder = {"proposal.md": "Why", "design.md": "How"}
    assert found(verified(project, folder)) == [("error", "missing-task-list", "tasks.md")]
    tasks = "- [ ] 1.1 A (depends on 1.2)\n- [ ] 1.2 B (depends on 1.1)\n"
    assert found(verified(project, {"proposal.md": "Why", "tasks.md": tasks})) == [("error", "dependency-cycle", "1.1")]


def test_freeform(project: Project) -> None:
    report = verified(project, FREEFORM)
    assert (report["shape"], found(report)) == ("headings", [("warning", "uncovered-criterion", "R3")])
    assert by_step(report, "files") == {"U1": ["src/cart.js"], "U2": ["src/receipt.js"]}
    assert [unchecked["aspect"] for unchecked in report["unchecked"]] == ["checks"]


@pytest.mark.parametrize(
    ("text", "shape", "ids"),
    [
        (
            "### Task 1: A\n- [ ] Step 1: a\n- [ ] Step 2: b\n### Task 2: B\n- [ ] Step 1: c",
            "checkboxes",
            "1.1 1.2 2.1",
        ),
        ("## Phase 1\n### Step 1\n### Step 2\n## Acceptance criteria\n- [ ] It works", "headings", "1 2"),
        ("## Vaihe 1: A\n## Vaihe 2: B", "headings", "1 2"),
        ("# Task 12: Export\n**Depends on:** Task 11\n## Steps\n1. A\n   1. inner\n2. B", "numbered_list", "1 2"),
        ("Do this:\n\n      - [ ] S3 bucket\n\n<!--\n- [ ] old\n-->\n~~~\n- [ ] quoted\n~~~", "checkboxes", "S1"),
        ("## Option 1: A\n## Option 2: B\n## Risks\n1. C", "none", ""),
        ("", "none", ""),
    ],
)
def test_freeform_shapes(project: Project, text: str, shape: str, ids: str) -> None:
    report = verified(project, text)
    assert (report["shape"], list(by_step(report, "done"))) == (shape, ids.split())
    assert found(report) == ([] if ids else [("error", "no-steps", "steps")])


@pytest.mark.parametrize(
    ("line", "after"),
    [
        ("**Dependencies:** Unit 1 (the schema), and U7", "U1 U7"),
        ("**Dependencies:** None (U1 is independent)", ""),
        ("**Dependencies:** U1 can run in parallel", ""),
        ("**Dependencies:** U7 (of the earlier plan)", ""),
        ("**Dependencies:** react 18.2, zod", ""),
        ("After: 200", ""),
    ],
)
def test_freeform_dependencies(project: Project, line: str, after: str) -> None:
    assert by_step(verified(project, edited(FREEFORM, "**Dependencies:** U1", line)), "after")["U2"] == after.split()


@pytest.mark.parametrize("task", ["### Task {}: Work\n", "- [ ] {}. Work\n  ", "- [ ] {} Work\n  "])
def test_ids_with_hyphens(project: Project, task: str) -> None:
    waits = {"1-1": "none", "1-2": "1-1", "1-3": "Task 1-2", "2-1": "1-1 to 1-3", "2-2": "Task 2-1, Task 2-7"}
    report = verified(project, "".join(f"{task.format(own)}Depends on: {after}\n" for own, after in waits.items()))
    after = [[], ["1-1"], ["1-2"], ["1-1", "1-2", "1-3"], ["2-1", "2-7"]]
    assert by_step(report, "after") == dict(zip(waits, after, strict=True))
    assert found(report) == [("error", "unknown-dependency", "2-7")]


def test_a_range_of_steps_is_not_taken_for_an_id_with_a_hyphen(project: Project) -> None:
    report = verified(project, "- [ ] 1. A\n- [ ] 2. B\n  - [ ] 2-1. C\n- [ ] 3. D\n  - Depends: 1-2\n")
    assert by_step(report, "after") == {"1": [], "2": [], "2-1": [], "3": ["1", "2"]}


@pytest.mark.parametrize(
    ("boxes", "done"),
    [
        (["[]", "[  ]", "[/]", "[!]", "[>]", "[?]", "[⏳]", "[❌]", "[S]", "[WIP]", "[in progress]"], False),
        (["[ x]", "[X ]", "[✓]", "[✔\ufe0f]", "[✅]", "[DONE]"], True),
    ],
)
def test_a_task_is_kept_whatever_is_in_its_box(project: Project, boxes: list[str], done: bool) -> None:
    tasks = "".join(f"- {box} T{at} Work\n" for at, box in enumerate([*boxes, "[ ]"], 1))
    assert list(by_step(speckit(project, tasks), "done").values()) == [done] * len(boxes) + [False]


def test_other_brackets_are_not_boxes(project: Project) -> None:
    others = ["[P] tasks share no file", "[A] Use a queue", "[1] 2.5 of the standard", "[*]: a note", "[?](help.md)"]
    assert list(by_step(verified(project, "\n- ".join(["- [ ] 1. Work", *others])), "done")) == ["1"]


def test_a_note_with_a_mark_does_not_displace_the_steps(project: Project) -> None:
    report = verified(project, "## Task 1: Round\n- [?] Half up or half even\n## Task 2: Print\n- [TODO] Pick a font\n")
    assert list(by_step(report, "done")) == ["1", "2"]


def test_an_open_task_that_is_struck_out_is_optional(project: Project) -> None:
    tasks = "- [ ] ~~T1~~ Dropped\n- [ ] ~~Dropped~~\n- [ ] ~~Old~~ New\n- [ ] T4 ~~Old~~ New\n- [x] ~~T5 Done~~\n"
    optional = by_step(speckit(project, tasks), "optional")
    assert optional == {"T1": True, "S2": True, "S3": False, "T4": False, "T5": False}


def test_a_cycle_among_headings_that_hold_boxes(project: Project) -> None:
    tasks = "".join(f"## Task {own}\nDepends on: Task {3 - own}\n- [ ] A\n- [ ] B\n" for own in (1, 2))
    assert [finding[1] for finding in found(verified(project, tasks))] == ["dependency-cycle"]


@pytest.mark.parametrize(
    ("box", "cycles"),
    [("[ ]", ["steps wait for each other: 1.1 → 2 → 1 → 1.1, since 1.1 is part of 1"]), ("[ ]*", [])],
)
def test_a_task_waits_for_its_required_sub_tasks(project: Project, box: str, cycles: list[str]) -> None:
    tasks = f"- [ ] 1. Round\n  - {box} 1.1 Total\n    - Depends on: 2\n- [ ] 2. Test\n  - Depends on: 1\n"
    findings = kiro(project, tasks)["diagnostics"]
    assert [finding["message"] for finding in findings if finding["code"] == "dependency-cycle"] == cycles


def test_a_freeform_non_goal_binds_only_if_it_says_to_leave_a_path_alone(project: Project) -> None:
    assert subjects(verified(project, FREEFORM + "## Non-goals\n- Do not touch `src/cart.js`"), "writes-non-goal") == [
        "U1"
    ]
    assert subjects(verified(project, FREEFORM + "## Non-goals\n- New flags in `src/cart.js`"), "writes-non-goal") == []


@pytest.mark.parametrize("opening", ["```sh\nmake\n", "<!-- later\n"])
def test_an_unclosed_fence_that_hides_tasks_is_a_warning(project: Project, opening: str) -> None:
    (finding,) = verified(project, f"- [ ] A\n\n{opening}\n- [ ] B\n- [ ] C\n")["findings"]
    assert (finding["code"], finding["location"]["line"]) == ("unclosed-fence", 3)
    assert finding["message"].endswith("hides 2 tasks")
    assert found(verified(project, f"- [ ] A\n\n{opening}")) == []


def in_headings(change: Callable[[str], str]) -> Callable[[str], str]:
    return lambda text: re.sub(r"(?m)^#.*", lambda heading: change(heading[0]), text)


VARIANTS: dict[str, Callable[[str], str | bytes]] = {
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "tabs": lambda text: text.replace("  ", "\t").replace("\n- ", "\n-\t"),
    "stars": lambda text: re.sub(r"(?m)^( *)- ", r"\1* ", text),
    "dots": lambda text: re.sub(r"(?m)^( *)- ", r"\1• ", text),
    "upper": in_headings(str.upper),
    "lower": in_headings(str.lower),
    "non-breaking": lambda text: text.replace(" ", "\u00a0"),
    "coloured": lambda text: re.sub(r"(?m)^.+", "\x1b[1;38:5:2m\\g<0>\x1b(B\x1b[m", text),
    "title": lambda text: f"# Phase 2 plan\n\nExported today\n\n{text}",
    "trailing-spaces": lambda text: text.replace("\n", "  \n"),
    "blank-lines": lambda text: text.replace("\n", "\n\n"),
}


@pytest.mark.parametrize("variant", VARIANTS)
def test_the_same_plan_saved_another_way(project: Project, variant: str) -> None:
    def meaning(folder: str) -> Any:
        (report,) = project.run("verify", folder, "--json").json["plans"]
        steps = [by_step(report, key) for key in ("done", "files", "serves", "after")]
        findings = [(severity, code, subject.upper()) for severity, code, subject in found(report)]
        return report["format"], report["verdict"], report.get("budget"), steps, findings

    for at, files in enumerate([{"plan.md": GOAL}, KIRO, SPECKIT, OPENSPEC, {"plan.md": FREEFORM}]):
        project.write_all({f"plain{at}/{name}": text for name, text in files.items()})
        project.write_all({f"other{at}/{name}": VARIANTS[variant](text) for name, text in files.items()})
        assert meaning(f"other{at}") == meaning(f"plain{at}")
