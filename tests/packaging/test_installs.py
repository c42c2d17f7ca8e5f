"""Each way to install planrail, in an empty folder outside the checkout, takes a run from start to done."""

import os
import shutil
import subprocess
import sys

import pytest

from support import REPOSITORY, Project

# The builds from source test the way in, not the optimiser.
QUICK = {**os.environ, "PLANRAIL_PROFILE": "dev"}


def sh(*command, cwd):
    done = subprocess.run(command, cwd=cwd, env=QUICK, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)
    assert done.returncode == 0, done.stdout[-6000:]
    return done.stdout


def built(pattern):
    [path] = (REPOSITORY / "dist").glob(pattern)
    return str(path)


@pytest.fixture(scope="module")
def git_url(tmp_path_factory):
    """A repository with the checkout's files as they are now, committed or not."""
    copy = Project.create(tmp_path_factory.mktemp("source"))
    for name in sh("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=REPOSITORY).split("\0"):
        if name and (REPOSITORY / name).exists():
            (copy.root / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(REPOSITORY / name, copy.root / name, follow_symlinks=False)
    copy.commit()
    return f"git+file://{copy.root}"


def assert_it_runs_the_demo(project, command):
    env = {"PLANRAIL_BIN": str(command), "PLANRAIL_NPM_BIN": str(command)}
    project.execute("bash", REPOSITORY / "tests" / "demo.sh", env=env, code=0)


@pytest.mark.parametrize("source", ["tarball", "git"])
def test_npm(source, project, git_url):
    project.write("package.json", "{}")
    sh("npm", "install", "--no-audit", built("*.tgz") if source == "tarball" else git_url, cwd=project.root)
    modules = project.root / "node_modules"
    assert [path.name for path in modules.iterdir() if not path.name.startswith(".")] == ["planrail"]
    assert_it_runs_the_demo(project, modules / ".bin" / "planrail")
    script = (
        "import('planrail').then((m) => console.log(m.Guard === require('planrail').Guard, m.Workspace.open().root))"
    )
    assert project.execute("node", "-e", script, code=0).stdout == f"true {project.root}\n"


@pytest.mark.parametrize("source", ["wheel", "sdist", "git"])
def test_pip(source, project, git_url):
    target = {"wheel": built("*.whl"), "sdist": built("*.tar.gz"), "git": f"{git_url}#subdirectory=python"}[source]
    sh(sys.executable, "-m", "venv", "env", cwd=project.root)
    sh("env/bin/pip", "install", "--no-cache-dir", target, cwd=project.root)
    python, command = (project.root / "env" / "bin" / name for name in ("python", "planrail"))
    assert not command.read_bytes().startswith(b"#!"), "the command is the native executable, not a script"
    assert_it_runs_the_demo(project, command)
    version = project.execute(python, "-c", "import planrail; print('planrail', planrail.__version__)", code=0).stdout
    assert project.execute(python, "-m", "planrail", "--version", code=0).stdout == version


def test_publint():
    sh("publint", "--strict", built("*.tgz"), cwd=REPOSITORY)


def test_are_the_types_wrong():
    sh("attw", built("*.tgz"), cwd=REPOSITORY)
