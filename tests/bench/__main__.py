"""Prints every benchmark, or those that are named, as a Markdown table."""

from __future__ import annotations

import gzip
import sys
import tempfile
from pathlib import Path

from . import globs, hooks, judging, scaling, validating, verifying
from .measure import NPM, report


def module_size(_: Path) -> None:
    size = len(gzip.compress(Path(NPM[1]).with_name("planrail.wasm").read_bytes()))
    report("The wasm module, gzipped", size, "the limit", 900e3, 1, lambda size: f"{size / 1e3:.0f} KB")


BENCHMARKS = {
    benchmark.__name__: benchmark
    for benchmark in (
        hooks.npm_pre_tool,
        hooks.pre_tool,
        hooks.many_steps,
        hooks.post_tool,
        judging.latency,
        verifying.openspec,
        verifying.large_plan,
        globs.many_globs,
        validating.final_validation,
        scaling.large_file,
        scaling.one_check,
        scaling.many_checks,
        scaling.audit,
        hooks.long_log,
        judging.memory,
        module_size,
    )
}

if unknown := set(sys.argv[1:]) - set(BENCHMARKS):
    sys.exit(f"no benchmark is named {', '.join(unknown)}; there are {', '.join(BENCHMARKS)}")
print("| Work | Figure | Baseline | Ratio | Target |\n|---|---|---|---|---|")
for name in sys.argv[1:] or BENCHMARKS:
    with tempfile.TemporaryDirectory() as folder:
        BENCHMARKS[name](Path(folder))
