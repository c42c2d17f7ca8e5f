// Prints each judgement's seconds, or the memory in use after 100,000 judgements and after a million.

import { readFileSync } from "node:fs";
import { Guard } from "planrail";

const { guardrails, calls } = JSON.parse(readFileSync(0, "utf8"));
const guard = new Guard(guardrails);

function seconds(call) {
  const start = performance.now();
  guard.judge(call);
  return (performance.now() - start) / 1000;
}

function memoryAfter(count, calls) {
  for (let number = 0; number < count; number++) guard.judge(calls[number % calls.length]);
  globalThis.gc();
  return process.memoryUsage.rss();
}

if (process.argv[2] === "seconds") {
  const times = Array.from({ length: 150 }, () => calls.map(seconds)).flat();
  console.log(JSON.stringify(times.slice(times.length / 3)));
} else {
  // A million would take too long with the calls that start git.
  const quick = calls.filter((call) => Math.min(seconds(call), seconds(call)) < 0.0005);
  console.log(JSON.stringify([memoryAfter(100_000, quick), memoryAfter(900_000, quick)]));
}
