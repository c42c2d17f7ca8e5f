// A process that ends a check if this one is killed.

import type { ChildProcess } from "node:child_process";
import { WATCHDOG } from "../generated/constants.js";
import { childProcess, IS_WINDOWS } from "./builtins.js";

/** Windows has none, and a check runs without one that cannot start. */
export class Watchdog {
  private readonly shell?: ChildProcess;
  private readonly ended?: Promise<unknown>;

  constructor() {
    if (IS_WINDOWS) return;
    // Detached, so that whoever kills this process's whole group misses it.
    const stdio = ["pipe", "ignore", "ignore"] as ["pipe", "ignore", "ignore"];
    const shell = childProcess().spawn("/bin/sh", ["-c", WATCHDOG], { detached: true, stdio });
    shell.stdin?.on("error", () => {});
    this.ended = new Promise((resolve) => shell.on("exit", resolve).on("error", resolve));
    this.shell = shell;
  }

  watch(check: ChildProcess): void {
    if (check.pid !== undefined) this.shell?.stdin?.write(`${check.pid}\n`);
  }

  /** Ends all that is left of the check, unless it has ended by itself. */
  async finish(hasExited: boolean): Promise<void> {
    if (hasExited) this.shell?.stdin?.write("\n");
    this.shell?.stdin?.end();
    await this.ended;
  }
}
