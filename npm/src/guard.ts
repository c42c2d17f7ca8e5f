import { defaultHost } from "#platform";
import { enter, toJson } from "./engine.js";
import type { GuardrailsInput, ToolCall, Verdict } from "./generated/types.js";
import type { Host, HostOptions } from "./host.js";

export interface GuardOptions extends HostOptions {
  /** The folder that the guardrails' paths start from. The current folder, if left out. */
  root?: string | undefined;
}

let lastId = 0;

/** Judges tool calls against guardrails that count as approved. It needs no run, and writes nothing. */
export class Guard {
  // The module keeps only its latest guards, so nothing has to be freed. A guard that it has dropped is built again.
  private readonly id = ++lastId;
  private readonly host: Host;
  private readonly guardrails: string;
  private readonly root: string;

  /** `guardrails` may also be the content of a `guardrails.json`. */
  constructor(guardrails: GuardrailsInput | Readonly<Record<string, unknown>>, options: GuardOptions = {}) {
    this.host = options.host ?? defaultHost();
    this.guardrails = toJson(guardrails, "the guardrails");
    this.root = this.build(options.root);
  }

  judge(call: ToolCall): Verdict {
    const text = toJson(call, "the tool call");
    for (;;) {
      const verdict = enter((bindings) => bindings.judge(this.host, this.id, text));
      if (verdict !== undefined) return JSON.parse(verdict);
      this.build(this.root);
    }
  }

  private build(root: string | undefined): string {
    const rootText = toJson(root, "the root");
    return enter((bindings) => bindings.build_guard(this.host, this.id, this.guardrails, rootText));
  }
}
