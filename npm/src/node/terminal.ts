// The standard streams, by their descriptors: `process.stdout` is slow to set up, and does not wait for a pipe.

import fs from "node:fs";
import { codeOf, IS_WINDOWS, pause, tty } from "./builtins.js";

/** Waits on a stream that another program has left non-blocking. */
function patiently(attempt: () => number): number {
  for (;;) {
    try {
      return attempt();
    } catch (error) {
      if (codeOf(error) === "EOF") return 0;
      if (codeOf(error) !== "EAGAIN" && codeOf(error) !== "EINTR") throw error;
      pause(2);
    }
  }
}

function write(stream: 1 | 2, text: string): void {
  // A Windows console takes raw bytes in its own code page.
  if (IS_WINDOWS && isScreen(stream)) {
    (stream === 1 ? process.stdout : process.stderr).write(text);
    return;
  }
  const bytes = Buffer.from(text);
  for (let done = 0; done < bytes.length; ) done += patiently(() => fs.writeSync(stream, bytes, done));
}

export function isScreen(stream: 1 | 2): boolean {
  return fs.fstatSync(stream).isCharacterDevice() && tty().isatty(stream);
}

export class Terminal {
  /** What `planrail view` has asked to be served. */
  viewOrder: string | undefined;
  private lostOutput: Error | undefined;

  read(): Uint8Array {
    const chunk = Buffer.allocUnsafe(65536);
    const count = patiently(() => fs.readSync(0, chunk));
    return chunk.subarray(0, count);
  }

  writeOut(text: string): void {
    try {
      write(1, text);
    } catch (error) {
      if (codeOf(error) !== "EPIPE") this.lostOutput = error as Error;
    }
  }

  writeErr(text: string): void {
    try {
      write(2, text);
    } catch {
      // There is nowhere left to say so.
    }
  }

  isInteractive(): boolean {
    return isScreen(1);
  }

  serve(order: string): void {
    this.viewOrder = order;
  }

  /** The exit code to use: a result that was lost must not look like a success. */
  finish(code: number): number {
    if (!this.lostOutput) return code;
    this.writeErr(`error: standard output: ${this.lostOutput.message}\n`);
    return 2;
  }
}
