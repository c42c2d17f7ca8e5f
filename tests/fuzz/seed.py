"""Writes each target's first inputs, from the tests' own samples, into the folder that is named."""

from __future__ import annotations

import json
import re
import sys
from collections.abc import Iterator, Mapping
from pathlib import Path

import plans
from agents.chat import AGENTS
from support import REPOSITORY

TESTS = REPOSITORY / "tests"
CORE = REPOSITORY / "core"
PLAN_FIXTURES = CORE / "verify/tests/fixtures"
TASK_FILES = {"PACKAGE": "package.json", "MAKEFILE": "Makefile", "JUSTFILE": "justfile", "MISE": "mise.toml"}
RUST_STRING = r'''r#"(?P<raw>.*?)"#|\br"(?P<plain>[^"]*)"|'"'|"(?P<escaped>(?:\\.|[^"\\])*)"'''


def packed(files: Mapping[str, str]) -> str:
    return "\0F".join(f"{path}\n{text}" for path, text in files.items())


def below(folder: str, files: Mapping[str, str]) -> dict[str, str]:
    return {f"{folder}/{path}": text for path, text in files.items()}


def lines(path: str) -> list[str]:
    return (TESTS / path).read_text().replace("$ROOT", "/project").splitlines()


def strings(source: str) -> list[str]:
    """The string literals in Rust source, which is where the crates' tests keep their cases."""

    def unescaped(text: str) -> str:
        escapes = {"n": "\n", "t": "\t", "r": "\r"}
        return re.sub(r"\\\n\s*|\\(.)", lambda escape: escapes.get(escape[1], escape[1] or ""), text)

    literals = re.finditer(RUST_STRING, re.sub(r"(?m)^\s*//.*", "", source), re.DOTALL)
    return [text for it in literals if (text := it["raw"] or it["plain"] or unescaped(it["escaped"] or ""))]


def fixture_trees() -> Iterator[dict[str, str]]:
    """The files of each case in verify's fixtures. One that starts from a whole plan gets that plan."""
    for fixture in sorted(PLAN_FIXTURES.glob("*/*.txt")):
        for case in re.split(r"(?m)^=== ", fixture.read_text()):
            files = re.findall(r"(?ms)^>>> ([^\n]+?)(?: from (\S+))?\n(.*?)(?=^>>> |\Z)", case)
            yield {path: (PLAN_FIXTURES / base).read_text() if base else text for path, base, text in files}


def plan_seeds() -> Iterator[str]:
    yield from map(packed, fixture_trees())
    yield from (packed({"plan.md": text}) for text in plan_mode_seeds())
    task = {"id": "a", "title": "Round", "files": ["src/*.js"], "serves": ["C1"], "after": [], "check": "npm test"}
    yield packed({"plan.json": json.dumps({"criteria": [{"id": "C1", "text": "It rounds"}], "steps": [task]})})
    yield packed(below(".kiro/specs/cart", plans.KIRO))
    yield packed(below("specs/001-cart", plans.SPECKIT))
    yield packed(below("openspec/changes/round", plans.OPENSPEC))
    for text in (plans.GOAL, plans.FREEFORM, *(path.read_text() for path in TESTS.glob("samples/goal/*.md"))):
        yield packed({"plan.md": text})


def plan_mode_seeds() -> Iterator[str]:
    yield from (path.read_text() for path in PLAN_FIXTURES.glob("plans/*/plan.md"))
    yield from (text for tree in fixture_trees() for path, text in tree.items() if path.endswith("plan.md"))
    for name in "checks", "commands", "scope":
        texts = strings((CORE / f"verify/tests/verify/{name}.rs").read_text())
        yield from (
            f"# Round\n## Steps\n1. Edit `src/app.js`\n## Verification\n{text}" for text in texts if "`" in text
        )


def task_commands() -> list[str]:
    cases = "\n".join(strings((CORE / "guard/tests/guard/tasks.rs").read_text()))
    return re.findall(r"(?m)^\s*(?:pass|stop|ask|opaque) (.*)", cases)


def task_seeds() -> Iterator[str]:
    source = (CORE / "guard/tests/guard/tasks.rs").read_text()
    files = {path: strings(source.partition(f"const {name}")[2])[0] for name, path in TASK_FILES.items()}
    workspaces = {"src/packages/api/package.json": '{"name": "@shop/api", "scripts": {"ship": "npm publish"}}'}
    for command in task_commands():
        own = {path: text for path, text in files.items() if path.lower().startswith(command[:4])}
        yield f"{command}\n{packed(own or {'package.json': files['package.json'], **workspaces})}"


def powershell_seeds() -> Iterator[str]:
    source = (CORE / "guard/tests/guard/platforms.rs").read_text()
    yield from (text for case in re.findall(r", powershell\((.*)\)\),", source) for text in strings(case))


def summary_seeds() -> Iterator[str]:
    texts = strings((CORE / "trial/src/tests/judging.rs").read_text())
    yield from (f"./ci\n{text}" for text in texts)
    yield from (f"{text}\n2 passed in 0.1s" for text in texts if "\n" not in text)


def harness_seeds() -> Iterator[str]:
    texts = strings((CORE / "trial/src/tests/harness.rs").read_text())
    for path, approved, final in zip(texts, texts[1:], texts[2:], strict=False):
        if re.fullmatch(r"[\w./-]+", path) and len(approved) > len("then"):
            for command in "npm test", "make test", "just test", "pytest", "cargo test", "mvn test":
                yield f"{command}\n{path}\n{approved}\0{final}"


def redaction_seeds() -> Iterator[str]:
    texts = strings((CORE / "base/tests/base/redact.rs").read_text())
    yield from (re.sub(r"§|\{\w*\}", "Zq01x7Lm9Rt4Vw2Kp8Nc5Hd3" * 2, text) for text in texts)
    yield "diff --git a/a.yml b/a.yml\n--- a/a.yml\n+++ b/a.yml\n@@ -1 +1 @@\n-a: 1\n+password: Zq01x7Lm9Rt4\n"


def record_seeds() -> Iterator[str]:
    yield from (json.dumps(json.loads(path.read_text())) for path in TESTS.glob("samples/record-*.json"))


def shell_seeds() -> Iterator[str]:
    yield from (command.replace("\\n", "\n") for command in task_commands())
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


SEEDS = {
    "plans": plan_seeds,
    "plan-mode": plan_mode_seeds,
    "shell": shell_seeds,
    "powershell": powershell_seeds,
    "tasks": task_seeds,
    "hooks": hook_seeds,
    "summaries": summary_seeds,
    "harness": harness_seeds,
    "redaction": redaction_seeds,
    "record": record_seeds,
    "imports": import_seeds,
    "log": log_seeds,
}

for target, seeds in SEEDS.items():
    corpus = Path(sys.argv[1]) / target
    corpus.mkdir(parents=True, exist_ok=True)
    for number, seed in enumerate(seeds()):
        (corpus / f"seed-{number}").write_text(seed)
