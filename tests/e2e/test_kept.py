"""The person's files during a run: whose a change is, and the copies that keep it from being lost."""

import json
import re

import pytest

from runs import AS_AGENT, approved, build, planned, refusal, standing

SCRIPT = "make -f build.mk"


def hook(project, event, command=None, *, call="c1", **write):
    tool = {"tool_name": "Write", "tool_input": write} if write else {"tool_name": "Bash"}
    payload = {"session_id": "s", "tool_use_id": call, "cwd": str(project.root), "tool_input": {"command": command}}
    said = project.run("hook", event, "--agent", "claude", stdin={**payload, **tool}).stdout
    answer = json.loads(said or "{}").get("hookSpecificOutput", {})
    text = answer.get("permissionDecisionReason") or answer.get("additionalContext", "")
    return answer.get("permissionDecision", "pass"), text


def sh(project, script):
    project.execute("sh", "-ec", script, code=0)


def agent_runs(project, command, really=None):
    """What the agent is told before and after a call that the guard lets through."""
    decision, before = hook(project, "pre-tool", command)
    assert decision == "pass", before
    sh(project, really or command)
    return before, hook(project, "post-tool", command)[1]


def undo_commands(told):
    return re.findall(r"^- undo [^:]+: (.*)$", told, re.MULTILINE)


def get_back(project, notice):
    sh(project, notice.split("To get it back: ")[1].splitlines()[0])


def test_the_agent_is_told_to_undo_only_what_its_own_call_changed(each_project):
    project = each_project
    approved(project)
    project.write("NOTES.md", "An afternoon of notes\n")
    _, told = agent_runs(project, SCRIPT, really="echo x > stray.txt")
    assert undo_commands(told) == ["rm -- stray.txt"]
    assert "leave NOTES.md alone" in told
    assert hook(project, "pre-tool", "rm NOTES.md")[0] == "ask"
    agent_runs(project, "rm -- stray.txt")
    assert project.json("next")["action"] == "build"

    project.write("NOTES.md", "More notes\n")
    assert agent_runs(project, SCRIPT, really="true") == ("", "")


def test_a_file_that_both_changed_is_left_to_the_person(project):
    approved(project)
    project.write("NOTES.md", "Mine\n")
    assert undo_commands(agent_runs(project, SCRIPT, really="echo x >> NOTES.md")[1]) == []


def test_a_file_that_gitignore_no_longer_hides_is_not_the_agents(project):
    project.write_all({".gitignore": "diary.txt\n", "diary.txt": "Dear diary\n"})
    approved(project)
    project.ok("accept", ".gitignore")
    _, told = agent_runs(project, SCRIPT, really="echo > .gitignore")
    assert "leave diary.txt alone" in told
    assert undo_commands(told) == []


@pytest.mark.parametrize("call", [SCRIPT, "pytest -q"])
def test_undoing_a_scripts_rename_brings_back_an_untracked_file(project, call):
    planned(project)
    project.write("idea.txt", "The only copy\n")
    project.ok("approve")
    for command in undo_commands(agent_runs(project, call, really="mv idea.txt moved.txt")[1]):
        agent_runs(project, command)
    assert project.read("idea.txt") == "The only copy\n"
    assert project.json("show")["run"]["drift"] == []


@pytest.mark.parametrize("command", ["rm -rf src/sketches", "echo x > src/sketches/idea.txt", "rm -r data"])
def test_a_call_that_would_lose_a_file_is_told_where_the_copy_is(project, command):
    project.write(".gitignore", "data/\n")
    approved(project)
    files = {"src/sketches/idea.txt": "The only copy\n", "data/rows.csv": "1,2\n"}
    project.write_all(files)
    notice, _ = agent_runs(project, command)
    sh(project, "mkdir -p src/sketches data")
    get_back(project, notice)
    assert {path: project.read(path) for path in files} == files
    assert notice.split("To get it back: ")[1] in project.ok("show", "kept").stdout
    assert ".planrail" not in project.git("status", "--porcelain")


@pytest.mark.parametrize(
    ("path", "content"),
    [
        ("src/deploy.pem", "a key"),
        ("src/prod.env", "A=1"),
        ("src/notes.txt", "ghp_" + "a1B2c3" * 6),
        ("src/film.bin", "x" * (16 * 1024 * 1024 + 1)),
    ],
    ids=["key", "env", "token", "large"],
)
def test_what_cannot_be_copied_is_put_to_the_person(project, path, content):
    approved(project)
    project.write(path, content)
    agent_runs(project, SCRIPT, really="true")
    for command in (f"rm {path}", f"echo x > {path}", f"mv {path} /tmp/"):
        decision, question = hook(project, "pre-tool", command)
        assert (decision, "loses the only copy" in question) == ("ask", True)
    assert not (project.root / ".planrail/kept").exists()


def files_holding(folder, text):
    return [path for path in folder.rglob("*") if path.is_file() and text.encode() in path.read_bytes()]


@pytest.mark.parametrize(
    ("path", "really"),
    [
        (".env", "echo A=1 > .env"),
        (".env", "rm .env"),
        ("data/2025/rows.csv", "rm data/2025/rows.csv"),
        ("data/2025/rows.csv", ": > data/2025/rows.csv"),
        ("src/deploy.pem", "rm src/deploy.pem"),
    ],
)
def test_a_secret_or_ignored_file_that_a_script_destroys_can_be_got_back(project, path, really):
    planned(project)
    project.write_all({".gitignore": ".env\ndata/\n", path: "The only copy\n"})
    project.ok("approve")
    _, told = agent_runs(project, SCRIPT, really=really)
    assert files_holding(project.root, "The only copy") == []
    agent_runs(project, SCRIPT, really="true")
    project.ok("abort")
    (copy,) = files_holding(project.home, "The only copy")
    assert copy.parent.stat().st_mode & 0o777 == 0o700
    get_back(project, told)
    assert project.read(path) == "The only copy\n"


def test_files_outlive_a_script_that_cleans_the_run_away_too(project):
    files = {".env": "A=1\n", "idea.txt": "The only copy\n"}
    planned(project)
    project.write_all({".git/info/exclude": ".env\n", **files})
    project.ok("approve")
    agent_runs(project, SCRIPT, really="git clean -fdxq")
    for line in project.ok("show", "kept").stdout.splitlines():
        sh(project, line.split("  ")[1])
    assert {path: project.read(path) for path in files} == files


def test_a_script_that_harms_nothing_is_silent_and_leaves_no_copy_after_the_run(project):
    project.write_all({".gitignore": ".env\ndist/\n", ".env": "The secret\n", "dist/app.js": "Built\n"})
    approved(project)
    for really in "true", "touch .env; rm -r dist":
        assert agent_runs(project, SCRIPT, really=really) == ("", "")
    assert hook(project, "pre-tool", SCRIPT, call="never ends")[0] == "pass"
    assert len(files_holding(project.home, "The secret")) == 1
    project.ok("abort")
    assert files_holding(project.home, "The secret") == []


def test_a_database_that_every_script_adds_to_is_kept_once(project):
    project.write_all({".gitignore": "*.db\n", "shop.db": "row\n" * 300_000})
    approved(project)
    for _ in range(3):
        assert agent_runs(project, SCRIPT, really="echo row >> shop.db") == ("", "")
    assert project.ok("show", "kept").stdout.count("shop.db") == 1


def test_the_loss_of_a_file_too_large_to_copy_is_told(project):
    project.write_all({".gitignore": "*.bin\n", "film.bin": "x" * (16 * 1024 * 1024 + 1)})
    approved(project)
    assert "no copy of `film.bin`" in agent_runs(project, SCRIPT, really="rm film.bin")[1]


def test_discarding_work_from_before_the_run_asks_though_it_is_in_scope(project):
    planned(project)
    project.write("src/sketches/idea.txt", "The only copy\n")
    project.ok("approve")
    decision, question = hook(project, "pre-tool", "rm -rf src/sketches")
    assert (decision, "uncommitted work from before the run" in question) == ("ask", True)
    assert hook(project, "pre-tool", "echo more >> src/sketches/idea.txt")[0] == "pass"


def test_what_a_person_typed_into_a_regenerated_file_is_kept(project):
    reentry = project.json("scope", "init", "shop", "--about", "Totals")["reentry"]
    project.write(reentry, "Ask about the tax rate\n")
    project.ok("scope", "finding", "Totals are rounded twice")
    sh(project, project.ok("show", "kept").stdout.split("  ")[1])
    assert project.read(reentry) == "Ask about the tax rate\n"


def test_ordinary_work_is_silent_and_copies_nothing(project):
    project.write(".gitignore", "dist/\n")
    approved(project)
    project.write("dist/app.js", "built\n")
    commands = ["echo 1 > src/app.txt", "echo 2 > src/app.txt", "echo 1 > src/b.txt", "rm -r dist tests/check.sh"]
    assert [agent_runs(project, command) for command in commands] == [("", "")] * 4
    assert not (project.root / ".planrail/kept").exists()
    assert agent_runs(project, "git restore src/app.txt") == ("", "")


def test_an_unscoped_run_asks_before_a_file_outside_the_project_is_lost(project):
    approved(project, plan="# Rename\n\n- [ ] 1. Rename it\n")
    project.write(project.home / "letter.txt", "Dear\n")
    assert hook(project, "pre-tool", "rm ~/letter.txt")[0] == "ask"
    assert hook(project, "pre-tool", "echo x > ~/new.txt")[0] == "pass"


def test_two_writes_allowed_in_one_batch_both_stand(project):
    approved(project)
    writes = {name: {"file_path": str(project.root / name), "content": "x"} for name in ("one.md", "two.md")}
    for name, write in writes.items():
        assert hook(project, "pre-tool", call=name, **write)[0] == "ask"
        project.write(name, "x")
    assert [hook(project, "post-tool", call=name, **write)[1] for name, write in writes.items()] == ["", ""]
    assert project.json("show")["run"]["drift"] == []


@pytest.fixture
def at_last_gate(project):
    approved(project)
    project.write("NOTES.md", "Mine\n")
    build(project)
    return project


def test_the_persons_change_holds_up_done_until_they_accept_it_by_name(at_last_gate):
    project = at_last_gate
    assert standing(project) == ("review", "review")
    assert refusal(project, "approve")["code"] == "drift"
    assert refusal(project, "done")["code"] == "drift"
    command = project.json("next")["command"].split()
    assert command[-1] == "--accept=NOTES.md"
    project.ok(*command[1:])
    assert "NOTES.md" in project.ok("done").stdout


@pytest.mark.parametrize("options", [[], ["--accept=NOTES.md"]])
def test_one_dialog_covers_the_persons_change_and_the_last_gate(at_last_gate, options):
    project = at_last_gate
    decision, question = hook(project, "pre-tool", " ".join(["planrail", "approve", *options]))
    assert decision == "ask"
    assert "accept the changes outside the plan, and approve the finished work" in question
    assert "NOTES.md is not in the plan" in question
    project.ok("approve", *options, env=AS_AGENT)
    project.ok("done", env=AS_AGENT)


def test_the_dialogs_yes_does_not_cover_a_change_that_it_did_not_show(at_last_gate):
    project = at_last_gate
    hook(project, "pre-tool", "planrail approve")
    project.write("migrations/2.sql", "drop\n")
    assert project.run("approve", env=AS_AGENT).code == 1
    assert [drift["path"] for drift in project.json("show")["run"]["drift"]] == ["migrations/2.sql"]
