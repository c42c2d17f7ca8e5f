"""Makes Python import the scratch copy's code wherever an editable install would lead to the project's own."""

from __future__ import annotations

import atexit
import contextlib
import os
import sys

ROOT = os.path.realpath(os.environ["PLANRAIL_TRIAL_ROOT"])
COPY = os.environ["PLANRAIL_TRIAL_COPY"]
HERE = os.path.dirname(__file__)
ENVIRONMENTS = [os.path.realpath(prefix) for prefix in (sys.prefix, sys.base_prefix)]


def is_below(folder: str, path: str) -> bool:
    return path == folder or path.startswith(folder + os.sep)


def in_copy(path: str) -> str:
    real = os.path.realpath(path)
    is_library = "site-packages" in real or any(is_below(folder, real) for folder in ENVIRONMENTS)
    return COPY + real[len(ROOT) :] if is_below(ROOT, real) and not is_library else path


def redirect_editable_installs() -> None:
    sys.path[:] = [in_copy(entry) for entry in sys.path]
    for name, module in list(sys.modules.items()):
        if name.startswith("__editable__"):
            module.MAPPING.update({package: in_copy(path) for package, path in module.MAPPING.items()})
            for paths in getattr(module, "NAMESPACES", {}).values():
                paths[:] = map(in_copy, paths)


def report_stray_imports() -> None:
    """Other ways of installing may still lead to the project. Then the trial shows nothing."""
    files = [getattr(module, "__dict__", {}).get("__file__") for module in list(sys.modules.values())]
    if any(isinstance(file, str) and in_copy(file) != file for file in files):
        with open(os.path.join(HERE, "strayed"), "w"):
            pass


def run_the_hidden_sitecustomize() -> None:
    sys.path[:] = [entry for entry in sys.path if entry != HERE]
    this = sys.modules.pop("sitecustomize")
    with contextlib.suppress(ImportError):
        import sitecustomize  # noqa: F401
    sys.modules.setdefault("sitecustomize", this)


redirect_editable_installs()
atexit.register(report_stray_imports)
run_the_hidden_sitecustomize()
