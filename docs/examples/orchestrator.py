"""An orchestrator that takes a planner, a builder and a reviewer through one run: `python orchestrator.py`.

The models are scripts and the project is a scratch folder; put your own in their place.
"""

from __future__ import annotations

import tempfile
from pathlib import Path
from typing import Any

from planrail import RefusedError, Workspace

PLAN = """\
# Goal: Write the release notes
## Non-goals
- `src/` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | The notes name the version | `grep -q 2.0 NOTES.md` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Write the notes | NOTES.md | C1 | `test -s NOTES.md` |
"""

REPLIES: dict[str, list[Any]] = {
    "track": [
        {"deliverable": "Release notes", "done": "They name 2.0", "wrong": "The code changes", "quotes": ["notes"]}
    ],
    # The first plan cites a criterion that it does not have.
    "planner": [PLAN.replace("NOTES.md | C1", "NOTES.md | C2"), PLAN],
    "builder": [{"src/version.py": "VERSION = '2.0'\n", "NOTES.md": "# 2.0\n"}],
    "reviewer": ["approved"],
}


def model(role: str, prompt: object) -> Any:
    return REPLIES[role].pop(0)


def plan(agent: Workspace) -> None:
    """Sends findings back to the planner. planrail ends the run when its revisions are used up."""
    feedback = ""
    while True:
        try:
            agent.plan(text=model("planner", agent.brief(role="planner")["text"] + feedback))
            return
        except RefusedError as refusal:
            if not refusal.findings:
                raise
            feedback = "\n".join(finding["message"] for finding in refusal.findings)
            print(f"sent back: {feedback}")


def build(agent: Workspace) -> None:
    for path, content in model("builder", agent.brief(role="builder")["text"]).items():
        verdict = agent.judge(checkpoint="pre-tool", call={"tool": "Write", "input": {"file_path": path}})
        if verdict["verdict"] == "block":
            print(f"blocked: {verdict['reason']}")
        else:
            Path(agent.root, path).write_text(content)
    agent.validate(run=True, on_check=lambda check: print(f"checking: {check['command']}"))


def approve(person: Workspace) -> None:
    """Show the run to your user here. The hash makes sure that they approve what they saw."""
    print(person.approve(hash=person.show()["run"]["hash"])["message"])


def main(root: str) -> None:
    agent, person = Workspace.open(root, actor={"kind": "agent"}), Workspace.open(root)
    agent.start(request="Write the notes for release 2.0")
    agent.infer_track(lambda prompt: model("track", prompt))
    plan(agent)
    approve(person)
    while agent.next()["action"] in ("build", "validate"):
        build(agent)
    agent.review(verdict=model("reviewer", agent.brief(role="reviewer")["text"]), reviewer="the reviewing model")
    approve(person)
    print(agent.done()["message"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
