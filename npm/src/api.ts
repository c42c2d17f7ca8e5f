// What both entries export.

export { type AsyncOpenOptions, AsyncWorkspace } from "./async-workspace.js";
export { type AuditOptions, audit } from "./audit.js";
export type { ValidateOptions } from "./checks.js";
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
export { load } from "./load.js";
export { MemoryHost } from "./memory-host.js";
export type { Exec, ExecResult } from "./remote.js";
export type { InferTrackOptions, TrackModel } from "./track.js";
export { type VerifyOptions, verify } from "./verify.js";
export { type OpenOptions, Workspace } from "./workspace.js";
export type { ToolDescription, WrapToolOptions } from "./wrap-tool.js";
