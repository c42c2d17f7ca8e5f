"""maturin's backend, with the native executable added to the wheel as its `planrail` command.

With PLANRAIL_PROFILE=dev nothing is optimised, and the build is much quicker.
"""

from __future__ import annotations

import json
import os
import shutil
import subprocess
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import maturin
from maturin import (
    build_sdist,
    get_requires_for_build_editable,
    get_requires_for_build_sdist,
    get_requires_for_build_wheel,
    prepare_metadata_for_build_editable,
    prepare_metadata_for_build_wheel,
)

__all__ = [
    "build_editable",
    "build_sdist",
    "build_wheel",
    "get_requires_for_build_editable",
    "get_requires_for_build_sdist",
    "get_requires_for_build_wheel",
    "prepare_metadata_for_build_editable",
    "prepare_metadata_for_build_wheel",
]

# maturin copies this folder into the wheel, and pip puts its scripts on PATH.
DATA = Path("planrail._native.data")


def _build_executable(profile: str) -> Path:
    if not shutil.which("cargo"):
        raise SystemExit("building planrail from source needs Rust: install it from https://rustup.rs")
    manifest = maturin.get_config()["manifest-path"]
    command = ["cargo", "build", "--manifest-path", manifest, "--bin", "planrail", "--profile", profile]
    built = subprocess.run([*command, "--message-format=json-render-diagnostics"], stdout=subprocess.PIPE, check=True)
    messages = [json.loads(line) for line in built.stdout.splitlines()]
    return next(Path(message["executable"]) for message in messages if message.get("executable"))


@contextmanager
def _with_executable(settings: Mapping[str, Any] | None) -> Iterator[dict[str, Any]]:
    """Gives the settings for maturin, while the executable is in place."""
    profile = os.environ.get("PLANRAIL_PROFILE") or "release"
    executable = _build_executable(profile)
    (DATA / "scripts").mkdir(parents=True, exist_ok=True)
    try:
        shutil.copy(executable, DATA / "scripts")
        yield {"maturin.build-args": [*maturin.get_maturin_pep517_args(settings), "--profile", profile]}
    finally:
        shutil.rmtree(DATA)


def build_wheel(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    with _with_executable(config_settings) as settings:
        return maturin.build_wheel(wheel_directory, settings, metadata_directory)


def build_editable(
    wheel_directory: str, config_settings: Mapping[str, Any] | None = None, metadata_directory: str | None = None
) -> str:
    with _with_executable(config_settings) as settings:
        return maturin.build_editable(wheel_directory, settings, metadata_directory)
