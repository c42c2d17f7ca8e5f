// What `planrail/guard` exports.

export { load } from "./engine.js";
export { InvalidError, PlanrailError, RefusedError } from "./errors.js";
export { VERSION } from "./generated/constants.js";
export type { GuardrailsInput, ToolCall, Verdict } from "./generated/types.js";
export { Guard, type GuardOptions } from "./guard.js";
export type { Host } from "./host.js";
export { MemoryHost } from "./memory-host.js";
