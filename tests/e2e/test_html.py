"""`planrail html`, read as markup. tests/node/viewer*.test.mjs look at it in a browser."""

import itertools
import json
import random
import re
from html.parser import HTMLParser

import pytest

from runs import PLAN, PLAN_PATH, approved, build, planned, proven, started
from support import commands


class Page(HTMLParser):
    """Every element's tag, attributes and text."""

    def __init__(self, html):
        super().__init__()
        self.elements, self._open = [], []
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        self.elements.append({**dict(attrs), "tag": tag, "text": ""})
        if tag not in ("meta", "link", "br", "hr", "input"):
            self._open.append(self.elements[-1])

    def handle_endtag(self, tag):
        assert self._open.pop()["tag"] == tag

    def handle_data(self, data):
        for element in self._open:
            element["text"] += data

    def having(self, name):
        return [it for it in self.elements if name == it["tag"] or name in it.get("class", "").split()]

    def texts(self, name):
        return [it["text"] for it in self.having(name)]

    def section(self, heading):
        (text,) = [it["text"] for it in self.elements if it.get("data-section") == heading]
        return text


def page(project, *arguments):
    return Page(project.ok("html", *arguments).stdout)


def json_plan(after):
    steps = [
        {"id": f"S{n}", "title": "Step", "files": [f"{n}.txt"], "after": [f"S{it}" for it in earlier]}
        for n, earlier in enumerate(after)
    ]
    return json.dumps({"title": "Graph", "steps": steps})


def test_a_plan_needs_no_workspace_and_only_the_page_is_written(each_project):
    each_project.write("plan.md", PLAN)
    before = each_project.snapshot()
    answer = each_project.json("html", "plan.md", "-o", "plan.html")
    assert (answer["kind"], answer["path"]) == ("plan", str(each_project.root / "plan.html"))
    assert set(each_project.snapshot()) - set(before) == {"plan.html"}
    assert "sound" in Page(each_project.read("plan.html")).texts("badge")


def test_every_package_draws_the_same_page_each_time(project):
    project.write("plan.json", json_plan([[], [], [0], [0, 1], [1], [2, 4], [0, 5], [3]]))
    assert len({project.using(name).ok("html", "plan.json").stdout for name in [*commands()] * 3}) == 1


def test_graphs_have_no_overlap_and_every_edge_leads_down(project):
    rng = random.Random(7)
    for number in range(60):
        size = rng.randint(2, 22)
        after = [[], [0]] + [rng.sample(range(n), rng.randint(0, min(n, 3))) for n in range(2, size)]
        project.write("plan.json", json_plan(after))
        drawn = page(project, "plan.json")
        places = {
            it["data-key"]: [int(figure) for figure in re.match(r"top:(\d+)px;left:.*?\*(\d+)/", it["style"]).groups()]
            for it in drawn.having("node")
        }
        assert len(places) == size, number
        for (top, left), (other_top, other_left) in itertools.combinations(places.values(), 2):
            assert top != other_top or abs(left - other_left) >= 184, number
        edges = [it["data-key"].split() for it in drawn.having("path")]
        assert len(edges) == sum(map(len, after)), number
        assert all(places[earlier][0] < places[later][0] for earlier, later in edges), number


def test_steps_in_a_cycle_are_set_apart(project):
    project.write("plan.json", json_plan([[], [2], [1], [2], [0]]))
    before, after = page(project, "plan.json").section("Order").split("cannot start")
    assert (re.findall(r"(S\d) +(?:after S\d )?Step", before), "S3" in after) == (["S0", "S4"], True)


def test_a_clash_is_marked_on_both_steps(project):
    tasks = (
        "# Tasks\n## Phase 1\n- [ ] T001 [P] Edit src/a.py\n- [ ] T002 [P] Edit src/a.py\n- [ ] T003 [P] Edit b.py\n"
    )
    project.write("specs/001-x/tasks.md", tasks)
    drawn = page(project, "specs/001-x")
    assert [it["data-key"] for it in drawn.having("clashing")] == ["step:T001", "step:T002"]
    assert "src/a.py" in drawn.texts("clash")[0]


def test_a_finding_points_at_the_criterion_when_a_step_shares_its_id(project):
    requirements = "# Requirements\n### Requirement 1\n#### Acceptance Criteria\n1. It starts\n2. It stops\n"
    tasks = "# Implementation Plan\n- [ ] 1. All\n- [ ] 1.1 A\n  - _Requirements: 1.1_\n- [ ] 1.2 B\n  - _Requirements: 9.9_\n"
    project.write_all({"spec/requirements.md": requirements, "spec/tasks.md": tasks})
    findings = [it for it in page(project, "spec").having("li") if it.get("data-key", "").startswith("finding:")]
    assert [it["data-links"] for it in findings] == ["step:1.2", "criterion:1.2"]


def test_a_folder_shows_each_plan_and_the_error_of_a_broken_one(project):
    project.write_all(
        {"plans/a.md": PLAN, "plans/b.md": PLAN.replace("| C1 | `", "| C9 | `"), "plans/c.md": b"\xff\x00"}
    )
    drawn = page(project, "plans")
    assert drawn.texts("h1")[0] == "3 plans, 1 sound"
    assert "plans/c.md is not text" in drawn.texts("callout")[0]


@pytest.mark.parametrize(("name", "content"), [("plan.md", b"\xff\x00\x01"), ("plan.json", b'{"steps": [')])
def test_a_broken_plan_gives_a_page_with_its_error(project, name, content):
    project.write(name, content)
    error = project.run("--json", "html", name, "-o", "out.html", code=2).error
    assert error["message"].replace("`", "") in Page(project.read("out.html")).texts("callout")[0]


@pytest.mark.parametrize("arguments", [["nothing.md"], ["--spec"], ["--project", "x"], ["--run", "nothing"]])
def test_a_missing_subject_writes_nothing(project, arguments):
    assert project.run("--json", "html", *arguments, "-o", "out.html").error["help"]
    assert not (project.root / "out.html").exists()


def test_only_a_page_is_overwritten(project):
    project.write("plan.md", PLAN)
    assert "plan.md is not a page" in project.run("html", "plan.md", "-o", "plan.md", code=2).stderr
    assert project.read("plan.md") == PLAN
    for _ in range(2):
        project.ok("html", "plan.md", "-o", "report")


def test_a_run_is_drawn_at_every_stage_and_drawing_changes_nothing(project):
    started(project)
    assert "Delivers" in page(project).section("Track")
    project.write(PLAN_PATH, PLAN)
    project.ok("plan", PLAN_PATH)
    before = project.snapshot()
    assert "planrail approve" in page(project).texts("callout")[0]
    assert project.snapshot() == before
    project.ok("approve")
    project.run("validate", "--run", code=1)
    assert "failing" in page(project).section("Proof")
    build(project)
    assert "proven" in page(project).texts("badge")
    project.write("src/later.txt", "x")
    assert "stale" in page(project).texts("badge")


def test_changes_since_the_approval_are_shown(project):
    approved(project)
    project.write(PLAN_PATH, PLAN.replace("src/**,", "docs/**, src/**,"))
    project.ok("amend")
    project.write("stray.txt", "x")
    changes = page(project).section("Since the last approval")
    assert all(words in changes for words in ("docs/**", "widens the plan", "stray.txt is not in the plan"))


def test_a_finished_run_is_found_by_its_id(project):
    proven(project)
    project.ok("approve")
    project.ok("done")
    run = project.json("status")["run"]["id"]
    started(project, "--continues", run)
    assert "no review was recorded" in page(project, run).section("Certificate")
    assert page(project, "--run", run).texts("main") == page(project, run).texts("main")


def test_a_damaged_run_says_so(project):
    planned(project)
    (log,) = project.root.glob(".planrail/runs/*/events.jsonl")
    log.write_text("".join(log.read_text().splitlines(keepends=True)[:-1]))
    assert "planrail repair" in Page(project.run("html").stdout).texts("callout")[0]


def test_a_specification_has_eight_sections(project):
    started(project)
    assert "has none" in page(project, "--spec").texts("article")[0]
    lists = ["acceptance_criteria", "user_stories", "interfaces", "implementation_decisions", "testing", "exclusions"]
    saved = {"problem": "It is **slow**", "solution": "Cache it", **{name: [f"about `{name}`"] for name in lists}}
    project.ok("save", "--specification", "-", stdin=saved)
    drawn = page(project, "--specification")
    assert [it.lower().replace(" ", "_") for it in drawn.texts("h2")] == ["problem", "solution", *lists]
    assert (drawn.texts("strong"), drawn.texts("code")) == (["slow"], lists)


def test_the_project_is_shown_when_there_is_no_run(project):
    assert "None yet" in page(project).section("Runs")


def test_the_native_command_says_where_view_is(project):
    assert "npx planrail view" in project.run("--json", "view", code=2).error["help"]


def test_a_command_is_shown_byte_for_byte_in_the_terminal(project):
    started(project)
    check = {"text": "it runs", "command": "echo `date`  ok # note\nrm -rf docs"}
    step = {"id": "S1", "title": "Tidy", "files": ["src/**"], "serves": ["C1"], "checks": [check]}
    plan = {"title": "Tidy", "criteria": [{"id": "C1", "text": "It works", "check": check}], "steps": [step]}
    project.write(".planrail/drafts/plan.json", json.dumps(plan))
    project.ok("plan", ".planrail/drafts/plan.json")
    shown = project.ok("show", "plan").stdout
    assert shown.count("`` echo `date`  ok # note\\nrm -rf docs `` (2 lines)") == 2
    assert "  $ echo `date`  ok # note\n  > rm -rf docs\n" in shown


def test_a_finished_run_without_its_diff_says_so(project):
    run = proven(project)
    project.ok("approve")
    project.ok("done")
    (project.root / f".planrail/runs/{run}/work.diff").unlink()
    assert page(project).texts("ins") == ["+new"]
    assert "`sh tests/check.sh`: failed before" in project.ok("show", "history").stdout
    project.write("src/app.txt", "later\n")
    files = page(project).section("Changed files")
    assert ("No diff was kept" in files, "src/app.txt" in files, "later" in files) == (True, True, False)
