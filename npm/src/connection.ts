// The ways in which an awaited call reaches the engine.

import { defaultHost } from "#platform";
import { callOnThisMachine } from "#threads";
import { callEncoded, type EncodedCall, encode } from "./engine.js";
import type { CheckRunner, Host } from "./host.js";
import { load } from "./load.js";

export interface SendOptions {
  /** Whether the other end may run the checks that the operation waits for. */
  mayRunChecks?: boolean;
  signal?: AbortSignal | undefined;
}

export interface Connection {
  /** The one whose secrets a check that is handed back could print. This machine if left out. */
  host?: Host | undefined;
  send<Answer>(operation: string, request: unknown, options?: SendOptions): Promise<Answer>;
  /** Runs a check that the other end hands back. */
  runCheck?: CheckRunner | undefined;
}

/** A host of the caller's own cannot move to another thread, so its calls run on this one. */
export function localConnection(host: Host | undefined, workspace?: unknown): Connection {
  const perform = async (call: EncodedCall) => {
    if (!host) return callOnThisMachine(call);
    await load();
    return callEncoded(host, call);
  };
  return {
    host,
    send: async (operation, request) => JSON.parse(await perform(encode(operation, request, workspace))),
    get runCheck() {
      const target = host ?? defaultHost();
      return target.runCheck?.bind(target);
    },
  };
}
