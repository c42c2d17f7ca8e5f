"""Which run is current: branches, pausing and switching."""

from runs import AS_AGENT, TRACK, approved, judge_write, planned, proven, refusal


def current(project, **options):
    status = project.json("status", **options)
    return status["run"]["id"], status["paused"]


def test_a_new_branch_carries_the_run_and_another_pauses_it(project):
    project.git("branch", "older")
    run = approved(project)
    project.git("switch", "--quiet", "--create", "work")
    assert current(project) == (run, None)
    project.git("switch", "--quiet", "--create", "more-work")
    assert current(project) == (run, None)
    assert judge_write(project, "README.md")["verdict"] == "block"

    project.git("switch", "--quiet", "older")
    assert "branch more-work" in current(project)[1]
    assert [judge_write(project, "README.md")["verdict"] for _ in range(2)] == ["warn", "allow"]
    assert refusal(project, "notes", "here")["code"] == "run-paused"
    project.git("switch", "--quiet", "main")
    assert current(project) == (run, None)


def test_each_branch_keeps_its_own_run(project):
    project.git("branch", "older")
    first = approved(project)
    project.git("switch", "--quiet", "older")
    second = project.json("start", "Something else", *TRACK)["run"]["id"]
    project.git("switch", "--quiet", "main")
    assert current(project) == (first, None)
    project.git("switch", "--quiet", "older")
    assert current(project) == (second, None)


def test_pause_and_switch(project):
    run = approved(project)
    project.ok("pause")
    assert judge_write(project, "README.md")["verdict"] == "allow"
    assert project.json("next")["command"] == f"planrail switch {run}"
    assert run in refusal(project, "switch", run[:-1], code=2)["help"]
    project.ok("switch", run)
    assert judge_write(project, "README.md")["verdict"] == "block"


def test_require_plan_blocks_writes_with_no_run(project):
    project.write(".planrail/config.yml", "require_plan: true\n")
    assert judge_write(project, "README.md")["verdict"] == "block"


def test_a_second_run_needs_a_flag_and_a_person(project):
    first = planned(project)
    again = ["start", "Rename old to new", *TRACK, "--unrelated", "a second try", "--another"]
    assert refusal(project, *again, env=AS_AGENT)["code"] == "needs-person"
    second = project.json(*again)["run"]["id"]
    assert second == f"{first}-2"
    assert project.json("show", "--run", first)["run"]["id"] == first
    assert project.json("--run", first, "task")["run"]["id"] == first
    assert current(project, env={"PLANRAIL_RUN": first}) == (first, None)
    project.ok("approve", "--run", first)
    assert project.json("validate", "--run", first, code=1)["run"]["id"] == first
    assert current(project) == (second, None)


def test_status_groups_the_runs(project):
    waiting = proven(project)
    abandoned = project.json("start", "Paint the shed", *TRACK, "--another")["run"]["id"]
    project.ok("abort", "Changed my mind")
    done = project.json("start", "Audit", "--mode", "review-only")["run"]["id"]
    project.ok("review", "--verdict", "approved")
    project.ok("done")
    in_flight = project.json("start", "海の章を書く")["run"]["id"]
    status = project.json("status")
    groups = [[run["id"] for run in status[name]] for name in ("waiting_on_you", "in_flight", "done", "abandoned")]
    assert groups == [[waiting], [in_flight], [done], [abandoned]]


def test_a_lost_pointer_blocks_writes_and_switch_is_a_way_out(project):
    run = approved(project)
    project.write(".planrail/local/current.json", "{")
    assert judge_write(project, "src/app.txt")["verdict"] == "block"
    assert project.json("status")["next"]["action"] == "repair"
    project.ok("switch", run)
    assert judge_write(project, "src/app.txt")["verdict"] == "allow"
