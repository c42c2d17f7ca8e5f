import { call } from "./engine.js";
import type { VerifyReport, VerifyRequest } from "./generated/types.js";
import type { HostOptions } from "./host.js";

export interface VerifyOptions extends HostOptions, Omit<VerifyRequest, "paths" | "files"> {}

/**
 * Checks plans. It needs no workspace and runs no command.
 *
 * `target` is a file, a plan's folder or a tree to search; a list of those; or `{ files }`, with each file's text.
 */
export function verify(target: string | readonly string[] | VerifyRequest, options: VerifyOptions = {}): VerifyReport {
  const { host, ...settings } = options;
  const isRequest = typeof target === "object" && !Array.isArray(target);
  return call(host, "verify", { ...(isRequest ? target : { paths: [target].flat() }), ...settings });
}
