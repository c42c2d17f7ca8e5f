// `#threads` in a browser, where there is no disk or git to wait for.

import { defaultHost } from "#platform";
import { callEncoded, type EncodedCall } from "../engine.js";
import type { Host } from "../host.js";
import { load } from "../load.js";

export async function callOnThisMachine(call: EncodedCall): Promise<string> {
  await load();
  return callEncoded(defaultHost(), call);
}

/** The default host holds the files, so a workspace must go on using the same one. */
export function hostToKeep(): Host | undefined {
  return defaultHost();
}
