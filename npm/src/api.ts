// What both entries export.

export {
  type ClaudeAgentHooks,
  type ClaudeAgentHooksOptions,
  type ClaudeHookOutput,
  claudeAgentHooks,
} from "./claude-agent-sdk.js";
export { InvalidError, PlanrailError, RefusedError } from "./errors.js";
export { VERSION } from "./generated/constants.js";
export * from "./generated/functions.js";
export * from "./generated/types.js";
export { Guard, type GuardOptions } from "./guard.js";
export type { CheckControls, CheckRunner, GitOutput, Host, HostOptions } from "./host.js";
export { MemoryHost } from "./memory-host.js";
export { type VerifyOptions, verify } from "./verify.js";
export {
  type InferTrackOptions,
  type OpenOptions,
  type TrackModel,
  type ValidateOptions,
  Workspace,
} from "./workspace.js";
