"""A scratch project, and the `planrail` command run inside it."""

from __future__ import annotations

import json
import os
import shutil
import subprocess
import time
import unittest
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

REPOSITORY = Path(__file__).resolve().parent.parent
TIME_LIMIT_SECONDS = 120

GIT_CONFIG = """\
[user]
name = Test
email = test@example.com
[init]
defaultBranch = main
[gc]
auto = 0
[maintenance]
auto = false
"""


def commands() -> dict[str, str]:
    """The commands under test, by package. `make test` sets both variables, and npm's to the wasm command."""
    found = {"pip": os.environ.get("PLANRAIL_BIN") or shutil.which("planrail") or "planrail"}
    if npm := os.environ.get("PLANRAIL_NPM_BIN"):
        found["npm"] = npm
    return found


def npm_package() -> Path:
    """The folder of the npm package under test. Without one, the test is skipped."""
    if "npm" not in commands():
        raise unittest.SkipTest("PLANRAIL_NPM_BIN is not set")
    return next(folder for folder in Path(commands()["npm"]).resolve().parents if (folder / "package.json").exists())


def assert_has(actual: Any, expected: Any) -> None:
    """Asserts that `actual` has all that `expected` has. Dicts may have more keys; lists must be as long."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            assert_has(actual[key], value)
    elif isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        for pair in zip(actual, expected, strict=True):
            assert_has(*pair)
    else:
        assert actual == expected


def eventually(condition: Callable[[], object]) -> None:
    deadline = time.monotonic() + TIME_LIMIT_SECONDS
    while not condition():
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)


@dataclass(frozen=True)
class Result:
    """How one command ended."""

    code: int
    stdout: str
    stderr: str

    @property
    def json(self) -> Any:
        return json.loads(self.stdout)

    @property
    def lines(self) -> list[Any]:
        """Output that is one JSON value a line."""
        return [json.loads(line) for line in self.stdout.split("\n") if line]

    @property
    def error(self) -> Any:
        """The error of a call made with `--json`."""
        return self.json["error"]


@dataclass(frozen=True)
class Project:
    """A folder to work in, with a home, a temporary folder and an environment that no agent has touched."""

    root: Path
    home: Path
    temp: Path
    env: dict[str, str]
    command: str

    @classmethod
    def create(cls, folder: Path, *, git: bool = True) -> Project:
        folder = folder.resolve()
        root, home, temp = folder / "project", folder / "home", folder / "temp"
        for path in (root, home, temp):
            path.mkdir(parents=True)
        (home / ".gitconfig").write_text(GIT_CONFIG)
        env = {
            "PATH": os.environ["PATH"],
            "HOME": str(home),
            "TMPDIR": str(temp),
            "LANG": "C.UTF-8",
            "GIT_CONFIG_NOSYSTEM": "1",
        }
        project = cls(root, home, temp, env, commands()["pip"])
        if git:
            project.git("init", "--quiet", "--template=")
            project.commit("Start")
        return project

    def using(self, package: str) -> Project:
        """The same project, with the command from `pip` or `npm`."""
        return replace(self, command=commands()[package])

    def write(self, path: str | Path, content: str | bytes) -> Path:
        file = self.root / path
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content.encode() if isinstance(content, str) else content)
        return file

    def write_all(self, files: Mapping[str, str | bytes]) -> None:
        for path, content in files.items():
            self.write(path, content)

    def read(self, path: str | Path) -> str:
        return (self.root / path).read_bytes().decode()

    def snapshot(self) -> dict[str, bytes | None]:
        """Every file's bytes and every folder, bar git's own. Compare two to show that nothing changed."""
        paths = {path.relative_to(self.root).as_posix(): path for path in self.root.rglob("*")}
        return {
            name: path.read_bytes() if path.is_file() else None
            for name, path in paths.items()
            if name.split("/")[0] != ".git"
        }

    def execute(
        self,
        *argv: str | Path,
        stdin: object = "",
        cwd: str | Path = ".",
        env: Mapping[str, str] | None = None,
        code: int | None = None,
        timeout: float | None = TIME_LIMIT_SECONDS,
    ) -> Result:
        """Runs any program. Input that is not text or bytes is sent as JSON. `code` is the exit code to insist on."""
        if not isinstance(stdin, bytes):
            stdin = (stdin if isinstance(stdin, str) else json.dumps(stdin)).encode()
        done = subprocess.run(
            argv,
            input=stdin,
            cwd=self.root / cwd,
            env={**self.env, **(env or {})},
            capture_output=True,
            timeout=timeout,
            check=False,
        )
        result = Result(done.returncode, done.stdout.decode(errors="replace"), done.stderr.decode(errors="replace"))
        assert code in (None, result.code), f"{argv} exited {result.code}\n{result.stdout}{result.stderr}"
        return result

    def git(self, *arguments: str | Path, cwd: str | Path = ".") -> str:
        return self.execute("git", *arguments, cwd=cwd, code=0).stdout.strip()

    def commit(self, message: str = "Change") -> None:
        self.git("add", "--all")
        self.git("commit", "--quiet", "--allow-empty", "--message", message)

    def run(self, *arguments: str | Path, **options: Any) -> Result:
        """Runs `planrail`, with the options of `execute`."""
        return self.execute(self.command, *arguments, **options)

    def ok(self, *arguments: str | Path, **options: Any) -> Result:
        """Runs `planrail`, which must exit 0."""
        return self.run(*arguments, code=0, **options)

    def json(self, *arguments: str | Path, code: int = 0, **options: Any) -> Any:
        """The answer of `planrail --json …`, which must exit with `code`."""
        return self.run("--json", *arguments, code=code, **options).json
