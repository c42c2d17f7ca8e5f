import type { Connection } from "./connection.js";
import { toJson } from "./engine.js";
import type * as types from "./generated/types.js";

/** A tool's name, or all of its `ToolCall` but the input. */
export type ToolDescription = string | Omit<types.ToolCall, "input">;

export interface WrapToolOptions {
  /** Puts a question to the person, and gives `true` for a yes. Without it, a call that needs a yes is refused. */
  ask?: ((question: string, verdict: types.Verdict) => boolean | Promise<boolean>) | undefined;
}

export function wrapTool<Input, Rest extends unknown[]>(
  connection: Connection,
  tool: ToolDescription,
  execute: (input: Input, ...rest: Rest) => unknown,
  { ask }: WrapToolOptions,
): (input: Input, ...rest: Rest) => Promise<string> {
  return async (input, ...rest) => {
    // A copy, since the tool may change its input.
    const call = JSON.parse(toJson({ ...(typeof tool === "string" ? { tool } : tool), input }, "the tool call"));
    const judge = (answered?: types.AnsweredQuestion) =>
      connection.send<types.ToolStep>("before_tool", { call, can_ask: ask !== undefined, answered });
    const check = async (failed: boolean) =>
      (await connection.send<types.ToolNotes>("after_tool", { call, failed })).notes;

    let step = await judge();
    while (step.action === "ask") {
      const { question, verdict } = step;
      step = await judge({ question, allowed: (await ask?.(question, verdict)) === true });
    }
    if (step.action === "refuse") return step.text;

    let output: unknown;
    try {
      output = await execute(input, ...rest);
    } catch (error) {
      // Drift is reported once, so the model must hear of it even from a tool that failed.
      const notes = await check(true);
      if (notes.length === 0) throw error;
      return paragraphs(`The tool failed: ${error}`, ...step.notes, ...notes);
    }
    const notes = await check(false);
    return paragraphs(asText(output), ...step.notes, ...notes);
  };
}

function asText(output: unknown): string {
  return typeof output === "string" || output === undefined ? (output ?? "") : toJson(output, "the tool's output");
}

function paragraphs(...texts: string[]): string {
  return texts.filter(Boolean).join("\n\n");
}
