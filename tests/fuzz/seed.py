"""Writes each target's first inputs, from the tests' own samples, into the folder that is named."""

from __future__ import annotations

import json
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import plans
from agents.chat import AGENTS
from support import REPOSITORY

TESTS = REPOSITORY / "tests"


def packed(files: Mapping[str, str]) -> str:
    return "\0F".join(f"{path}\n{text}" for path, text in files.items())


def below(folder: str, files: Mapping[str, str]) -> dict[str, str]:
    return {f"{folder}/{path}": text for path, text in files.items()}


def lines(path: str) -> list[str]:
    return (TESTS / path).read_text().replace("$ROOT", "/project").splitlines()


def plan_seeds() -> Iterator[str]:
    task = {"id": "a", "title": "Round", "files": ["src/*.js"], "serves": ["C1"], "after": [], "check": "npm test"}
    yield packed({"plan.json": json.dumps({"criteria": [{"id": "C1", "text": "It rounds"}], "steps": [task]})})
    yield packed(below(".kiro/specs/cart", plans.KIRO))
    yield packed(below("specs/001-cart", plans.SPECKIT))
    yield packed(below("openspec/changes/round", plans.OPENSPEC))
    for text in (plans.GOAL, plans.FREEFORM, *(path.read_text() for path in TESTS.glob("samples/goal/*.md"))):
        yield packed({"plan.md": text})


def shell_seeds() -> Iterator[str]:
    yield from (
        line.partition(" ")[2]
        for line in lines("../core/guard/tests/fixtures/commands.txt")
        if not line.startswith("#")
    )
    yield from (
        json.loads(line)["input"].get("command", "") for line in lines("../core/guard/tests/fixtures/tool-calls.jsonl")
    )


def hook_seeds() -> Iterator[str]:
    for case in map(json.loads, lines("agents/data/hook-payloads.jsonl")):
        agent = next(number for number, name in enumerate(AGENTS) if case["host"].startswith(name))
        yield chr(agent) + json.dumps(case["payload"])
    yield '\0{"prompt": "approve 3f9c2a71"}\n{"tool_name": "ExitPlanMode", "tool_input": {"plan": "1. Edit `a.js`"}}'


def import_seeds() -> Iterator[str]:
    yield packed({".zetetic/goals/totals.md": plans.GOAL})
    state = "schema_version: 1\nworkspace_type: loop\nstatus: approved\nactive_layer: execution\n"
    yield packed(below(".kkt/loop/round", {"kkt.yaml": state, "guardrails.json": "{}", "events.jsonl": "{}\n"}))
    for folder in TESTS.glob("samples/*/dot-*"):
        files = {str(path.relative_to(folder)): path.read_text() for path in folder.rglob("*") if path.is_file()}
        yield packed(below(folder.name.replace("dot-", "."), files))


def log_seeds() -> Iterator[str]:
    for log in TESTS.glob("samples/format-*/**/events.jsonl"):
        yield from (choice + log.read_text() for choice in "01")


SEEDS = {"plans": plan_seeds, "shell": shell_seeds, "hooks": hook_seeds, "imports": import_seeds, "log": log_seeds}

for target, seeds in SEEDS.items():
    corpus = Path(sys.argv[1]) / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_text(seed)
