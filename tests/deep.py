"""Records and a task graph for the tests of deep planning."""

from runs import TRACK, refusal

OPTIONS = [
    {"id": "cents", "summary": "Store whole cents", "gains": "No rounding", "costs": "A migration"},
    {"id": "once", "summary": "Round the final total", "gains": "A small change", "costs": "Lines may not add up"},
]
SHAPE = {"understanding": "Totals must match invoices.", "options": OPTIONS, "recommendation": "once"}
CLEAR = {"understanding": "Correct the label.", "clear_cut": "The request names the word."}
INTENT = {"reason": "The goal is clear", "goal": "Exact totals", "success": ["Totals match"], "anti_goals": ["Refunds"]}
DISCOVERY = {
    "reason": "Few files",
    "facts": [{"text": "Totals use floats", "confidence": "high", "file": "src/cart.py:1", "quote": "float"}],
    "trace": [{"need": "Totals match", "files": ["src/*.py"], "tests": ["tests/cart.sh"]}],
}
COMPARISON = {
    "constraints": [{"id": "no-migration", "text": "Stored data keeps its format", "source": "explicit"}],
    "candidates": [
        {"id": "once", "ratings": {"correctness": "good", "blast_radius": "fair"}},
        {"id": "lines", "ratings": {"correctness": "fair", "blast_radius": "good"}},
        {"id": "cents", "violates": ["no-migration"], "ratings": {"correctness": "excellent", "blast_radius": "poor"}},
    ],
}
MODEL = {
    "reason": "Correctness comes first",
    "objective": "Exact totals with the least change",
    "variables": [{"name": "mode", "domain": ["half-up", "half-even"], "chosen": "half-even"}],
    "comparison": COMPARISON,
    "files": ["src/**"],
    "commands": ["sh tests/cart.sh"],
    "implications": ["none"],
    "risks": ["Receipts may be a cent out"],
}


def task(name, *, files=None, after=(), **more):
    """A task that is done when `work/NAME/out` exists."""
    probe = {"command": f"test -f work/{name}/out", "role": "probe"}
    files = files or [f"work/{name}"]
    step = {"id": name, "title": f"Make {name}", "criteria": [f"{name} is made"], "checks": [probe]}
    return {**step, "files": files, "after": list(after), **more}


def start(project, *flags, request="Round the invoice totals"):
    project.write_all({"src/cart.py": "total = float(0)\n", "tests/cart.sh": "grep -q round src/cart.py\n"})
    project.commit()
    return project.json("start", *flags, request, *TRACK)["run"]["id"]


def graph(project, *tasks):
    run = start(project)
    project.ok("plan", "-", stdin={"tasks": list(tasks)})
    project.ok("approve")
    return run


def finish(project, name, content="made"):
    project.run("validate", "--run", "--step", name)
    project.write(f"work/{name}/out", content)
    project.ok("validate", "--run", "--step", name)


def layers(project):
    for name, record in {"intent": INTENT, "discovery": DISCOVERY, "model": MODEL}.items():
        reply = project.json(name, "-", stdin=record)
        assert (reply["ready"], reply["computed"], reply["warnings"]) == (True, True, [])
    return reply


def refused(project, *arguments, **options):
    return refusal(project, *arguments, **options)["code"]
