// The loop behind `validate`: the core names a check, a runner runs it, and the core is told the result.

import { defaultHost } from "#platform";
import type { Connection } from "./connection.js";
import { invalid } from "./errors.js";
import type * as types from "./generated/types.js";
import type { CheckControls, CheckRunner } from "./host.js";
import { load } from "./load.js";
import { watchOutput } from "./watched-output.js";

export interface CheckOptions extends CheckControls {
  /** Is given each check's output line by line, without secrets. */
  onOutput?: ((text: string) => void) | undefined;
  /** Is told of each check before it runs. */
  onCheck?: ((check: types.CheckRequest) => void) | undefined;
  /** Runs the checks, in place of the host's `runCheck`. */
  runner?: CheckRunner | undefined;
}

export interface ValidateOptions extends Omit<types.ValidateRequest, "finished">, CheckOptions {}

interface Step<Report> {
  pending: types.PendingCheck | null;
  report: Report;
}

const CANCELLED: types.CheckResult = { ending: "cancelled" };

export async function withChecks<Report>(
  connection: Connection,
  operation: string,
  options: CheckOptions,
): Promise<Report> {
  const { signal, onCheck, onOutput, runner = connection.runCheck, ...request } = options;
  signal?.throwIfAborted();
  const own_runner = options.runner !== undefined;
  const send = (finished: types.FinishedCheck | undefined, abortedBy?: AbortSignal) =>
    connection.send<Step<Report>>(
      operation,
      { own_runner, ...request, finished },
      { mayRunChecks: !own_runner, signal: abortedBy },
    );
  let { pending, report } = await send(undefined, signal);
  while (pending) {
    if (!runner) {
      throw invalid("unsupported", "this host cannot run checks", "pass a `runner`, or give the host a `runCheck`");
    }
    if (onOutput) await load();
    const output = onOutput && watchOutput(connection.host ?? defaultHost(), pending.check, onOutput);
    let result = CANCELLED;
    if (!signal?.aborted) onCheck?.(pending.check);
    try {
      if (!signal?.aborted) result = await runner(pending.check, { signal, onOutput: output?.add });
      output?.end();
    } catch (error) {
      if (!signal?.aborted) throw error;
    }
    // The core is told of an abort too, so that it keeps the proof so far and clears up.
    const isAborted = signal?.aborted;
    ({ pending, report } = await send({ session: pending.session, result: isAborted ? CANCELLED : result }));
    if (isAborted) break;
  }
  signal?.throwIfAborted();
  return report;
}
