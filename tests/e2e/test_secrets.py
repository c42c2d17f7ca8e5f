"""Secrets stay out of all that planrail stores or shows, and taking them out changes nothing that runs."""

from __future__ import annotations

import os
import subprocess

import pytest

from agents.chat import Chat, shell
from deep import CLEAR
from runs import PLAN, TRACK, approved, refusal, started
from support import Project

# Made up here, so that this file holds nothing for a scanner to report.
NOISE = "q7w2e9r4" * 4
TOKEN = f"ghp_{NOISE}"
TEXT = f"Sign in with {TOKEN} first"
VIEWS = [["html"], ["html", "--project"], ["status"], ["next"], ["resume"], ["show"], ["show", "log"], ["rules"]]
VIEWS += [["backlog"], ["memory"], ["brief", "planner"], ["brief", "builder"], ["brief", "reviewer"]]


def with_check(check: str) -> str:
    return PLAN.replace("| `sh tests/check.sh` |", f"| {check} |")


def assert_nowhere(project: Project) -> None:
    stored = {name: content for name, content in project.snapshot().items() if name.startswith(".planrail/")}
    assert [name for name, content in stored.items() if NOISE in name or NOISE.encode() in (content or b"")] == []
    for view in VIEWS:
        for form in (view, ["--json", *view]):
            assert_not_said(project, *form, code=None)


def assert_not_said(project: Project, *call: str, code: int | None = 0, **options: object) -> None:
    result = project.run(*call, code=code, **options)
    assert NOISE not in result.stdout + result.stderr, call


def each(*flags: str) -> list[str]:
    return [word for flag in flags for word in (f"--{flag}", TEXT)]


def test_no_text_of_a_run_keeps_a_secret(project: Project) -> None:
    plan = PLAN.replace("Rename old", TEXT).replace("stays as", TEXT).replace("The tests pass", TEXT)
    project.write_all({"plan.md": plan.replace("Rename it", TEXT), "tests/check.sh": f"echo {TOKEN}\n"})
    project.commit()
    finding = {"severity": "low", "problem": TEXT, "location": TEXT, "fix": TEXT}
    assert_not_said(project, "shape", "-", stdin={**CLEAR, "gaps": [TEXT]})
    for call in (
        ["verify", "plan.md"],
        ["verify", "plan.md", "--json"],
        ["html", "plan.md"],
        ["start", TEXT, *each("deliverable", "done", "wrong", "label", "quote", "unrelated")],
        ["track", *each("deliverable", "done", "wrong", "label")],
        ["intent", TEXT, *each("reason", "evidence")],
        ["discovery", TEXT, *each("reason", "evidence")],
        ["model", TEXT, *each("reason", "evidence")],
        ["plan", "plan.md", *each("reason")],
        ["reject", TEXT, "--revise"],
        ["plan", "plan.md"],
        ["criteria", "add", TEXT],
        ["task", "add", TEXT, "--serves", "C2", "--files", "docs/**"],
        ["guardrails", "set", *each("constraint")],
        ["approve"],
        ["delegate", "S1", *each("worker", "no-probe")],
        ["ask", TEXT, "--task", "S1"],
        ["block", TEXT, *each("unblock")],
        ["task", "block", "S2", TEXT],
        ["criteria", "block", "C2", TEXT],
        ["unblock", *each("note")],
        ["progress", TEXT],
        ["notes", TEXT],
        ["save", "plan.md", *each("name")],
        ["backlog", "add", TEXT],
        ["task", "skip", "S2", *each("reason")],
        ["evidence", TEXT, "--for", "C2", *each("command")],
        ["validate", "--run"],
        ["invalidate", "S1", TEXT, *each("no-probe")],
        ["validate", "--run"],
        ["criteria", "satisfy", "C2", TEXT],
    ):
        assert_not_said(project, *call)
    project.write("src/app.txt", TEXT)
    assert_nowhere(project)
    project.ok("validate", "--run")
    review = {"findings": [finding], "summary": TEXT, "reviewer": TEXT, "lessons": [TEXT]}
    assert_not_said(project, "review", "--file", "-", stdin=review)
    assert_not_said(project, "feedback", TEXT)
    assert_not_said(project, "abort", TEXT)
    assert_nowhere(project)


def test_no_text_of_the_project_keeps_a_secret(project: Project) -> None:
    project.commit()
    for call in (
        ["memory", "add", TEXT],
        ["rules", "add", TEXT, *each("context")],
        ["rules", "propose", f"Never {TEXT}", *each("context")],
        ["scope", "init", "shop", *each("about")],
        ["scope", "finding", TEXT, *each("summary", "details", "path", "recommend")],
        ["scope", "roadmap", TEXT, *each("focus", "target", "phase")],
        ["sprint", "start", *each("deliverable", "done", "wrong")],
        ["approve"],
        ["sprint", "task", TEXT, "--files", "src/**", "--check", "true", *each("phase", "verify", "reason")],
    ):
        assert_not_said(project, *call)
    [sprint] = project.root.glob(".planrail/scopes/shop/phases/*.md")
    for call in (
        ["plan", str(sprint)],
        ["approve"],
        ["rules", "deviate", "RULE-001", *each("reason")],
        ["rules", "evolve", "RULE-001", f"Always {TEXT}"],
        ["debt", "add", TEXT, *each("origin")],
        ["debt", "set", "1", "deferred", "--target", "2", *each("reason")],
        ["evidence", "--all", "--step", "T1.1", TEXT],
        ["validate", "--run"],
        ["approve"],
        ["sprint", "retro", *each("well", "badly", "surprise", "debt", "recommend")],
        ["sprint", "handoff", *each("hypothesis", "decision", "correction")],
        ["backlog", "add", TEXT],
    ):
        assert_not_said(project, *call)
    for call in (
        ["sprint", "task", "More", "--check", f"login {TOKEN}"],
        ["rules", "add", "Never sign in", "--command", f"login {TOKEN}"],
        ["scope", "init", TOKEN],
    ):
        assert refusal(project, *call)["code"] == "holds-secret"
    assert_nowhere(project)


def test_what_must_stay_word_for_word_is_refused_if_it_holds_a_token(project: Project) -> None:
    approved(project)
    command = f"login {TOKEN}"
    for call, stdin in (
        (["criteria", "add", "It signs in", "--check", command], ""),
        (["criteria", "add", "It signs in", "--id", TOKEN], ""),
        (["task", "add", "Sign in", "--probe", command], ""),
        (["task", "add", "Sign in", "--files", TOKEN], ""),
        (["invalidate", "S1", "It fails", "--probe", command], ""),
        (["guardrails", "set", "--require", command], ""),
        (["amend", "-"], with_check(f"`{command}`")),
        (["amend", "-"], with_check(f"`env` prints {TOKEN}")),
    ):
        error = refusal(project, *call, stdin=stdin)
        assert (error["code"], "environment" in error["help"], NOISE in str(error)) == ("holds-secret", True, False)
    for call in (["task", "start", TOKEN], ["switch", TOKEN], ["plan", TOKEN], ["show", TOKEN], [TOKEN]):
        assert_not_said(project, *call, code=None)


def test_a_check_runs_and_is_matched_word_for_word(project: Project) -> None:
    approved(project, plan=with_check("`cat src/app.txt` prints password=sample12"))
    project.write("src/app.txt", "new password=sample12\n")
    search = "! grep -rq 'password=sample12' src"
    project.ok("criteria", "add", "The fixed password is gone", "--check", search)
    project.run("approve")
    proofs = {proof["command"]: proof for proof in project.json("validate", "--run", code=1)["proofs"]}
    assert proofs[search]["outcome"] == "unmet"
    assert (proofs["cat src/app.txt"]["outcome"], proofs["cat src/app.txt"]["output"]) == (
        "met",
        "new password=[REDACTED]",
    )


def test_plan_mode_keeps_its_checks_and_sends_back_one_with_a_token(project: Project) -> None:
    project.write("src/app.js", "")
    project.commit()
    plan = f"# {TEXT}\n\n1. Edit `src/app.js`. Use DB_PASSWORD={NOISE}\n\n## Verification\n\n- `{{}} npm test`\n"

    def present(setting: str) -> tuple[str, str]:
        call = {"tool_name": "ExitPlanMode", "tool_input": {"plan": plan.format(setting)}, "permission_mode": "plan"}
        answer = Chat(project).send("pre-tool", call)
        assert NOISE not in answer.text + answer.shown
        return answer.kind, answer.text

    kind, text = present(f"API_TOKEN={TOKEN}")
    assert (kind, "from the environment" in text) == ("block", True)
    kind, text = present("TEST_PASSWORD=sample12")
    assert (kind, "TEST_PASSWORD=sample12 npm test" in text) == ("ask", True)
    assert_nowhere(project)


def test_a_call_that_waits_for_a_person_is_kept_without_its_secret(project: Project) -> None:
    approved(project)
    chat = Chat(project)
    assert chat.before(shell(f"planrail abort '{TEXT}'")).kind == "ask"
    assert_nowhere(project)
    chat.planrail("abort", TEXT)


def test_a_secret_from_the_environment_leaves_a_checks_output(project: Project) -> None:
    project.write("tests/login.sh", 'echo "signing in with x${SHOP_API_TOKEN}y $USE_TOKEN"\n')
    approved(project, plan=with_check("`sh tests/login.sh`"))
    report = project.json("validate", "--run", code=1, env={"SHOP_API_TOKEN": NOISE, "USE_TOKEN": "true"})
    assert "signing in with x[REDACTED]y true" in [proof["output"] for proof in report["proofs"]]
    assert_nowhere(project)


def test_output_that_a_person_watches_has_no_secret(project: Project) -> None:
    pty = pytest.importorskip("pty")
    project.write("tests/login.sh", f"printf 'as {NOISE[:5]}'; sleep 0.1; printf '{NOISE[5:]}\\nlast words'\n")
    approved(project, plan=with_check("`sh tests/login.sh`"))
    screen, terminal = pty.openpty()
    call, env = [project.command, "validate", "--run"], {**project.env, "SHOP_API_TOKEN": NOISE}
    subprocess.run(call, cwd=project.root, env=env, stdout=subprocess.DEVNULL, stderr=terminal, check=False)
    os.write(terminal, b"the end")
    shown = b""
    while not shown.endswith(b"the end"):
        shown += os.read(screen, 4096)
    os.close(screen)
    os.close(terminal)
    assert b"as [REDACTED]\r\nlast words" in shown


@pytest.mark.parametrize("is_review_only", [False, True])
def test_a_reviewer_sees_code_and_no_secret_file(project: Project, is_review_only: bool) -> None:
    files = ["src/.env.local", "src/my app/prod.env", "src/.pgpass", "src/tls.key"]
    project.write_all(dict.fromkeys(files, "before-swordfish\n"))
    if is_review_only:
        started(project, "--mode", "review-only")
    else:
        approved(project)
    project.write_all({**dict.fromkeys(files[1:], "after-swordfish\n"), "src/app.txt": "send(token=next_one)\n"})
    (project.root / files[0]).unlink()
    brief = project.ok("brief", "reviewer").stdout
    assert ("swordfish" in brief, "+send(token=next_one)" in brief) == (False, True)
    assert all(file in brief for file in files)


def test_a_check_in_config_that_holds_a_token_is_refused(project: Project) -> None:
    project.write(".planrail/config.yml", f"checks: [login {TOKEN}]\n")
    assert refusal(project, "start", "Rename old", *TRACK)["code"] == "holds-secret"
