import asyncio
import inspect
import json
import subprocess
import threading

import pytest

import planrail
from library_runs import TRACK, approved, plan_with

PASSED = {"ending": "exited", "exit_code": 0}


async def short_path(workspace):
    await workspace.start(request="Greet", **TRACK)
    await workspace.plan(text=plan_with("test -d .git"))
    await workspace.approve()
    with pytest.raises(planrail.RefusedError):
        await workspace.done()
    assert (await workspace.validate(run=True))["ok"]
    await workspace.approve()
    assert (await workspace.done())["run"]["stage"] == "done"


def test_every_method_has_an_awaitable_form():
    names = [name for name in dir(planrail.Workspace) if not name.startswith("_") and not name.endswith("_async")]
    plain = [name for name in names if not inspect.iscoroutinefunction(getattr(planrail.AsyncWorkspace, name))]
    assert plain == ["wrap_tool"]


def test_an_async_workspace_takes_the_short_path_off_the_loops_thread(project):
    threads = set()

    class Watched(planrail.NativeHost):
        def stat(self, path):
            threads.add(threading.current_thread())
            return super().stat(path)

    async def main():
        project.write("plan.md", plan_with("true"))
        workspace = await planrail.AsyncWorkspace.open(project.root, host=Watched())
        assert len((await workspace.verify("plan.md"))["plans"]) == 1
        await short_path(workspace)

    asyncio.run(main())
    assert threads and threading.current_thread() not in threads


def test_an_async_runner_is_awaited_on_the_loop_and_its_output_keeps_its_order(project):
    seen = []

    async def runner(check, on_output, is_cancelled):
        seen.append(threading.current_thread())
        on_output("slow\n")
        on_output("quick")
        return PASSED

    async def on_output(text):
        await asyncio.sleep(0.01 if text == "slow\n" else 0)
        seen.append(text)

    workspace = approved("run-tests", root=project.root)
    assert asyncio.run(workspace.validate_async(run=True, runner=runner, on_output=on_output))["ok"]
    assert seen == [threading.current_thread(), "slow\n", "quick"]


@pytest.mark.parametrize("is_awaited", [False, True])
def test_output_is_passed_on_without_its_secrets(project, monkeypatch, is_awaited):
    monkeypatch.setenv("SHOP_TOKEN", "swordfish")
    workspace, seen = approved("printf 'as sword'; sleep 0.1; printf 'fish\\nthe end'", root=project.root), []
    if is_awaited:
        asyncio.run(workspace.validate_async(run=True, on_output=seen.append))
    else:
        workspace.validate(run=True, on_output=seen.append)
    assert seen == ["as [REDACTED]\n", "the end"]


def test_cancelling_cancels_an_async_runner_and_proves_nothing(project):
    workspace = approved("run-tests", root=project.root)

    async def main():
        async def runner(*_):
            task.cancel()
            await asyncio.Event().wait()

        task = asyncio.create_task(workspace.validate_async(run=True, runner=runner))
        with pytest.raises(asyncio.CancelledError):
            await task

    asyncio.run(main())
    assert not workspace.validate()["ok"]


def test_a_remote_workspace_takes_one_round_trip_for_each_verb(each_project):
    project, trips = each_project, []

    async def execute(argv, stdin):
        trips.append(json.loads(stdin)["operation"])
        options = {"cwd": project.root, "env": project.env, "capture_output": True, "check": True}
        return await asyncio.to_thread(subprocess.run, argv, input=stdin.encode(), **options)

    async def main():
        await short_path(await planrail.AsyncWorkspace.open(exec=execute, command=[project.command]))

    asyncio.run(main())
    assert trips == ["open", "start", "plan", "approve", "done", "validate", "approve", "done"]


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (subprocess.CompletedProcess([], 127, "", "planrail: not found"), "planrail: not found"),
        (subprocess.CompletedProcess([], 0, b'{"answer":{"ro'), "gave no answer"),
        (None, "`exec` failed"),
    ],
)
def test_a_remote_workspace_says_why_there_was_no_answer(result, cause):
    async def execute(argv, stdin):
        return result

    with pytest.raises(planrail.InvalidError, match=cause) as raised:
        asyncio.run(planrail.AsyncWorkspace.open(exec=execute))
    assert raised.value.code == "host-error"
