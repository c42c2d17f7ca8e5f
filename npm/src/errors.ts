import type { ErrorCode, ErrorKind, ErrorReport, Finding } from "./generated/types.js";

/** Everything that planrail throws. */
export class PlanrailError extends Error {
  override readonly name: string = "PlanrailError";
  /** A stable name for the cause, such as `not-found`. */
  readonly code: ErrorCode;
  /** What to do about it. */
  readonly help: string;
  readonly kind: ErrorKind;
  /** The findings behind the refusal of a plan. */
  readonly findings: Finding[];

  constructor(report: ErrorReport, cause?: unknown) {
    super(report.message, cause === undefined ? undefined : { cause });
    this.code = report.code;
    this.help = report.help;
    this.kind = report.kind;
    this.findings = report.findings ?? [];
  }

  /** The error as `planrail --json` prints it. */
  toJSON(): ErrorReport {
    const { code, message, help, kind, findings } = this;
    return { code, message, help, kind, ...(findings.length > 0 && { findings }) };
  }
}

/** The call was understood, and the answer is no. */
export class RefusedError extends PlanrailError {
  override readonly name: string = "RefusedError";
}

/** A bad call, unreadable input or a failing host. */
export class InvalidError extends PlanrailError {
  override readonly name: string = "InvalidError";
}

export function fromReport(report: ErrorReport, cause?: unknown): PlanrailError {
  return new (report.kind === "refused" ? RefusedError : InvalidError)(report, cause);
}

export function invalid(code: ErrorCode, message: string, help: string, cause?: unknown): InvalidError {
  return new InvalidError({ code, message, help, kind: "invalid" }, cause);
}
