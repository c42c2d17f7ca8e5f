import asyncio
import dataclasses
import inspect
import typing

import pytest

import planrail
from library_runs import approved


@pytest.fixture(params=["Workspace", "AsyncWorkspace"])
def wrap(request, project):
    """`wrap_tool` of each class, giving a plain function."""
    workspace = approved("true", root=project.root)
    if request.param == "Workspace":
        return workspace.wrap_tool
    awaited = asyncio.run(planrail.AsyncWorkspace.open(project.root))

    def wrap_tool(*args, **options):
        tool = awaited.wrap_tool(*args, **options)
        return lambda *args, **kwargs: asyncio.run(tool(*args, **kwargs))

    return wrap_tool


def test_a_call_is_run_refused_or_put_to_the_person(wrap, project):
    def write(context, file_path="vendor/default.js"):
        project.write(file_path, "new")
        return {"wrote": str(file_path)}

    answers = ["no", True]
    tool = wrap(write, "Write", ask=lambda question, verdict: answers.pop(0))
    assert tool(object(), "src/a.js") == '{"wrote": "src/a.js"}'
    assert "vendor/default.js" in tool(object())
    assert "was not run" in tool(object(), file_path=project.root / "vendor/a.js")
    assert "was not run" in wrap(write, "Write")(None, "a.md")
    assert "the person said no" in tool(None, "a.md")
    assert not (project.root / "a.md").exists() and not (project.root / "vendor").exists()
    assert tool(None, "a.md") == tool(None, "a.md") == '{"wrote": "a.md"}'


def test_keywords_and_dataclasses_are_read_as_input(wrap):
    edit = dataclasses.make_dataclass("Edit", ["path"])
    tool = wrap(lambda **_: "ran", {"tool": "edit_all", "declared": {"writes": ["edits.path"]}})
    assert tool(edits=[edit("src/a.js")]) == "ran"
    assert "was not run" in tool(edits=[edit("src/a.js"), edit("vendor/a.js")])


def test_the_model_hears_of_drift_even_from_a_tool_that_fails(wrap, project):
    def script(command, writes=None):
        if writes:
            project.write(writes, "new")
        raise OSError("boom")

    tool = wrap(script, "Bash")
    with pytest.raises(OSError, match="boom"):
        tool("./build")
    text = tool("./build", "stray.txt")
    assert "boom" in text and "stray.txt" in text


def test_a_framework_sees_the_functions_own_name_text_and_parameters():
    def save(path: str, times: int = 1) -> int:
        """Saves."""

    tool = planrail.Workspace.open(host=planrail.MemoryHost()).wrap_tool(save)
    assert (tool.__name__, tool.__doc__) == ("save", "Saves.")
    assert str(inspect.signature(tool)) == "(path: str, times: int = 1) -> str"
    assert typing.get_type_hints(tool) == {"path": str, "times": int, "return": str}


def test_what_must_be_awaited_is_refused_where_it_cannot_be(project):
    async def later(*_, **__):
        return True

    workspace = approved("true", root=project.root)
    for call in (
        lambda: workspace.wrap_tool(later)(),
        lambda: workspace.wrap_tool(lambda file_path: "", "Write", ask=later)("a.md"),
        lambda: workspace.validate(run=True, runner=later),
    ):
        with pytest.raises(planrail.InvalidError, match="is async"):
            call()
