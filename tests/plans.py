"""Small plans in each format, and ways to ask `planrail verify` about them."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from support import Project

GOAL = """\
---
slug: totals
status: active
budget:
  iterations: 5
  tokens: null
iterations_used: 0
---
# Goal: Totals are whole cents

## Non-goals
- `tests/fixtures/` stays as it is.
- No change to `total()`'s signature.

## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | The tests pass | `npm test` |
| C2 | The rule is documented | reviewer reads docs/money.md |

## Plan
| step | change | files | serves | check | after |
|------|--------|-------|--------|-------|-------|
| S1 | Round once | src/cart.js | C1 | `npm test` exits 0 | |
| S2 | Describe it | docs/money.md | C2 | `grep -c cent docs/money.md` prints 1 | S1 |

order: S1 is first because it shows whether the fixtures are wrong.
"""

REQUIREMENTS = """\
# Requirements

### Requirement 1: Totals

#### Acceptance Criteria

1. THE cart SHALL round totals
2. THE cart SHALL show tax

### Requirement 2

#### Acceptance Criteria

1. THE receipt SHALL add up
2. THE receipt SHALL show the date
"""

KIRO = {
    "requirements.md": REQUIREMENTS,
    "tasks.md": """\
# Implementation Plan

- [x] 1. Totals
  - [x] 1.1 Round them
    - _Requirements: 1.1, 1.3_
- [ ]* 1.2 Test the rounding
  - **Validates: Requirements 1.2**
- [-] 2. Receipts
  - _Requirements: 2.1_
  - _Depends:_ 1
""",
}

SPEC = """\
# Feature Specification: Cart

### User Story 1 - Totals (Priority: P1)

### User Story 2 - Receipts (Priority: P2)

### User Story 3 - Refunds (Priority: P3)

- **FR-001**: Totals are whole cents
"""

SPECKIT = {
    "spec.md": SPEC,
    "tasks.md": """\
# Tasks: Cart

## Phase 1: User Story 1 - Totals

- [X] T001 [P] Test rounding in tests/cart.test.js
- [ ] T002 [P] Test tax in `tests/cart.test.js`

## Phase 2: Polish

- [ ] T003 [US2] Print receipts in src/receipt.js (depends on T001)

- [P] tasks = different files
""",
}

DELTA = """\
## ADDED Requirements

### Requirement: Rounding

#### Scenario: Half a cent

### Requirement: Tax
"""

OPENSPEC = {
    "proposal.md": "# Change: Round totals\n",
    "specs/cart/spec.md": DELTA,
    "tasks.md": "## 1. Totals\n\n- [x] 1.1 Round them\n- [ ] 1.2 Show tax\n",
}

FREEFORM = """\
# Whole cents

## Requirements

- R1. Totals are rounded
- R2. Receipts add up
- R3. Refunds match

## Work

### U1. Round

**Requirements:** R1, KD1

**Files:**
- Modify: `src/cart.js:10-20`

### U2. Print

**Requirements:** R2

**Dependencies:** U1

**Files:**
- Create: `src/receipt.js`
"""

Files = Mapping[str, str | bytes]


def edited(text: str, old: str, new: str) -> str:
    assert old in text
    return text.replace(old, new, 1)


def verified(project: Project, plan: str | Files, *flags: str) -> Any:
    """The report on one plan: a file's text, or a folder's files."""
    files = {"plan.md": plan} if isinstance(plan, str) else plan
    project.write_all({f"work/{name}": text for name, text in files.items()})
    path = f"work/{next(iter(files))}" if len(files) == 1 else "work"
    result = project.run("verify", path, "--json", *flags)
    (report,) = result.json["plans"]
    assert result.code == (0 if report["verdict"] == "sound" else 1)
    return report


def found(report: Any) -> list[tuple[str, str, str]]:
    return [(finding["severity"], finding["code"], finding["subject"]) for finding in report["findings"]]


def subjects(report: Any, code: str) -> list[str]:
    return [finding["subject"] for finding in report["findings"] if finding["code"] == code]


def by_step(report: Any, key: str) -> dict[str, Any]:
    return {step["id"]: step[key] for step in report["steps"]}
