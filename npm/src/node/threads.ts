// `#threads` in Node: calls on this machine run on worker threads, so that the event loop goes on.

import type { Worker } from "node:worker_threads";
import THREAD_SOURCE from "#thread-source";
import { callEncoded, compile, type EncodedCall } from "../engine.js";
import { fromReport, invalid } from "../errors.js";
import type { Host } from "../host.js";
import { workerThreads } from "./builtins.js";
import { NodeHost } from "./host.js";
import type { Job, JobResult } from "./thread-main.js";

/** More than one, so that a call which waits for a lock does not hold up every other project. */
const MOST_THREADS = 4;

const idle: Worker[] = [];
const waiting: (() => void)[] = [];
let busy = 0;

export async function callOnThisMachine(call: EncodedCall): Promise<string> {
  const host = new NodeHost();
  const job: Job = { call, env: { ...process.env }, holder: host.process(), module: await compile() };
  if (busy < MOST_THREADS) busy++;
  else await new Promise<void>((resolve) => waiting.push(resolve));
  try {
    const thread = idle.pop() ?? startThread();
    if (!thread) return callEncoded(host, call);
    const result = await perform(thread, job);
    idle.push(thread);
    if ("error" in result) throw fromReport(result.error);
    return result.answer;
  } finally {
    // The place goes straight to the next in line, so that no newcomer can take it first.
    const next = waiting.shift();
    if (next) next();
    else busy--;
  }
}

/** Nothing, where this program may not have threads. */
function startThread(): Worker | undefined {
  // A thread that starts without the program's options would be free of its `--permission` too.
  if ("permission" in process && process.permission) return undefined;
  try {
    // The program's own options, such as `--input-type` or a loader, are not meant for this script.
    return new (workerThreads().Worker)(THREAD_SOURCE, { eval: true, execArgv: [] });
  } catch {
    return undefined;
  }
}

/** The thread keeps the program alive only while it works. */
function perform(thread: Worker, job: Job): Promise<JobResult> {
  return new Promise((resolve, reject) => {
    const onEnd = (cause: unknown) =>
      reject(invalid("internal-error", `planrail's thread stopped: ${cause}`, "try the call again", cause));
    thread.on("error", onEnd).on("exit", onEnd);
    thread.once("message", (result: JobResult) => {
      thread.off("error", onEnd).off("exit", onEnd).unref();
      resolve(result);
    });
    thread.ref();
    thread.postMessage(job);
  });
}

/** A workspace needs no host of its own: every thread sees the same machine. */
export function hostToKeep(): Host | undefined {
  return undefined;
}
