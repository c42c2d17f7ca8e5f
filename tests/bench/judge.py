"""Prints each judgement's seconds, or the memory in use after 100,000 judgements and after a million."""

import json
import os
import subprocess
import sys
import time
from typing import Any

import planrail

job = json.load(sys.stdin)
guard = planrail.Guard(job["guardrails"])


def seconds(call: Any) -> float:
    start = time.perf_counter()
    guard.judge(call)
    return time.perf_counter() - start


def memory_after(count: int, calls: list[Any]) -> int:
    for number in range(count):
        guard.judge(calls[number % len(calls)])
    # The peak from `getrusage` would include that of the process that started this one.
    return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(os.getpid())])) * 1024


if sys.argv[1] == "seconds":
    times = [seconds(call) for _ in range(150) for call in job["calls"]]
    print(times[len(times) // 3 :])
else:
    # A million would take too long with the calls that start git.
    quick = [call for call in job["calls"] if min(seconds(call), seconds(call)) < 0.0005]
    print([memory_after(100_000, quick), memory_after(900_000, quick)])
