"""`planrail init`, and what a config file does to a command."""

from __future__ import annotations

import json
import re

import pytest

from support import Project


def package(**scripts: str) -> str:
    return json.dumps({"scripts": scripts})


@pytest.mark.parametrize(
    ("files", "checks"),
    [
        ({}, []),
        ({"package.json": package(test="jest", lint="eslint ."), "Makefile": "test:\n"}, ["npm test", "npm run lint"]),
        ({"package.json": package(test="vitest", lint="eslint --fix ."), "pnpm-lock.yaml": ""}, ["pnpm test"]),
        ({"package.json": package(test="vitest"), "bun.lock": ""}, ["bun run test"]),
        ({"package.json": package(test='echo "Error: no test specified" && exit 1')}, []),
        ({"package.json": "{ not json", "go.mod": ""}, ["go test ./..."]),
        ({"Cargo.toml": "[workspace]", "pytest.ini": ""}, ["python3 -m pytest", "cargo test --workspace"]),
        ({"pyproject.toml": "[tool.pytest.ini_options]", "uv.lock": ""}, ["uv run python -m pytest"]),
        ({"tests/test_a.py": "def test_a(): ..."}, ["python3 -m pytest"]),
        ({"tests/test_a.py": "from unittest import TestCase"}, ["python3 -m unittest discover -s tests"]),
        ({"Makefile": ".PHONY: test\ntest := 1\nall check: build\n"}, ["make check"]),
        ({"gradlew": "", "build.gradle": ""}, ["./gradlew test"]),
    ],
)
def test_init_finds_the_checks(project: Project, files: dict[str, str], checks: list[str]) -> None:
    project.write_all(files)
    first, again = project.json("init"), project.json("init")
    assert (first["created"], first["checks"]) == (True, checks)
    assert (again["created"], again["checks"]) == (False, checks)


def test_init_adds_one_file_to_git_and_keeps_an_existing_one(project: Project) -> None:
    project.ok("init")
    assert project.git("status", "--porcelain", "--untracked-files=all") == "?? .planrail/config.yml"
    project.write_all({".planrail/config.yml": "# mine\nmode: auto\n", "go.mod": ""})
    assert "go test" in project.ok("init").stdout
    assert project.read(".planrail/config.yml") == "# mine\nmode: auto\n"


def test_the_settings_that_init_shows_are_valid(project: Project) -> None:
    project.ok("init")
    text = re.sub(r"(?m)^# (?=[a-z_ ]+:|  - )", "", project.read(".planrail/config.yml"))
    project.write(".planrail/config.yml", text)
    assert "\napprovals:" in text and project.json("init")["checks"] == ["make test"]


def test_an_unknown_key_stops_a_run_from_starting(project: Project) -> None:
    project.write(".planrail/config.yml", "approvals:\n  reveiw: false\n")
    error = project.json("start", "Greet", code=2)["error"]
    assert error["message"] == ".planrail/config.yml:2: unknown key `approvals.reveiw`"
    assert "approvals.review" in error["help"]
