import { type CheckOptions, withChecks } from "./checks.js";
import { localConnection } from "./connection.js";
import type { AuditReport, AuditRequest } from "./generated/types.js";
import type { HostOptions } from "./host.js";

export interface AuditOptions extends Omit<AuditRequest, "finished" | "own_runner">, CheckOptions, HostOptions {}

/**
 * Holds a branch against its plan. With `run`, it also runs the checks. It needs no workspace, and writes nothing.
 *
 * When `signal` aborts, the running check is ended, and the promise rejects with the signal's reason.
 */
export function audit(options: AuditOptions = {}): Promise<AuditReport> {
  const { host, ...request } = options;
  return withChecks(localConnection(host), "audit", request);
}
