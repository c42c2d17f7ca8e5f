// The one way into the wasm module.

import { defaultHost, loadModule } from "#platform";
import { type Bindings, instantiate } from "../.wasm/bindings.js";
import { InvalidError, invalid, RefusedError } from "./errors.js";
import type { ErrorReport } from "./generated/types.js";
import type { Host } from "./host.js";

let compiled: WebAssembly.Module | undefined;
let instance: Bindings | undefined;

export function enter<T>(work: (bindings: Bindings) => T): T {
  compiled ??= loadModule();
  instance ??= instantiate(compiled);
  try {
    return work(instance);
  } catch (thrown) {
    if (isReport(thrown)) {
      throw new (thrown.kind === "refused" ? RefusedError : InvalidError)(thrown, thrown.cause);
    }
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

export function call<Answer>(host: Host | undefined, operation: string, request: unknown, workspace?: unknown): Answer {
  const target = host ?? defaultHost();
  const requestText = toJson(request, "the request");
  const workspaceText = toJson(workspace, "the workspace's options");
  return JSON.parse(enter((bindings) => bindings.call(target, operation, requestText, workspaceText)));
}
