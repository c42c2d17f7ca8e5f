"""A Pydantic AI agent, with its tools held to a plan: `python pydantic_ai_agent.py`.

The model is a script and the project is a scratch folder; put your own in their place.
"""

import asyncio
import subprocess
import tempfile
from pathlib import Path

from pydantic_ai import Agent, RunContext
from pydantic_ai.messages import ModelMessage, ModelResponse, TextPart, ToolCallPart, ToolReturnPart
from pydantic_ai.models.function import AgentInfo, FunctionModel

from planrail import AsyncWorkspace
from planrail.types import Verdict

PLAN = """\
# Goal: Greet the world
## Non-goals
- `vendor/` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | It greets | `grep -q hello greeting.txt` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Write the greeting | greeting.txt | C1 | `test -s greeting.txt` |
"""

CALLS = [
    ToolCallPart("save", {"path": "vendor/greeting.txt", "text": "hello"}),
    ToolCallPart("save", {"path": "greeting.txt", "text": "hello"}),
    ToolCallPart("save", {"path": "NOTES.md", "text": "It greets."}),
    ToolCallPart("shell", {"command": "touch TODO.md"}),
]


def scripted_model(messages: list[ModelMessage], _: AgentInfo) -> ModelResponse:
    for part in messages[-1].parts:
        if isinstance(part, ToolReturnPart):
            print(f"told: {part.content}")
    return ModelResponse(parts=[CALLS.pop(0) if CALLS else TextPart("Done")])


def save(context: RunContext[Path], path: str, text: str) -> str:
    """Write a file."""
    (context.deps / path).write_text(text)
    return f"Saved {path}"


def shell(context: RunContext[Path], command: str) -> str:
    """Run a command."""
    return subprocess.run(command, shell=True, cwd=context.deps, capture_output=True, text=True).stdout


async def ask(question: str, _: Verdict) -> bool:
    """Put the question to your user here."""
    print(f"asked: {question}")
    return "NOTES.md" in question


async def main(root: Path) -> None:
    workspace = await AsyncWorkspace.open(root)
    await workspace.start(request="Greet the world", deliverable="A file", done="It greets", wrong="It is empty")
    await workspace.plan(text=PLAN)
    await workspace.approve()

    tools = [
        workspace.wrap_tool(save, {"declared": {"writes": ["path"]}}, ask=ask),
        workspace.wrap_tool(shell, "Bash", ask=ask),
    ]
    agent = Agent(FunctionModel(scripted_model), deps_type=Path, tools=tools)
    await agent.run((await workspace.brief(role="builder"))["text"], deps=root)

    await workspace.validate(run=True)
    await workspace.approve()
    print((await workspace.done())["message"])


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        asyncio.run(main(Path(folder)))
