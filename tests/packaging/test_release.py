"""The release's script, on the built tarball and a stand-in for each platform's wheel."""

from __future__ import annotations

import json
import shutil
import struct
import sys
import tarfile
import zipfile
from pathlib import Path

import pytest

from installs import built, sh
from support import REPOSITORY, Project, Result

VERSION = json.loads((REPOSITORY / "package.json").read_text())["version"]
EXECUTABLES = {
    "manylinux_2_28_x86_64": b"\x7fELF".ljust(18) + struct.pack("<H", 62),
    "musllinux_1_2_x86_64": b"\x7fELF".ljust(18) + struct.pack("<H", 62) + b"musl",
    "manylinux_2_28_aarch64": b"\x7fELF".ljust(18) + struct.pack("<H", 183),
    "macosx_11_0_x86_64": struct.pack("<II", 0xFEEDFACF, 0x1000007),
    "macosx_11_0_arm64": struct.pack("<II", 0xFEEDFACF, 0x100000C),
    "win_amd64": b"MZ".ljust(60) + struct.pack("<I4sH", 64, b"PE", 0x8664),
}


def write_wheel(folder: Path, tag: str, executable: bytes, version: str = VERSION) -> None:
    with zipfile.ZipFile(folder / f"planrail-{version}-cp310-abi3-{tag}.whl", "w") as wheel:
        wheel.writestr("planrail/_native.abi3.so", "")
        wheel.writestr(f"planrail-{version}.data/scripts/planrail{'.exe' * tag.startswith('win')}", executable)


@pytest.fixture
def packages(project: Project) -> Path:
    shutil.copy(built("*.tgz"), project.root / "planrail.tgz")
    with tarfile.open(project.root / f"planrail-{VERSION}.tar.gz", "w:gz") as sdist:
        sdist.addfile(tarfile.TarInfo(f"planrail-{VERSION}/PKG-INFO"))
    for tag, executable in EXECUTABLES.items():
        write_wheel(project.root, tag, executable)
    return project.root


def release(project: Project, code: int, tag: str = f"v{VERSION}") -> Result:
    options = ["--repository", "https://example.com/team/rails", "--tag", tag]
    return project.execute(sys.executable, REPOSITORY / ".ci/release.py", ".", *options, code=code)


def test_the_tarball_gets_every_executable_and_the_repository(project: Project, packages: Path) -> None:
    release(project, 0)
    sh("npm", "install", "--no-audit", "--prefix", project.temp, packages / "planrail.tgz", cwd=project.temp)
    package = project.temp / "node_modules/planrail"
    assert (
        json.loads((package / "package.json").read_text())["repository"]["url"]
        == "git+https://example.com/team/rails.git"
    )
    shipped = {path.parent.name: path for path in package.glob("npm/dist/bin/*/planrail*")}
    assert set(shipped) == {"linux-x64", "linux-arm64", "darwin-x64", "darwin-arm64", "win32-x64"}
    assert {path.stat().st_mode & 0o100 for path in shipped.values()} == {0o100}
    assert shipped["linux-x64"].read_bytes() == EXECUTABLES["manylinux_2_28_x86_64"]


FAULTS = {
    "one *-win_amd64.whl": lambda folder: next(folder.glob("*win_amd64.whl")).unlink(),
    "not built for darwin-x64": lambda folder: write_wheel(
        folder, "macosx_11_0_x86_64", EXECUTABLES["macosx_11_0_arm64"]
    ),
    "is not version": lambda folder: write_wheel(folder, "musllinux_1_2_aarch64", b"", "0.0.1"),
    "is damaged": lambda folder: next(folder.glob("*musllinux*")).write_text("cut short"),
    "one *.tar.gz": lambda folder: next(folder.glob("*.tar.gz")).unlink(),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_one_bad_package_stops_the_release(project: Project, packages: Path, fault: str) -> None:
    FAULTS[fault](packages)
    before = project.snapshot()
    assert fault in release(project, 1).stderr
    assert project.snapshot() == before


def test_the_tag_must_be_the_version(project: Project, packages: Path) -> None:
    assert "the tag is v0.0.1" in release(project, 1, "v0.0.1").stderr
