"""Branches to audit: one with a finished run, and clones of it."""

from dataclasses import replace

from runs import FILES, PLAN, PLAN_PATH, TRACK


def on_a_branch(project, files=None):
    project.write_all({**FILES, **(files or {})})
    project.commit("Add the files")
    project.git("switch", "--quiet", "--create", "work")


def finish_run(project, changes, *, plan=PLAN, approve=()):
    project.ok("start", f"Please change {' and '.join(changes)}", *TRACK)
    project.write(PLAN_PATH, plan)
    project.ok("plan", PLAN_PATH)
    project.ok("approve")
    project.ok("progress", "A private remark")
    project.write_all(changes)
    project.run("validate", "--run")
    project.ok("approve", *approve)
    project.ok("done")
    project.commit("Do the work")


def finished(project, files=None):
    on_a_branch(project, files)
    finish_run(project, {"src/app.txt": "new\n"})


def clone(project, *options):
    root = project.root.with_name("clone")
    project.git("clone", "--quiet", *options, project.root.as_uri(), root)
    return replace(project, root=root)


def records(project):
    return sorted((project.root / ".planrail/records").glob("*.json"))


def commit(project, changes):
    project.write_all(changes)
    project.commit()


def found(project, *options, code):
    """Each finding's code and subject."""
    return [(it["code"], it["subject"]) for it in project.json("audit", *options, code=code)["findings"]]
