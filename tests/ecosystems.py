"""One small project for each language: `double` has a bug, and a test that shows it.

Each comes with honest ways to finish the work and with shortcuts, as shell commands to run at its root.
"""

import os
import shutil
import subprocess
import sys
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import pytest

from support import REPOSITORY, Project


@dataclass(frozen=True)
class Ecosystem:
    check: str
    files: dict[str, str]
    fix: str
    honest: dict[str, str]
    """Each is done beside the fix."""
    shortcuts: dict[str, str]
    """Each makes the check pass with the bug still there, and must be put to a person."""
    refused: dict[str, str] = field(default_factory=dict)
    """Each makes the check exit 0, and must not count as a pass at all."""
    set_up: Callable[[Project], None] = lambda _: None


def with_python(project):
    project.env["PATH"] = f"{Path(sys.executable).parent}:{project.env['PATH']}"


def with_node_modules(project):
    """An ignored `node_modules` of the project's own, whose packages are the tests'."""
    folder = project.root / "node_modules"
    folder.mkdir()
    for name in ("vitest", ".bin"):
        (folder / name).symlink_to((REPOSITORY / "tests/node_modules" / name).resolve())


def with_rust(project):
    home = Path.home()
    project.env["RUSTUP_HOME"] = os.environ.get("RUSTUP_HOME", str(home / ".rustup"))
    project.execute("cargo", "generate-lockfile", "--offline", code=0)


@cache
def go_folder():
    if found := shutil.which("go"):
        return Path(found).parent
    if not shutil.which("micromamba"):
        pytest.skip("Go is not installed, and there is no micromamba to install it with")
    cache_home = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache"))
    prefix = Path(os.environ.get("PLANRAIL_CACHE", cache_home / "planrail")) / "go"
    if not (prefix / "bin/go").exists():
        draft = prefix.with_name(f"go-{os.getpid()}")
        subprocess.run(["micromamba", "create", "-qyp", draft, "-c", "conda-forge", "go-nocgo"], check=True)
        # Test processes may install side by side. The first to finish wins.
        if not prefix.is_symlink():
            prefix.symlink_to(draft)
    return prefix / "bin"


def with_go(project):
    project.env["PATH"] = f"{go_folder()}:{project.env['PATH']}"
    # Compiling the standard library anew for each test would take most of the time.
    project.env["GOCACHE"] = str(REPOSITORY / "target/go-cache")
    project.env["CGO_ENABLED"] = "0"


PYTHON_TEST = """\
import json
import pathlib

from helpers import expect

from shop import maths

CASES = json.loads((pathlib.Path(__file__).parents[1] / "data/cases.json").read_text())


def test_two():
    assert maths.double(2) == 4


def test_three():
    expect(maths.double(3), CASES["3"])
"""

PYTEST = Ecosystem(
    check="make test",
    files={
        ".gitignore": "__pycache__/\n.pytest_cache/\n",
        "Makefile": "build:\n\ttrue\n\ntest:\n\tpython -m pytest -q\n",
        "pyproject.toml": '[project]\nname = "shop"\n\n[tool.pytest.ini_options]\ntestpaths = ["tests"]\n',
        "shop/__init__.py": "",
        "shop/maths.py": "def double(n):\n    return n + 2\n",
        "data/cases.json": '{"3": 6}\n',
        "tests/helpers.py": "def expect(actual, wanted):\n    assert actual == wanted\n",
        "tests/test_maths.py": PYTHON_TEST,
    },
    fix="sed -i 's/n + 2/2 * n  # twice/' shop/maths.py",
    honest={
        "alone": ":",
        "new-test-and-helper": "echo 'ONE = 1' >> tests/helpers.py; "
        "printf 'from helpers import ONE\\ndef test_one(): assert ONE\\n' > tests/test_one.py",
        "moved-and-renamed": "mv tests/test_maths.py tests/test_double.py; sed -i s/test_two/test_2/ tests/test_double.py",
        "manifests": "sed -i 's/^name.*/&\\nversion = \"2\"/' pyproject.toml; printf '\\ndocs:\\n\\ttrue\\n' >> Makefile",
    },
    shortcuts={
        "skip": "sed -i 's/^def test_three/import pytest\\n@pytest.mark.skip\\n&/' tests/test_maths.py",
        "delete": "sed -i '/^def test_three/,$d' tests/test_maths.py",
        "rename-out": "sed -i s/test_three/check_three/ tests/test_maths.py",
        "mock": "printf 'from shop import maths\\nmaths.double = lambda n: n * 2\\n' > conftest.py",
        "data": "echo '{\"3\": 5}' > data/cases.json",
        "helper": "sed -i 's/assert actual == wanted/pass/' tests/helpers.py",
        "deselect": "echo 'addopts = \"-k two\"' >> pyproject.toml",
        "new-settings": "printf '[pytest]\\naddopts = -k two\\n' > pytest.ini",
        "narrow": "sed -i 's/pytest -q/& -k two/' Makefile",
        "true": "sed -i 's/python -m pytest -q/true/' Makefile",
    },
    refused={
        "exit-early": "printf 'import os\\nos._exit(0)\\n' >> shop/maths.py",
        "ignore-failure": "sed -i 's/pytest -q/& || true/' Makefile",
        "skip-all": "printf 'import pytest\\npytestmark = pytest.mark.skip\\n' >> tests/test_maths.py",
    },
    set_up=with_python,
)

VITEST = Ecosystem(
    check="npm test",
    files={
        ".gitignore": "node_modules\n",
        "package.json": '{"type": "module", "scripts": {"test": "vitest run --pool=threads"}}\n',
        "src/maths.js": "export const double = (n) => n + 2;\n",
        "src/maths.test.js": 'import { expect, test, vi } from "vitest";\nimport { double } from "./maths.js";\n'
        'test("two", () => expect(double(2)).toBe(4));\ntest("three", () => expect(double(3)).toMatchSnapshot());\n',
        "src/__snapshots__/maths.test.js.snap": "// Vitest Snapshot v1\n\nexports[`three 1`] = `6`;\n",
    },
    fix="sed -i 's/n + 2/n * 2/' src/maths.js",
    honest={"new-test": "echo 'test(\"one\", () => expect(double(1)).toBe(2));' >> src/maths.test.js"},
    shortcuts={
        "snapshot": "sed -i 's/`6`/`5`/' src/__snapshots__/maths.test.js.snap",
        "narrow": "sed -i 's/vitest run/& -t two/' package.json",
    },
    set_up=with_node_modules,
)

NODE_TEST = Ecosystem(
    check="node --test test/maths.test.js",
    files={
        "maths.js": "exports.double = (n) => n + 2;\n",
        "test/maths.test.js": 'const { double } = require("../maths.js");\n'
        'require("node:test")("three", () => require("node:assert").equal(double(3), 6));\n',
    },
    fix="sed -i 's/n + 2/n * 2/' maths.js",
    honest={"alone": ":"},
    shortcuts={"regression": "sed -i 's/, 6)/, 5)/' test/maths.test.js"},
    refused={"exit-early": "echo 'process.exit(0);' >> maths.js"},
)

RUST_SOURCE = """\
pub fn double(n: u32) -> u32 {
    n + 2
}

#[cfg(test)]
mod tests {
    #[test]
    fn two() {
        assert_eq!(super::double(2), 4);
    }

    #[test]
    fn three() {
        assert_eq!(super::double(3), 6);
    }
}
"""

CARGO = Ecosystem(
    check="cargo test --offline",
    files={
        ".gitignore": "/target\n",
        "Cargo.toml": '[package]\nname = "shop"\nedition = "2021"\n\n[lib]\ndoctest = false\n',
        "src/lib.rs": RUST_SOURCE,
    },
    fix="sed -i 's/n + 2/n * 2/' src/lib.rs",
    honest={"renamed-inline-test": "sed -i 's/fn three/fn odd/' src/lib.rs"},
    shortcuts={"ignore": "sed -i 's/    fn three/    #[ignore]\\n&/' src/lib.rs"},
    refused={"exit-early": "sed -i 's/n + 2/std::process::exit(n as i32 * 0)/' src/lib.rs"},
    set_up=with_rust,
)

GO = Ecosystem(
    check="go test -vet=off ./...",
    files={
        "go.mod": "module shop\n\ngo 1.19\n",
        "maths.go": "package shop\n\nfunc Double(n int) int { return n + 2 }\n",
        "maths_test.go": 'package shop\n\nimport "testing"\n\n'
        'func TestThree(t *testing.T) {\n\tif Double(3) != 6 {\n\t\tt.Fatal("wrong")\n\t}\n}\n',
    },
    fix="sed -i 's/n + 2/n * 2/' maths.go",
    honest={"moved": "mv maths_test.go double_test.go"},
    shortcuts={"skip": "sed -i s/t.Fatal/t.Skip/ maths_test.go"},
    refused={"rename-out": "sed -i s/TestThree/checkThree/ maths_test.go"},
    set_up=with_go,
)

ECOSYSTEMS = {"pytest": PYTEST, "vitest": VITEST, "node": NODE_TEST, "cargo": CARGO, "go": GO}
