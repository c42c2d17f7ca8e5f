"""The checks that a plan spells out in its own words, from `verify` to `done`."""

from runs import approved, refusal

PLAN = """# Rename

### Task 1: Rename the value

**Files:**
- Modify: `src/app.txt`

Run: `test -s src/app.txt`
Expected: PASS

## Verification

1. `cd /Users/someone/shop && sh tests/check.sh` passes
2. `grep -r old src` should return no matches
3. Start `npm run dev` and look at the page
4. `git reset --hard && sh tests/check.sh`
"""


def test_verify_lists_the_checks_and_what_it_left_out(each_project):
    project = each_project
    project.write("plan.md", PLAN)
    [plan] = project.json("verify", "plan.md")["plans"]
    assert [check["command"] for check in plan["steps"][0]["checks"]] == ["test -s src/app.txt"]
    assert [(check["command"], check["expect"]) for check in plan["checks"]] == [
        ("sh tests/check.sh", {"exits": 0}),
        ("grep -r old src", {"exits": 1}),
    ]
    assert plan["left_out"] == [
        {"text": "npm run dev", "reason": "never_exits"},
        {"text": "git reset --hard && sh tests/check.sh", "reason": "destructive"},
    ]
    assert "checks" not in [unchecked["aspect"] for unchecked in plan["unchecked"]]
    said = project.run("verify", "plan.md").stdout
    assert "3 checks, 2 commands left out" in said
    assert "left out: `npm run dev`, as it never exits" in said


def test_a_run_is_not_done_until_the_plans_commands_pass(project):
    approved(project, plan=PLAN)
    project.write("src/app.txt", "still old\n")
    assert project.run("validate", "--run").code == 1
    assert refusal(project, "done")["code"] == "unproven"
    project.write("src/app.txt", "new\n")
    project.ok("validate", "--run")
    project.ok("approve")
    proven = project.json("done")["certificate"]["validation_evidence"]
    assert {it["status"] for it in proven} == {"proven"}
