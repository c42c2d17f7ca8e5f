import { call } from "./engine.js";
import type { VerifyReport, VerifyRequest } from "./generated/types.js";
import type { HostOptions } from "./host.js";

export type VerifyTarget = string | readonly string[] | VerifyRequest;

export interface VerifyOptions extends HostOptions, Omit<VerifyRequest, "paths" | "files"> {}

/**
 * Checks plans. It needs no workspace and runs no command.
 *
 * `target` is a file, a plan's folder or a tree to search; a list of those; or `{ files }`, with each file's text.
 */
export function verify(target: VerifyTarget, options: VerifyOptions = {}): VerifyReport {
  const { host, ...settings } = options;
  return call(host, "verify", verifyRequest(target, settings));
}

export function verifyRequest(target: VerifyTarget, settings: Omit<VerifyOptions, "host">): VerifyRequest {
  const isRequest = typeof target === "object" && !Array.isArray(target);
  return { ...(isRequest ? target : { paths: [target].flat() }), ...settings } as VerifyRequest;
}
