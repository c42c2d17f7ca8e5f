// The `planrail` command: the core's command line, with its checks run here.

import { enter } from "../engine.js";
import { PlanrailError } from "../errors.js";
import type { FinishedCheck, PendingCheck } from "../generated/types.js";
import { watchOutput } from "../watched-output.js";
import { os, v8 } from "./builtins.js";
import { NodeHost } from "./host.js";
import { INTERRUPTS } from "./process-group.js";
import { isScreen, Terminal } from "./terminal.js";

// Most commands end before checking the whole module, or optimising any of it, could pay. V8 complains of a flag
// that it does not know, so later versions keep their defaults.
if (Number.parseInt(process.versions.v8, 10) <= 13) {
  v8().setFlagsFromString("--wasm-lazy-compilation --wasm-lazy-validation --wasm-tiering-budget=200000000");
}

const host = new NodeHost();
const terminal = new Terminal();

/** Gives the exit code, or the check that the command waits for. */
function advance(finished?: FinishedCheck): number | PendingCheck {
  const words = process.argv.slice(2);
  const outcome = enter((bindings) => bindings.command(host, terminal, words, finished && JSON.stringify(finished)));
  return typeof outcome === "number" ? outcome : JSON.parse(outcome);
}

async function main(): Promise<number> {
  let outcome = advance();
  while (typeof outcome !== "number") {
    const interrupt = new AbortController();
    const onInterrupt = (signal: NodeJS.Signals) => interrupt.abort(signal);
    for (const signal of INTERRUPTS) process.on(signal, onInterrupt);
    // A person watches a check's output go by. An agent would pay for every line.
    const output = isScreen(2) ? watchOutput(host, outcome.check, (text) => terminal.writeErr(text)) : undefined;
    const result = await host.runCheck(outcome.check, { signal: interrupt.signal, onOutput: output?.add });
    output?.end();
    for (const signal of INTERRUPTS) process.off(signal, onInterrupt);
    outcome = advance({ session: outcome.session, result });
    if (interrupt.signal.aborted) return 128 + os().constants.signals[interrupt.signal.reason as NodeJS.Signals];
  }
  if (terminal.viewOrder) await (await import("../viewer/server.js")).serve(terminal.viewOrder, host, terminal);
  return terminal.finish(outcome);
}

function fail(error: unknown): number {
  if (!(error instanceof PlanrailError)) throw error;
  if (process.argv.includes("--json")) terminal.writeOut(`${JSON.stringify({ error }, null, 2)}\n`);
  else terminal.writeErr(`error[${error.code}]: ${error.message}\nhelp: ${error.help}\n`);
  return 2;
}

void main()
  .catch(fail)
  .then((code) => {
    process.exitCode = code;
  });
