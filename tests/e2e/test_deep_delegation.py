"""The task graph: waves, ownership, briefs, repair cycles and amendments."""

import pytest

from deep import finish, graph, refused, start, task
from runs import AS_AGENT, approved, refusal


def tasks(project):
    return {node["id"]: node for node in project.json("graph")["tasks"]}


def write_as(project, name, path, cwd=None):
    cwd = cwd or project.root
    call = {"tool": "Write", "input": {"file_path": str(cwd / path), "content": ""}, "cwd": str(cwd)}
    arguments = ["judge", "--checkpoint", "pre-tool", "--json"]
    return project.run(*arguments, stdin=call, cwd=cwd, env={"PLANRAIL_TASK": name}).json


@pytest.mark.parametrize(
    ("first", "second", "together"),
    [
        ("src/*.py", "src/*.md", True),
        ("**/*.md", "src/cart.py", True),
        ("src/a*", "src/b*", True),
        ("src/a*", "src/*b", False),
        ("src", "src/cart.py", False),
        ("docs/v1.2", "**/*.md", False),
        ("lib/chart.js", "lib/chart.js/*.css", False),
        ("README.md", "readme.md", False),
    ],
)
def test_only_tasks_with_no_path_in_common_run_together(project, first, second, together):
    graph(project, task("a", files=[first]), task("b", files=[second]))
    assert project.json("graph")["waves"] == ([["a", "b"]] if together else [["a"], ["b"]])
    project.ok("delegate", "a")
    assert project.run("delegate", "b").code == (0 if together else 1)
    assert project.run("task", "start", "b").code == (0 if together else 1)


def test_a_cycle_says_what_to_change(project):
    start(project)
    error = project.json("plan", "-", stdin={"tasks": [task("a", after="b"), task("b", after="a")]}, code=1)["error"]
    [finding] = error["findings"]
    assert finding["code"] == "dependency-cycle"
    assert finding["help"]


def test_the_brief_inlines_guidance_or_names_every_path_tried(project):
    graph(project, task("a", skills=["money"], references=["docs/pay.md"], vendor=True), task("b", vendor=True))
    assert refused(project, "delegate", "b") == "needs-reference"
    error = refusal(project, "delegate", "a")
    for place in (project.root / ".claude/skills", project.root.parent / "home/.agents/skills"):
        assert f"{place}/money/SKILL.md" in error["message"]
    project.write(project.root.parent / "home/.claude/skills/money/SKILL.md", "Round half to even.")
    assert str(project.root / "docs/pay.md") in refusal(project, "delegate", "a")["message"]

    project.write("docs/pay.md", "Call pay(amount, currency).")
    brief = project.ok("delegate", "a").stdout
    for part in ("Track: ", "work/a", "test -f work/a/out", "> Round half to even.", "> Call pay(", "from memory"):
        assert part in brief
    assert "a: docs/pay.md" in project.json("brief", "reviewer")["text"]
    assert refused(project, "delegate", "a") == "task-claimed"
    project.ok("delegate", "a", "--release")
    assert project.json("delegate", "a")["repair_cycles"] == 0


def test_code_is_not_delegated_without_a_probe_or_a_reason(project):
    approved(project)
    assert refused(project, "delegate") == "needs-probe"
    project.ok("delegate", "S1", "--no-probe", "Only a reader can tell")
    assert project.json("diagnose")["exceptions"] == [
        {"code": "no-probe", "subject": "S1", "detail": "Only a reader can tell"}
    ]


def test_a_worker_keeps_to_its_files_and_can_pause_with_a_question(project):
    graph(project, task("a"), task("b"))
    assert "not delegated" in write_as(project, "a", "work/a/out")["reason"]
    project.ok("delegate", "a")
    assert [write_as(project, "a", f"work/{name}/out")["verdict"] for name in "ab"] == ["allow", "block"]

    project.ok("ask", "Which currency?", "--task", "a")
    assert "Which currency?" in write_as(project, "a", "work/a/out")["reason"]
    assert [stall["subject"] for stall in project.json("diagnose")["stalls"]] == ["a"]
    assert project.json("delegate")["task"] == "b"
    assert refused(project, "delegate") == "nothing-ready"
    project.ok("unblock", "1", "--note", "Euros")
    assert write_as(project, "a", "work/a/out")["verdict"] == "allow"
    assert tasks(project)["a"]["history"]["notes"] == ["Which currency? Answer: Euros"]


def test_a_worker_in_another_worktree_is_guarded_by_the_run(project):
    graph(project, task("a"), task("b"))
    project.ok("delegate", "a")
    other = project.root.parent / "other"
    project.git("worktree", "add", "--quiet", "-b", "worker", other)
    assert [write_as(project, "a", f"work/{name}/out", other)["verdict"] for name in "ab"] == ["allow", "block"]
    assert refused(project, "done", "--task", "a", cwd=other) == "other-worktree"
    project.ok("ask", "Which currency?", "--task", "a", cwd=other)
    assert project.json("status")["run"]["awaiting"] == "stop"


@pytest.mark.parametrize(("written", "finishes"), [("b", True), ("a", False)])
def test_other_workers_writing_spoils_no_check_but_ones_own_does(project, written, finishes):
    noisy = {"command": f"echo x >> work/{written}/log; test -f work/a/log", "role": "guard"}
    graph(project, task("a", checks=[noisy], noProbe="It is a guard"), task("b"))
    project.ok("delegate", "a")
    project.ok("delegate", "b")
    project.write_all({"work/a/log": "", "work/b/log": ""})
    report = project.run("validate", "--run", "--step", "a", "--json").json
    assert (report["ok"], tasks(project)["a"]["status"] == "done") == (finishes, finishes)


def test_a_defect_needs_a_new_probe_and_reopens_what_rested_on_it(project):
    graph(project, task("a"), task("b", after="a"), task("c"))
    assert refused(project, "invalidate", "a", "Wrong") == "not-attempted"
    for name in "abc":
        finish(project, name)
    for flags in ([], ["--probe", "test -f work/a/out"]):
        assert refused(project, "invalidate", "a", "Wrong", *flags) == "needs-probe"
    project.ok("invalidate", "a", "Too quiet", "--no-probe", "A matter of taste")
    project.ok("validate", "--run")
    assert [node["status"] for node in tasks(project).values()] == ["pending", "pending", "done"]
    assert refused(project, "task", "done", "a") == "task-unchanged"
    finish(project, "a", "louder")

    assert refused(project, "invalidate", "a", "Wrong", "--no-probe", "Again") == "needs-probe"
    reply = project.json("invalidate", "a", "No total", "--probe", "grep -q total work/a/out")
    assert reply["run"]["awaiting"] == "amendment"
    project.ok("approve")
    project.run("validate", "--run", "--step", "a", code=1)
    finish(project, "a", "total")
    assert (tasks(project)["a"]["status"], tasks(project)["a"]["history"]["repair_cycles"]) == ("done", 2)


def test_repair_cycles_escalate_to_the_person_and_survive_a_rename(project):
    graph(project, task("a"), task("b"))
    finish(project, "b")
    signals = []
    for _ in range(3):
        signals.append(project.json("delegate", "a")["escalation"])
        project.ok("invalidate", "a", "Still failing")
    project.ok("amend", "-", stdin={"tasks": [task("fresh", files=["work/a/**"]), task("b")]})
    project.ok("approve")
    assert (tasks(project)["fresh"]["history"]["ancestors"], tasks(project)["b"]["status"]) == (["a"], "done")

    signals.append(project.json("delegate", "fresh")["escalation"])
    project.ok("invalidate", "fresh", "Still failing")
    assert refused(project, "delegate", "fresh") == "stopped"
    assert refused(project, "unblock", "1", env=AS_AGENT) == "needs-person"
    project.ok("unblock", "1")
    signals.append(project.json("delegate", "fresh")["escalation"])
    assert signals == ["routine", "routine", "routine", "stronger", "takeover"]


def test_planning_alone_completes_no_phase(project):
    graph(project, task("a", phase="design", kind="plan"), task("b", phase="cart"), task("c", phase="receipt"))
    finish(project, "a")
    finish(project, "b")
    phases = project.json("graph")["phases"]
    assert [phase["status"] for phase in phases] == ["planned", "complete", "open"]
    assert phases[1]["outcomes"] == ["b is made"]
    assert [stall["code"] for stall in project.json("diagnose")["stalls"]] == ["planned-only"]


def test_documents_are_archived_with_the_run(project):
    start(project)
    project.write("design.html", "<h1>Design</h1>")
    saved = project.json("save", "design.html")
    (project.root / "design.html").unlink()
    assert project.read(saved["path"]) == "<h1>Design</h1>"
    specification = {"problem": "Totals drift", "solution": "Round once", "exclusions": ["Refunds"]}
    assert "## Exclusions" in project.read(project.json("save", "-", "--specification", stdin=specification)["path"])
    assert "design.html" in project.ok("show", "documents").stdout


def test_the_config_limits_workers_and_repairs(project):
    project.write(".planrail/config.yml", "max_workers: 1\nrepair:\n  flash_cycles: 0\n  deep_cycles: 2\n")
    graph(project, task("a"), task("b"))
    project.ok("delegate", "b")
    assert "max_workers" in refusal(project, "delegate")["message"]
    project.ok("delegate", "b", "--release")
    signals = []
    for _ in range(3):
        signals.append(project.json("delegate", "a")["escalation"])
        project.ok("invalidate", "a", "Still failing")
    assert signals == ["routine", "stronger", "stronger"]
    assert refused(project, "delegate", "a") == "stopped"
