// What a thread of `threads.ts` runs: one call after another, on this machine.

import { callEncoded, type EncodedCall, useModule } from "../engine.js";
import type { PlanrailError } from "../errors.js";
import type { ErrorReport, ProcessId } from "../generated/types.js";
import { workerThreads } from "./builtins.js";
import { NodeHost } from "./host.js";

export interface Job {
  call: EncodedCall;
  module: WebAssembly.Module;
  /** As the caller has it now. A thread's own copy dates from its start. */
  env: NodeJS.ProcessEnv;
  /** The caller, which this thread does not outlive, is named as the holder of any lock. */
  holder: ProcessId;
}

export type JobResult = { answer: string } | { error: ErrorReport };

function perform({ call, module, env, holder }: Job): JobResult {
  useModule(module);
  process.env = env;
  try {
    return { answer: callEncoded(Object.assign(new NodeHost(), { process: () => holder }), call) };
  } catch (error) {
    return { error: (error as PlanrailError).toJSON() };
  }
}

const { parentPort } = workerThreads();
parentPort?.on("message", (job: Job) => parentPort.postMessage(perform(job)));
