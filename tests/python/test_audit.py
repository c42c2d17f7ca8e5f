import asyncio

import pytest

import planrail
from branches import clone, commit, finished
from support import assert_has


@pytest.fixture
def checkout(project):
    finished(project)
    return clone(project)


def test_an_audit_runs_the_records_checks_and_tries_them_in_a_copy(checkout):
    seen = []
    report = planrail.audit(checkout.root, base="main", run=True, strict=True, on_check=seen.append)
    check = {"status": "proven", "comparison": {"with_approved_code": "fails"}}
    assert_has(report, {"ok": True, "findings": [], "work": {"checks": [check]}})
    assert [check["cwd"] == str(checkout.root) for check in seen] == [True, False]

    commit(checkout, {"migrations/1.sql": "drop\n"})
    assert_has(planrail.audit(checkout.root, base="main"), {"ok": False, "findings": [{"code": "blocked-path"}]})


def test_a_callers_runner_decides_an_audits_checks(checkout):
    report = planrail.audit(
        checkout.root, base="main", run=True, runner=lambda *_: {"ending": "exited", "exit_code": 1}
    )
    assert_has(report, {"ok": False, "findings": [{"code": "check-failed"}]})


def test_an_async_workspace_audits_its_own_repository(checkout):
    async def audit():
        return await (await planrail.AsyncWorkspace.open(checkout.root)).audit(base="main", run=True)

    assert_has(asyncio.run(audit()), {"ok": True, "work": {"checks": [{"status": "proven"}]}})


def test_an_unknown_base_raises(checkout):
    with pytest.raises(planrail.InvalidError) as raised:
        planrail.audit(checkout.root, base="nowhere")
    assert raised.value.code == "unknown-base"
