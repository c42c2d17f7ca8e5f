// Loading one of these takes a millisecond or more, and most hook calls need none of them.

export const childProcess = (): typeof import("node:child_process") => require("node:child_process");
export const net = (): typeof import("node:net") => require("node:net");
export const os = (): typeof import("node:os") => require("node:os");
export const tty = (): typeof import("node:tty") => require("node:tty");
export const v8 = (): typeof import("node:v8") => require("node:v8");

export const IS_WINDOWS = process.platform === "win32";

/** The name of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
