import asyncio
import inspect
import json
import os
import pickle
import signal
import typing
from concurrent.futures import ThreadPoolExecutor
from importlib.resources import files
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator

import planrail
from library_runs import TRACK, approved, plan_with

SCHEMA = json.loads((files("planrail") / "schema.json").read_text())


def test_the_schema_is_valid_and_every_type_resolves():
    Draft202012Validator.check_schema(SCHEMA)
    for name in planrail.types.__all__:
        if typing.is_typeddict(shape := getattr(planrail.types, name)):
            assert set(typing.get_type_hints(shape)) == shape.__required_keys__ | shape.__optional_keys__
    assert planrail.types.Verdict.__optional_keys__ == set()
    assert planrail.types.ToolCall.__required_keys__ == {"tool"}


@pytest.mark.parametrize(
    ("wrapper", "request_type", "handled"),
    [
        (planrail.verify, "VerifyRequest", set()),
        (planrail.Workspace.open, "WorkspaceOptions", set()),
        (planrail.Workspace.validate, "ValidateRequest", {"finished", "own_runner"}),
        (planrail.Workspace.validate_async, "ValidateRequest", {"finished", "own_runner"}),
        (planrail.AsyncWorkspace.validate, "ValidateRequest", {"finished", "own_runner"}),
        (planrail.AsyncWorkspace.audit, "AuditRequest", {"cwd", "finished", "own_runner"}),
        (planrail.Workspace.infer_track, "InferTrackRequest", {"reply", "attempt"}),
        (planrail.Workspace.infer_track_async, "InferTrackRequest", {"reply", "attempt"}),
    ],
)
def test_a_hand_written_wrapper_takes_every_key_of_its_request(wrapper, request_type, handled):
    assert set(SCHEMA["$defs"][request_type]["properties"]) - set(inspect.signature(wrapper).parameters) == handled


def test_verify_takes_a_path_several_or_files(tmp_path):
    for name in "ab":
        (tmp_path / f"{name}.md").write_text(plan_with("true"))
    assert len(planrail.verify(tmp_path / "a.md")["plans"]) == 1
    assert len(planrail.verify(tmp_path.glob("*.md"))["plans"]) == 2
    assert planrail.verify({"files": {"c.md": plan_with("true")}}) == planrail.verify(files={"c.md": plan_with("true")})


def test_a_refusal_is_typed_carries_its_findings_and_can_be_pickled():
    workspace = planrail.Workspace.open(host=planrail.MemoryHost())
    workspace.start(request="Greet", **TRACK)
    with pytest.raises(planrail.RefusedError) as raised:
        workspace.plan(text=plan_with("true").replace("| C1 | `", "| C9 | `"))
    copy = pickle.loads(pickle.dumps(raised.value))
    assert "C9" in [finding["subject"] for finding in copy.findings]
    assert str(copy) == raised.value.message


def nested(depth):
    value = []
    for _ in range(depth):
        value = [value]
    return value


@pytest.mark.parametrize(
    ("value", "code"),
    [
        (object(), "invalid-input"),
        (float("nan"), "invalid-input"),
        (nested(65), "limit-exceeded"),
        ("x" * 2**24, "limit-exceeded"),
    ],
    ids=["object", "nan", "deep", "large"],
)
def test_input_that_is_not_plain_data_gets_a_typed_error(value, code):
    with pytest.raises(planrail.InvalidError) as raised:
        planrail.Guard({}).judge({"tool": "Write", "input": value})
    assert raised.value.code == code


def test_one_guard_serves_many_threads(tmp_path):
    guard = planrail.Guard({"allowed_paths": ("src",)}, root=tmp_path)
    calls = [{"tool": "Write", "input": {"file_path": path, "content": "\ud83d"}} for path in ["src/a", "b"] * 200]
    with ThreadPoolExecutor(8) as threads:
        assert [verdict["verdict"] for verdict in threads.map(guard.judge, calls)] == ["allow", "block"] * 200


async def awaits(*_):
    return b""


@pytest.mark.parametrize(
    "read",
    [lambda *_: 1 / 0, awaits, lambda *_: "text", lambda *_: planrail.verify(files={})],
    ids=["raises", "awaits", "wrong type", "calls back in"],
)
def test_a_host_that_misbehaves_gets_a_typed_error_and_the_next_call_works(read):
    host = planrail.MemoryHost({"plan.md": plan_with("true")})
    host.read = read
    with pytest.raises(planrail.InvalidError) as raised:
        planrail.verify("plan.md", host=host)
    assert raised.value.code == "host-error"
    assert (raised.value.__cause__ is None) == (read is awaits)
    del host.read
    assert planrail.verify("plan.md", host=host)["ok"]


def test_ctrl_c_inside_a_host_stays_ctrl_c():
    host = planrail.MemoryHost()
    host.stat = lambda _: signal.default_int_handler(signal.SIGINT, None)
    with pytest.raises(KeyboardInterrupt):
        planrail.verify("plan.md", host=host)


@pytest.mark.parametrize(("command", "can_list"), [("run-tests", True), ("login $SHOP_TOKEN", False)])
def test_a_secret_of_the_environment_leaves_the_output_of_ones_own_runner(command, can_list):
    inner = planrail.MemoryHost()
    inner.set_env("SHOP_TOKEN", "swordfish")

    class Forwarding:
        def __getattr__(self, method):
            if method == "env_names" and not can_list:
                raise AttributeError(method)
            return getattr(inner, method)

    result = {"ending": "exited", "exit_code": 0, "output": "as swordfish"}
    report = approved(command, host=Forwarding()).validate(run=True, runner=lambda *_: result)
    assert report["proofs"][0]["output"] == "as [REDACTED]"


def test_a_host_of_ones_own_takes_a_run_to_its_end_and_its_checks_never_run_here():
    inner = planrail.MemoryHost()

    class Forwarding:
        def __getattr__(self, method):
            return getattr(inner, method)

    workspace = approved("run-tests", host=Forwarding())
    with pytest.raises(planrail.InvalidError, match="cannot run checks"):
        workspace.validate(run=True)
    inner.run_check = lambda *_: {"ending": "exited", "exit_code": 0}
    assert workspace.validate(run=True)["ok"]
    workspace.approve()
    assert workspace.done()["run"]["stage"] == "done"


def test_ctrl_c_ends_a_blocking_validation(project):
    workspace = approved("echo $$; exec sleep 60", root=project.root)
    pids = []
    with pytest.raises(KeyboardInterrupt):
        workspace.validate(run=True, on_output=lambda pid: (pids.append(int(pid)), os.kill(os.getpid(), signal.SIGINT)))
    assert not planrail.NativeHost().is_running(pids[0])


def test_cancelling_an_async_validation_ends_the_check_and_proves_nothing(project):
    workspace = approved("echo $$; exec sleep 60", root=project.root)

    async def cancel_once_started():
        output = asyncio.Queue()
        task = asyncio.create_task(workspace.validate_async(run=True, on_output=output.put))
        pid = int(await output.get())
        task.cancel()
        with pytest.raises(asyncio.CancelledError):
            await task
        return pid

    assert not planrail.NativeHost().is_running(asyncio.run(cancel_once_started()))
    assert not workspace.validate()["ok"]


def test_infer_track_asks_again_after_a_bad_reply_but_not_for_ever():
    workspace = planrail.Workspace.open(host=planrail.MemoryHost())
    replies = [{**TRACK, "quotes": ["Greet"]}, "no idea"]

    async def model(_):
        return replies.pop()

    assert asyncio.run(workspace.infer_track_async(model, request="Greet"))["done"] == TRACK["done"]
    prompts = []
    with pytest.raises(planrail.PlanrailError):
        workspace.infer_track(prompts.append, request="Greet", max_attempts=2)
    assert len(prompts) == 2


def test_a_comparison_may_be_passed_whole():
    candidates = [{"id": "patch", "ratings": {"risk": "good"}}, {"id": "rewrite", "ratings": {"risk": "excellent"}}]
    comparison = {"candidates": candidates, "priorities": [{"id": "risk"}]}
    assert planrail.lexicographic(comparison) == planrail.lexicographic(**comparison)
    assert planrail.lexicographic(comparison)["winners"] == ["rewrite"]


def test_a_path_object_serves_as_a_path(project, monkeypatch):
    monkeypatch.chdir(project.root)
    plan = Path("plan.md")
    assert planrail.verify(files={plan: plan_with("true")})["plans"][0]["verdict"] == "sound"
    plan.write_text(plan_with("true"))
    workspace = planrail.Workspace.open(Path())
    workspace.start(request="Greet", **TRACK)
    assert "Allowed: src/**, notes" in workspace.plan(path=plan.absolute(), allow=[Path("notes")])["message"]
    assert "PathLike" in inspect.signature(workspace.plan).parameters["path"].annotation


def test_an_errors_code_is_one_of_the_typed_set():
    with pytest.raises(planrail.InvalidError) as caught:
        planrail.verify("no/such/plan.md")
    assert caught.value.code in typing.get_args(planrail.types.ErrorCode)


def test_a_guard_reads_a_declared_tool():
    guard = planrail.Guard({"blocked_paths": ["migrations/**"]}, root=".")
    call = {"tool": "save", "input": {"to": "migrations/1.sql"}}
    assert guard.judge(call)["opaque"]
    assert guard.judge({**call, "declared": {"writes": ["to"]}})["verdict"] == "block"
