"""A run follows its work into branches and worktrees, and leaves other work alone."""

import json

import pytest

from runs import TRACK, approved, judge_write, planned, refusal


def sh(project, script, cwd=None):
    project.execute("sh", "-ec", f"cd '{cwd or project.root}'\n{script}", code=0)


def hook(project, event, tool, cwd=None, **tool_input):
    """The decision, and its reason."""
    call = {"cwd": str(cwd or project.root), "tool_name": tool, "tool_input": tool_input}
    answer = project.ok("hook", event, "--agent", "claude", stdin=json.dumps(call)).stdout
    output = json.loads(answer or "{}").get("hookSpecificOutput", {})
    return output.get("permissionDecision", "pass"), output.get("permissionDecisionReason", "")


def write(project, path, cwd=None):
    return hook(project, "pre-tool", "Write", cwd, file_path=str(path), content="x")[0]


def worktree(project, name, *source):
    root = project.root.parent / name
    project.git("worktree", "add", "--quiet", "-b", name, root, *source)
    return root


def finish(project, **options):
    for verb in (["validate", "--run"], ["approve"]):
        project.ok(*verb, **options)
    return project.json("done", **options)["certificate"]


WORK = "git switch -qc feature; echo new > src/app.txt; git commit -qam Work"
TEAM = "git clone -q --bare . ../origin.git; git remote add origin ../origin.git; git clone -q ../origin.git ../team"
SQUASHED = (
    "git push -q origin feature; cd ../team; git fetch -q; git merge -q --squash origin/feature; git commit -qm Work;"
    "echo x > theirs; git add .; git commit -qm Theirs; git push -q; cd -"
)


@pytest.mark.parametrize(
    "merge",
    [
        "git switch -q main; git merge -q feature",
        "git switch -q main; git merge -q --no-ff feature; git branch -qd feature",
        "git push -q origin feature:main; git switch -q main; git pull -q origin main",
        f"{SQUASHED}; git switch -q main; git pull -q origin main; git branch -qD feature",
    ],
)
def test_a_run_is_finished_after_its_work_is_merged(project, merge):
    approved(project)
    sh(project, f"{TEAM}; {WORK}; {merge}")
    assert [file["path"] for file in finish(project)["work"]["files"]] == ["src/app.txt"]


def test_a_hotfix_is_left_alone_and_is_not_drift_once_merged_in(project):
    approved(project)
    sh(project, f"{WORK}; git switch -q main; git switch -qc hotfix")
    assert write(project, "README.md") == "pass"
    sh(project, "echo fix > README.md; git add .; git commit -qm Fix; git switch -q main; git merge -q hotfix")
    beside = worktree(project, "beside", "main")
    assert write(project, beside / "README.md", beside) == "pass"
    sh(project, "git switch -q feature; git merge -q --no-edit main")
    assert write(project, "README.md") == "ask"
    assert [file["path"] for file in finish(project)["work"]["files"]] == ["src/app.txt"]


def test_an_agent_that_leaves_the_branch_and_writes_is_put_to_the_person_once(project):
    approved(project)
    sh(project, WORK)
    assert hook(project, "pre-tool", "Bash", command="git switch main")[0] == "pass"
    sh(project, "git switch -q main")
    assert hook(project, "pre-tool", "Read", file_path="README.md")[0] == "pass"
    for _ in range(2):
        decision, question = hook(project, "pre-tool", "Write", file_path="README.md", content="x")
        assert decision == "ask" and "planrail pause" in question
    hook(project, "post-tool", "Write", file_path="README.md", content="x")
    assert write(project, "other.md") == "pass"


def test_a_worktree_made_during_the_run_is_held_to_it_from_both_sides(project):
    approved(project)
    older = project.root.parent / "older"
    sh(project, "git switch -qc feature")
    side = worktree(project, "side")
    for cwd in (side, project.root):
        for root in (side, project.root):
            decisions = [write(project, root / path, cwd) for path in ("src/app.txt", "README.md", "migrations/1.sql")]
            assert decisions == ["pass", "ask", "deny"], (cwd, root)
    project.git("worktree", "add", "--quiet", older, "main")
    assert write(project, older / "README.md", older) == "pass"

    sh(project, "echo new > src/app.txt", side)
    assert [file["path"] for file in finish(project, cwd=side)["work"]["files"]] == ["src/app.txt"]
    assert not (side / ".planrail/runs").exists()


def test_a_worktree_with_a_run_of_its_own_is_left_alone_and_its_records_outlive_it(project):
    first = approved(project)
    side = worktree(project, "side")
    second = project.json("start", "Audit the shed", "--mode", "review-only", cwd=side)["run"]["id"]
    project.ok("backlog", "add", "Paint the door", cwd=side)
    project.ok("review", "--verdict", "approved", cwd=side)
    project.ok("done", cwd=side)
    assert write(project, side / "README.md", side) == "pass"
    project.git("worktree", "remove", side)

    status = project.json("status")
    assert (status["run"]["id"], [run["id"] for run in status["done"]]) == (first, [second])
    assert "Completion certificate" in project.ok("show", "certificate", "--run", second).stdout
    (item,) = project.json("backlog")["items"]
    assert item["text"] == "Paint the door"


def test_what_changed_before_approval_is_named(project):
    planned(project)
    project.write("README.md", "changed\n")
    assert "as they are:\n  README.md" in project.ok("show", "plan").stdout
    assert "README.md" in project.ok("approve").stdout


def test_a_change_to_the_config_needs_a_person(project):
    approved(project)
    project.write_all({"src/app.txt": "new\n", ".planrail/config.yml": "approvals:\n  review: false\n"})
    project.ok("validate", "--run")
    assert "config.yml" in refusal(project, "done")["message"]
    project.ok("approve", "--accept", ".planrail/config.yml")
    (said,) = [line for line in project.json("done")["certificate"]["hard_constraints"] if "config.yml" in line]
    assert ".git/hooks" in said and ".git/**" not in said


def task(name, *after):
    probe = {"command": f"test -f parts/{name}", "role": "probe"}
    return {"id": name, "title": name, "files": [f"parts/{name}"], "after": after, "serves": ["C1"], "checks": [probe]}


def test_four_workers_in_four_worktrees_finish_and_the_one_that_strays_is_named(project):
    workers = ["north", "east", "south", "west"]
    criteria = [{"id": "C1", "text": "All is made", "check": "`test -f parts/roof`"}]
    project.ok("start", "Build a house", *TRACK)
    project.ok("plan", "-", stdin={"criteria": criteria, "tasks": [*map(task, workers), task("roof", *workers)]})
    project.ok("approve")
    assert "planrail delegate" in project.json("next")["instruction"]

    def begin(name):
        project.ok("delegate", name, "--worker", f"the {name} worker")
        place = {"cwd": worktree(project, name), "env": {"PLANRAIL_TASK": name}}
        assert project.json("next", **place)["command"] == f"planrail validate --run --step {name}"
        project.run("validate", "--run", "--step", name, code=1, **place)
        sh(project, f"mkdir -p parts; touch parts/{name}", place["cwd"])
        return place

    def deliver(name, place):
        project.ok("validate", "--run", "--step", name, **place)
        assert project.json("next", **place)["action"] == "none"
        sh(project, "git add -A; git commit -qm Part", place["cwd"])
        upcoming = project.json("next")
        assert (upcoming["action"], upcoming["step"]) == ("merge", name)
        project.git("merge", "--quiet", "--no-edit", name)
        project.ok("validate", "--run", "--step", name)
        project.git("worktree", "remove", place["cwd"])

    places = {name: begin(name) for name in workers}
    assert project.json("next")["action"] == "wait"
    assert judge_write(project, "src/app.txt")["verdict"] == "block"
    sh(project, "touch parts/roof; echo x >> README.md", places["south"]["cwd"])
    project.run("validate", "--run", "--step", "south", code=1, **places["south"])
    assert project.json("next")["reason"] == "the south worker has strayed from task south, into README.md, parts/roof"
    assert project.json("next", **places["south"])["action"] == "revert"
    sh(project, "rm parts/roof README.md", places["south"]["cwd"])
    for name in workers:
        deliver(name, places[name])
    assert project.json("next")["command"] == "planrail delegate roof"
    deliver("roof", begin("roof"))

    assert len(finish(project)["work"]["files"]) == 5
    assert project.json("diagnose")["exceptions"] == []
