// The one way into the wasm module.

import { defaultHost, loadModule, loadModuleAsync } from "#platform";
import { type Bindings, instantiate, instantiateAsync } from "../.wasm/bindings.js";
import { fromReport, invalid } from "./errors.js";
import type { ErrorReport } from "./generated/types.js";
import type { Host } from "./host.js";

let compiled: WebAssembly.Module | undefined;
let compiling: Promise<WebAssembly.Module> | undefined;
let instance: Bindings | undefined;

export async function instantiateInBackground(): Promise<void> {
  if (instance) return;
  const fresh = await instantiateAsync(await compile());
  // A call that was made meanwhile has an instance already, which may hold guards.
  instance ??= fresh;
}

export async function compile(): Promise<WebAssembly.Module> {
  if (compiled) return compiled;
  compiling ??= loadModuleAsync().finally(() => {
    compiling = undefined;
  });
  const module = await compiling;
  compiled ??= module;
  return compiled;
}

/** For a thread that is handed the module which its parent compiled. */
export function useModule(module: WebAssembly.Module): void {
  compiled = module;
}

export function enter<T>(work: (bindings: Bindings) => T): T {
  compiled ??= loadModule();
  instance ??= instantiate(compiled);
  try {
    return work(instance);
  } catch (thrown) {
    if (isReport(thrown)) throw fromReport(thrown, thrown.cause);
    // A trap skips Rust's clean-up, so the next call starts afresh.
    instance = undefined;
    throw invalid("internal-error", `planrail stopped: ${thrown}`, "please report this, with the input", thrown);
  }
}

function isReport(thrown: unknown): thrown is ErrorReport & { cause?: unknown } {
  return typeof thrown === "object" && thrown !== null && "code" in thrown && "help" in thrown;
}

export function toJson(value: unknown, name: string): string {
  try {
    return JSON.stringify(value) ?? "null";
  } catch (cause) {
    if (cause instanceof RangeError) {
      throw invalid("limit-exceeded", `${name} is too large or too deeply nested`, "send a smaller input", cause);
    }
    throw invalid("invalid-input", `${name} cannot be written as JSON`, "send plain data, with no cycles", cause);
  }
}

/** One call, as the module takes it: the request and the workspace's options are JSON. */
export interface EncodedCall {
  operation: string;
  request: string;
  workspace: string;
}

export function encode(operation: string, request: unknown, workspace?: unknown): EncodedCall {
  return {
    operation,
    request: toJson(request, "the request"),
    workspace: toJson(workspace, "the workspace's options"),
  };
}

/** Gives the answer as JSON. */
export function callEncoded(host: Host, { operation, request, workspace }: EncodedCall): string {
  return enter((bindings) => bindings.call(host, operation, request, workspace));
}

export function call<Answer>(host: Host | undefined, operation: string, request: unknown, workspace?: unknown): Answer {
  return JSON.parse(callEncoded(host ?? defaultHost(), encode(operation, request, workspace)));
}
