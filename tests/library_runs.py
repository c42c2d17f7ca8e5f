"""A small run, for tests of the Python library."""

import planrail

TRACK = {"deliverable": "A greeting", "done": "It says hello", "wrong": "It is empty"}


def plan_with(check):
    return f"""# Goal: Greet
## Non-goals
- `vendor/` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | It greets | `{check}` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Write it | src/** | C1 | `{check}` |
"""


def approved(check, **options):
    workspace = planrail.Workspace.open(**options)
    workspace.start(request="Greet", **TRACK)
    workspace.plan(text=plan_with(check))
    workspace.approve()
    return workspace
