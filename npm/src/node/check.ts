// Running one check: within its time, with its output bounded.

import type { CheckEnding, CheckRequest, CheckResult } from "../generated/types.js";
import type { CheckControls } from "../host.js";
import { endGroup, type Group, signalGroup, startGroup } from "./process-group.js";
import { Watchdog } from "./watchdog.js";

/** How long a check has to tidy up, between being asked to end and being ended. */
const TIME_TO_END = 2000;
/** How long to wait for the output of what the check left running. */
const TIME_TO_DRAIN = 250;
const LONGEST_TIMER = 2 ** 31 - 1;

/** Keeps the two ends of the output. */
class Ends {
  private readonly head: Buffer[] = [];
  private readonly tail: Buffer[] = [];
  private headRoom: number;
  private tailRoom: number;
  omitted = 0;

  constructor(limit: number) {
    this.headRoom = Math.floor(limit / 2);
    this.tailRoom = limit - this.headRoom;
  }

  add(chunk: Buffer): void {
    const taken = Math.min(this.headRoom, chunk.length);
    if (taken > 0) this.head.push(chunk.subarray(0, taken));
    if (taken < chunk.length) this.tail.push(chunk.subarray(taken));
    this.headRoom -= taken;
    this.tailRoom -= chunk.length - taken;
    while (this.tailRoom < 0) {
      const oldest = this.tail.shift() as Buffer;
      const dropped = Math.min(-this.tailRoom, oldest.length);
      if (dropped < oldest.length) this.tail.unshift(oldest.subarray(dropped));
      this.tailRoom += dropped;
      this.omitted += dropped;
    }
  }

  text(): string {
    return Buffer.concat([...this.head, ...this.tail]).toString();
  }
}

export async function runCheck(check: CheckRequest, { signal, onOutput }: CheckControls): Promise<CheckResult> {
  const started = performance.now();
  const ends = new Ends(check.max_output_bytes);
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  const stop = new AbortController();
  const failures: unknown[] = [];
  const stream = (text: string) => {
    try {
      if (text && failures.length === 0) onOutput?.(text);
    } catch (error) {
      failures.push(error);
      cancel();
    }
  };
  const cancel = () => stop.abort("cancelled");
  const timer = setTimeout(() => stop.abort("timed_out"), Math.min(check.timeout_ms, LONGEST_TIMER));
  signal?.addEventListener("abort", cancel);

  let outcome: Outcome = { ending: "cancelled", exit_code: null };
  let watchdog: Watchdog | undefined;
  try {
    if (!signal?.aborted) {
      watchdog = new Watchdog();
      const group = startGroup(check.command, check.cwd);
      watchdog.watch(group.leader);
      group.output.on("data", (chunk: Buffer) => {
        ends.add(chunk);
        if (onOutput) stream(decoder.decode(chunk, { stream: true }));
      });
      outcome = await supervise(group, stop.signal);
    }
  } catch (error) {
    ends.add(Buffer.from(`could not start sh in ${check.cwd}: ${(error as Error).message}`));
    outcome = { ending: "not_started", exit_code: null };
  }
  await watchdog?.finish(outcome.ending === "exited");
  clearTimeout(timer);
  signal?.removeEventListener("abort", cancel);
  stream(decoder.decode());
  if (failures.length > 0) throw failures[0];
  const duration_ms = Math.floor(performance.now() - started);
  return { ...outcome, output: ends.text(), omitted_bytes: ends.omitted, duration_ms };
}

interface Outcome {
  ending: CheckEnding;
  exit_code: number | null;
}

/** `stop`'s reason is the ending to report. */
async function supervise({ leader, output }: Group, stop: AbortSignal): Promise<Outcome> {
  const drained = new Promise((resolve) => output.on("close", resolve).on("error", resolve));
  const exited = new Promise<number | null>((resolve, reject) => leader.on("exit", resolve).on("error", reject));
  const stopped = new Promise((resolve) => stop.addEventListener("abort", resolve));
  try {
    await Promise.race([exited, stopped]);
    const ending: CheckEnding | undefined = stop.reason;
    if (ending) signalGroup(leader, "SIGTERM");
    await within(ending ? TIME_TO_END : TIME_TO_DRAIN, Promise.all([exited, drained]));
    signalGroup(leader, "SIGKILL");
    const code = await exited;
    await within(TIME_TO_DRAIN, drained);
    return ending ? { ending, exit_code: null } : { ending: code === null ? "killed" : "exited", exit_code: code };
  } finally {
    endGroup(leader);
    output.destroy();
  }
}

function within(milliseconds: number, work: Promise<unknown>): Promise<unknown> {
  let timer: NodeJS.Timeout;
  const late = new Promise((resolve) => {
    timer = setTimeout(resolve, milliseconds);
  });
  return Promise.race([work, late]).finally(() => clearTimeout(timer));
}
