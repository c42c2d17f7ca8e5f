// What `planrail/guard` exports.

export { InvalidError, PlanrailError, RefusedError } from "./errors.js";
export { VERSION } from "./generated/constants.js";
export type { GuardrailsInput, ToolCall, Verdict } from "./generated/types.js";
export { Guard, type GuardOptions } from "./guard.js";
export type { Host } from "./host.js";
export { load } from "./load.js";
export { MemoryHost } from "./memory-host.js";
