"""The real agent clients that the tests drive. Each is installed from npm on first use, outside the checkout.

`python tests/agents/clients.py [NAME...]` installs them ahead of time.
"""

from __future__ import annotations

import os
import platform
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Release:
    package: str
    version: str
    program: str


# Some clients are taken from their platform package, so that no install script has to run.
PLATFORM = f"{sys.platform}-{'arm64' if platform.machine() in ('arm64', 'aarch64') else 'x64'}"

RELEASES = {
    "pi": Release("@earendil-works/pi-coding-agent", "0.74.2", "dist/cli.js"),
    "claude": Release(f"@anthropic-ai/claude-code-{PLATFORM}", "2.1.358", "claude"),
    "codex": Release("@openai/codex", "0.177.3", "bin/codex.js"),
    "gemini": Release("@google/gemini-cli", "0.72.0", "bundle/gemini.js"),
    "opencode": Release(f"opencode-{PLATFORM}", "1.19.6", "bin/opencode"),
    "opencode2": Release(f"@opencode/cli-{PLATFORM}", "2.2.5", "bin/opencode"),
}


def program(name: str) -> Path:
    """The client's executable, installed if it is not in the cache yet."""
    release = RELEASES[name]
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "planrail" / "agents"
    folder = cache / f"{name}-{release.version}"
    finished = folder / "installed"
    if not finished.exists():
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir(parents=True)
        (folder / "package.json").write_text('{"private": true}\n')
        install = ["npm", "install", "--no-audit", "--ignore-scripts", f"{release.package}@{release.version}"]
        subprocess.run(install, cwd=folder, check=True)
        finished.touch()
    return folder / "node_modules" / release.package / release.program


if __name__ == "__main__":
    for client in sys.argv[1:] or RELEASES:
        print(program(client))
