"""The contracts of a host and of a check runner, against the native host and the one in memory."""

import errno
import json
import os
import time
from pathlib import Path

import pytest

import planrail
from support import REPOSITORY, assert_has, eventually


def cases(name):
    found = json.loads((REPOSITORY / "tests" / "contract" / name).read_text())["cases"]
    return pytest.mark.parametrize("case", found.values(), ids=list(found))


class LinkingNativeHost(planrail.NativeHost):
    def link(self, path, target):
        os.symlink(target, path)


@pytest.fixture(params=["native", "memory"])
def host_and_root(request, tmp_path):
    return (LinkingNativeHost(), str(tmp_path)) if request.param == "native" else (planrail.MemoryHost(), "/project")


def perform(host, root, method, given):
    arguments = [value.replace("$", root) if isinstance(value, str) else value for value in given]
    if method == "write":
        arguments[1] = arguments[1].encode()
    answer = getattr(host, method)(*arguments)
    if method == "read":
        return answer.decode()
    return sorted(answer, key=lambda entry: entry["name"]) if method == "list" else answer


@cases("hosts.json")
def test_the_host_contract(host_and_root, case):
    for method, arguments, *expected in case:
        if not expected:
            perform(*host_and_root, method, arguments)
        elif "fails" in expected[0]:
            with pytest.raises(OSError) as raised:
                perform(*host_and_root, method, arguments)
            assert errno.errorcode[raised.value.errno] in expected[0]["fails"], (method, arguments)
        else:
            assert_has(perform(*host_and_root, method, arguments), expected[0]["gives"])


def test_sleeping_moves_the_clock_and_this_process_runs(host_and_root):
    host, _ = host_and_root
    before = host.now()
    host.sleep(20)
    assert host.now() > before
    assert host.is_running(host.process()["pid"])


def test_git_takes_input_and_is_not_redirected_by_a_git_hooks_variables(project, make_project, monkeypatch):
    monkeypatch.setenv("GIT_DIR", str(make_project("other").root / ".git"))
    host, root = planrail.NativeHost(), str(project.root)
    assert host.git(root, ["rev-parse", "--absolute-git-dir"], b"")["stdout"].decode() == f"{root}/.git\n"
    assert host.git(root, ["stripspace"], b"line \n" * 500_000)["stdout"] == b"line\n" * 500_000
    assert host.git(root, ["rev-parse", "--verify", "nothing"], b"unread" * 500_000)["exit_code"] == 128


def check(folder, **request):
    return {"cwd": str(folder), "timeout_ms": 30_000, "max_output_bytes": 1000, "subjects": [], **request}


def assert_group_is_gone(folder: Path):
    eventually(lambda: not planrail.NativeHost().is_running(int((folder / "pid").read_text())))


@cases("checks.json")
def test_the_runner_contract(tmp_path, case):
    streamed = []
    result = planrail.NativeHost().run_check(check(tmp_path, **case["request"]), streamed.append)
    assert_has(result, case["result"])
    if "output" in case["result"] and not result["omitted_bytes"]:
        assert "".join(streamed) == result["output"]
    if case.get("leaves_nothing"):
        assert_group_is_gone(tmp_path)


WAITS = "sleep 60 & echo $! > pid; echo ready; wait"


def test_cancelling_ends_the_group(tmp_path):
    streamed = []
    result = planrail.NativeHost().run_check(check(tmp_path, command=WAITS), streamed.append, lambda: bool(streamed))
    assert result["ending"] == "cancelled"
    assert_group_is_gone(tmp_path)


def test_a_listener_that_raises_ends_the_group_and_its_error_goes_on(tmp_path):
    with pytest.raises(ValueError, match="ready"):
        planrail.NativeHost().run_check(check(tmp_path, command=WAITS), int)
    assert_group_is_gone(tmp_path)


def test_a_slow_listener_loses_no_output(tmp_path):
    asked = check(tmp_path, command="for n in 1 2 3 4 5 6; do echo $n; sleep 0.02; done")
    assert planrail.NativeHost().run_check(asked, lambda _: time.sleep(0.3))["output"].split() == list("123456")
