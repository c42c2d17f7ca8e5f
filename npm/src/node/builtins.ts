import nodeModule from "node:module";

// A bundle that is an ES module has no `require`. Any path will do for finding what is built in.
const builtin = (name: string) => nodeModule.createRequire(process.execPath)(name);

// Loading one of these takes a millisecond or more, and most hook calls need none of them.
export const childProcess = (): typeof import("node:child_process") => builtin("node:child_process");
export const net = (): typeof import("node:net") => builtin("node:net");
export const os = (): typeof import("node:os") => builtin("node:os");
export const stream = (): typeof import("node:stream") => builtin("node:stream");
export const tty = (): typeof import("node:tty") => builtin("node:tty");
export const v8 = (): typeof import("node:v8") => builtin("node:v8");
export const workerThreads = (): typeof import("node:worker_threads") => builtin("node:worker_threads");

export const IS_WINDOWS = process.platform === "win32";

/** The name of a system error, such as `ENOENT`. */
export function codeOf(error: unknown): string | undefined {
  return (error as NodeJS.ErrnoException | undefined)?.code;
}

export function pause(milliseconds: number): void {
  Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, milliseconds);
}
