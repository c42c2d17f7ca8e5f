"""The files that a plan names, resolved against a real repository."""

from runs import approved, judge_write, standing

PLAN = """\
# Round totals

## Context
Tax is worked out in `billing/tax/rates.py`.

## Steps
- [ ] Round the total in `totals.py`, as in `billing/tax/rates.py`
- [ ] Create `rounding.py`
"""
FILES = {".gitignore": "out/\n", "shop/cart/totals.py": "", "out/totals.py": "", "billing/tax/rates.py": ""}


def allowed(project):
    return project.json("guardrails", "show")["change_bounds"]["allowed_paths"]


def test_bare_names_become_the_paths_of_a_run(project):
    project.write_all(FILES)
    approved(project, plan=PLAN)
    assert allowed(project) == ["**/rounding.py", "shop/cart/totals.py"]
    assert judge_write(project, "billing/tax/rates.py")["verdict"] == "block"


def test_creating_a_planned_file_amends_nothing(project):
    project.write_all(FILES)
    approved(project, plan=PLAN)
    before = standing(project)
    project.write_all({"shop/money/rounding.py": ""})
    assert "is unchanged" in project.ok("plan").stdout
    assert standing(project) == before


def test_a_source_folder_named_in_passing_is_no_scope(project):
    approved(project, plan="# Rename\n\n- [ ] Update the name in `src/`\n")
    assert allowed(project) == []
