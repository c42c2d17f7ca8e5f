"""Installs planrail into an empty project outside the checkout, and takes a run from start to done with it."""

import os
import subprocess
import sys
from pathlib import Path

from support import REPOSITORY

# The builds from source test the way in, not the optimiser.
QUICK = {**os.environ, "PLANRAIL_PROFILE": "dev"}


def sh(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=QUICK, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
    return done.stdout


def built(pattern):
    [path] = Path(os.environ.get("PLANRAIL_DIST") or REPOSITORY / "dist").glob(pattern)
    return str(path)


def assert_it_runs_the_demo(project, command):
    env = {"PLANRAIL_BIN": str(command), "PLANRAIL_NPM_BIN": str(command)}
    project.execute("bash", REPOSITORY / "tests" / "demo.sh", env=env, code=0)


def assert_npm_installs(project, source):
    project.write("package.json", "{}")
    sh("npm", "install", "--no-audit", source, cwd=project.root)
    modules = project.root / "node_modules"
    assert [path.name for path in modules.iterdir() if not path.name.startswith(".")] == ["planrail"]
    assert_it_runs_the_demo(project, modules / ".bin" / "planrail")
    (executable,) = modules.glob("planrail/npm/dist/bin/*/planrail")
    project.execute(executable, "--version", code=0)
    script = (
        "import('planrail').then((m) => console.log(m.Guard === require('planrail').Guard, m.Workspace.open().root))"
    )
    assert project.execute("node", "-e", script, code=0).stdout == f"true {project.root}\n"


def assert_pip_installs(project, source):
    sh(sys.executable, "-m", "venv", "env", cwd=project.root)
    sh("env/bin/pip", "install", "--no-cache-dir", source, cwd=project.root)
    python, command = (project.root / "env" / "bin" / name for name in ("python", "planrail"))
    assert not command.read_bytes().startswith(b"#!"), "the command is the native executable, not a script"
    assert_it_runs_the_demo(project, command)
    version = project.execute(python, "-c", "import planrail; print('planrail', planrail.__version__)", code=0).stdout
    assert project.execute(python, "-m", "planrail", "--version", code=0).stdout == version
