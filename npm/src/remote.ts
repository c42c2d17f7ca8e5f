// A project that is reached through `planrail call`, in a sandbox or on another machine.

import type { Connection, SendOptions } from "./connection.js";
import { toJson } from "./engine.js";
import { fromReport, invalid } from "./errors.js";

/** Runs a program where the files are, with `input` on its standard input. `argv` starts with the program's name. */
export type Exec = (
  argv: string[],
  options: { input: string; signal?: AbortSignal | undefined },
) => Promise<ExecResult>;

export interface ExecResult {
  stdout: string;
  /** Is quoted when the command gives no answer. */
  stderr?: string | undefined;
}

export interface RemoteOptions {
  /** Reaches a project elsewhere. Each verb is one call of it. */
  exec?: Exec | undefined;
  /** How planrail is started there. `["planrail"]`, if left out. */
  command?: readonly string[] | undefined;
}

const HELP = "check that `planrail --version` gives 0.2 or later there, and that `exec` passes `input` on";
const MOST_QUOTED_CHARACTERS = 500;

export function remoteConnection(exec: Exec, command: readonly string[], workspace: unknown): Connection {
  async function send<Answer>(operation: string, request: unknown, options: SendOptions = {}): Promise<Answer> {
    const { mayRunChecks, signal } = options;
    const input = toJson({ operation, request, workspace, run_checks: mayRunChecks }, "the request");
    let result: ExecResult;
    try {
      result = await exec([...command, "call"], { input, signal });
    } catch (cause) {
      signal?.throwIfAborted();
      throw invalid("host-error", `\`exec\` threw: ${cause}`, HELP, cause);
    }
    const reply = replyIn(`${result?.stdout}`);
    if (!reply) {
      signal?.throwIfAborted();
      const said = `${result?.stderr || result?.stdout || "nothing"}`.trim().slice(-MOST_QUOTED_CHARACTERS);
      throw invalid("host-error", `\`planrail call\` gave no answer. It printed: ${said}`, HELP);
    }
    if ("error" in reply) throw fromReport(reply.error);
    return reply.answer;
  }
  return { send };
}

/** A sandbox's shell may print lines of its own around the command's one. */
function replyIn(stdout: string) {
  try {
    return JSON.parse(stdout.split("\n").find((line) => /^\{"(answer|error)":/.test(line)) ?? "null");
  } catch {
    return null;
  }
}
