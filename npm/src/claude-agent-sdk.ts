import { localConnection } from "./connection.js";
import type { HookAnswer, HookEvent } from "./generated/types.js";
import type { HostOptions } from "./host.js";

const EVENTS = {
  PreToolUse: "pre-tool",
  PostToolUse: "post-tool",
  PostToolUseFailure: "post-tool",
  UserPromptSubmit: "prompt",
  SessionStart: "session-start",
  PreCompact: "pre-compact",
  Stop: "stop",
} as const satisfies Record<string, HookEvent>;

export interface ClaudeAgentHooksOptions extends HostOptions {
  /** A folder of the project, for when the session's own folder is not in one. */
  root?: string;
}

/** What a hook answers. It is empty when planrail has no opinion. */
export interface ClaudeHookOutput {
  decision?: "block";
  reason?: string;
  systemMessage?: string;
  hookSpecificOutput?:
    | {
        hookEventName: "PreToolUse";
        permissionDecision?: "deny" | "ask";
        permissionDecisionReason?: string;
        additionalContext?: string;
      }
    | {
        hookEventName: "PostToolUse" | "PostToolUseFailure" | "UserPromptSubmit" | "SessionStart";
        additionalContext: string;
      };
}

export type ClaudeAgentHooks = Record<
  keyof typeof EVENTS,
  { hooks: ((input: unknown) => Promise<ClaudeHookOutput>)[] }[]
>;

/** Hooks for the Claude Agent SDK: `query({ prompt, options: { hooks: claudeAgentHooks() } })`. */
export function claudeAgentHooks({ root, host }: ClaudeAgentHooksOptions = {}): ClaudeAgentHooks {
  const callback = (event: HookEvent) => async (input: unknown) => {
    try {
      // As text, a payload that the engine cannot read is answered instead of thrown.
      const request = { agent: "claude", event, payload: JSON.stringify(input), root: root ?? null } as const;
      return (await localConnection(host).send<HookAnswer>("hook", request)).output ?? {};
    } catch (error) {
      // The SDK runs the tool if its hook throws.
      if (event !== "pre-tool") throw error;
      const permissionDecisionReason = `planrail could not judge this call: ${error}`;
      const denial = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason };
      return { hookSpecificOutput: denial };
    }
  };
  const entries = Object.entries(EVENTS).map(([name, event]) => [name, [{ hooks: [callback(event)] }]]);
  return Object.fromEntries(entries);
}
