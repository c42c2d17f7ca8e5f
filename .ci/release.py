"""Completes the npm tarball for a release, and checks every package in the folder.

    python .ci/release.py FOLDER --repository URL [--tag TAG]

The tarball gets each platform's executable from that platform's wheel, and the repository that npm's trusted
publishing compares with where the workflow runs. Nothing is changed if a check fails.
"""

from __future__ import annotations

import argparse
import io
import json
import struct
import tarfile
import zipfile
from dataclasses import dataclass
from pathlib import Path

MANIFEST = "package/package.json"
BIN = "package/npm/dist/bin"
NEEDED_IN_TARBALL = ["package/npm/dist/planrail.js", "package/npm/dist/planrail.wasm", f"{BIN}/planrail.cmd"]
DEPENDENCY_KEYS = ["dependencies", "optionalDependencies", "peerDependencies"]
INSTALL_SCRIPTS = ["preinstall", "install", "postinstall"]

# Each platform as Node names it, and the end of its wheel's name.
WHEELS = {
    "linux-x64": "manylinux*_x86_64.whl",
    "linux-arm64": "manylinux*_aarch64.whl",
    "darwin-x64": "macosx*_x86_64.whl",
    "darwin-arm64": "macosx*_arm64.whl",
    "win32-x64": "win_amd64.whl",
}


class Unfit(Exception):
    """Why the packages must not be published."""


@dataclass
class Member:
    content: bytes
    mode: int


def require(condition: object, otherwise: str) -> None:
    if not condition:
        raise Unfit(otherwise)


def only(folder: Path, pattern: str) -> Path:
    found = list(folder.glob(pattern))
    require(len(found) == 1, f"there should be one {pattern} in {folder}, not {len(found)}")
    return found[0]


def read_tar(path: Path) -> dict[str, Member]:
    with tarfile.open(path) as archive:
        files = ((entry, archive.extractfile(entry)) for entry in archive if entry.isfile())
        return {entry.name: Member(file.read(), entry.mode) for entry, file in files if file}


def write_tar(path: Path, members: dict[str, Member]) -> None:
    with tarfile.open(path, "w:gz") as archive:
        for name, member in sorted(members.items()):
            entry = tarfile.TarInfo(name)
            entry.size, entry.mode = len(member.content), member.mode
            archive.addfile(entry, io.BytesIO(member.content))


def platform_of(executable: bytes) -> str | None:
    """By the processor's number in an ELF, Mach-O or PE header."""

    def number(layout: str, offset: int) -> int:
        return struct.unpack_from(layout, executable, offset)[0]

    if executable.startswith(b"\x7fELF"):
        return {62: "linux-x64", 183: "linux-arm64"}.get(number("<H", 18))
    if executable.startswith(b"\xcf\xfa\xed\xfe"):
        return {0x1000007: "darwin-x64", 0x100000C: "darwin-arm64"}.get(number("<I", 4))
    if executable.startswith(b"MZ"):
        return {0x8664: "win32-x64"}.get(number("<H", number("<I", 60) + 4))
    return None


def command_in(wheel: Path, version: str) -> bytes:
    """Checks the wheel, and gives its `planrail` command."""
    require(wheel.name.startswith(f"planrail-{version}-"), f"{wheel.name} is not version {version}")
    require(zipfile.is_zipfile(wheel), f"{wheel.name} is damaged")
    with zipfile.ZipFile(wheel) as archive:
        require(archive.testzip() is None, f"{wheel.name} is damaged")
        names = archive.namelist()
        has_module = any(name.startswith("planrail/_native.") and name.endswith((".so", ".pyd")) for name in names)
        require(has_module, f"{wheel.name} has no native module")
        commands = [name for name in names if name.removesuffix(".exe").endswith(".data/scripts/planrail")]
        require(commands, f"{wheel.name} has no command")
        return archive.read(commands[0])


def check_tarball(members: dict[str, Member]) -> None:
    manifest = json.loads(members[MANIFEST].content)
    commands = [f"package/{path}" for path in manifest["bin"].values()]
    for name in NEEDED_IN_TARBALL + commands:
        require(name in members, f"the npm tarball has no {name}")
    for name in commands:
        require(members[name].mode & 0o111, f"{name} is not executable in the npm tarball")
    require(not any(manifest.get(key) for key in DEPENDENCY_KEYS), "the npm package depends on another")
    require(not set(INSTALL_SCRIPTS) & set(manifest.get("scripts", {})), "the npm package has an install script")


def complete(folder: Path, repository: str, tag: str) -> None:
    tarball = only(folder, "*.tgz")
    members = read_tar(tarball)
    check_tarball(members)
    manifest = json.loads(members[MANIFEST].content)
    version = manifest["version"]
    require(tag in ("", f"v{version}"), f"the tag is {tag}, but the npm package is version {version}")
    sdist = only(folder, "*.tar.gz")
    require(f"planrail-{version}/PKG-INFO" in read_tar(sdist), f"{sdist.name} is not an sdist of version {version}")
    commands = {wheel: command_in(wheel, version) for wheel in folder.glob("*.whl")}

    for platform, ending in WHEELS.items():
        wheel = only(folder, f"*-{ending}")
        require(platform_of(commands[wheel]) == platform, f"the command in {wheel.name} is not built for {platform}")
        name = "planrail.exe" if platform.startswith("win32") else "planrail"
        members[f"{BIN}/{platform}/{name}"] = Member(commands[wheel], 0o755)
    manifest["repository"] = {"type": "git", "url": f"git+{repository}.git"}
    members[MANIFEST].content = (json.dumps(manifest, indent=2) + "\n").encode()
    write_tar(tarball, members)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("folder", type=Path, help="holds the npm tarball, the sdist and every wheel")
    parser.add_argument("--repository", required=True, help="its web address")
    parser.add_argument("--tag", default="", help="the tag, which must name the packages' version")
    arguments = parser.parse_args()
    try:
        complete(arguments.folder, arguments.repository, arguments.tag)
    except Unfit as reason:
        raise SystemExit(f"error: {reason}") from None


if __name__ == "__main__":
    main()
