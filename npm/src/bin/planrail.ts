// The package's `planrail` command: this platform's executable where that runs, and otherwise the wasm command.

import { childProcess, IS_WINDOWS, os } from "../node/builtins.js";
import { INTERRUPTS } from "../node/process-group.js";

const executable = `${__dirname}/${process.platform}-${process.arch}/planrail${IS_WINDOWS ? ".exe" : ""}`;
const words = process.argv.slice(2);

/** Asked apart, since a loader that finds the C library too old exits as a refusal does. */
function canRun(): boolean {
  try {
    return childProcess().execFileSync(executable, ["--version"], { stdio: "pipe" }).length > 0;
  } catch {
    return false;
  }
}

function runExecutable(): void {
  // With this, the executable ends its check if this process is killed.
  const env = { ...process.env, PLANRAIL_STARTED_BY: `${process.pid}` };
  // On Windows, Ctrl-C reaches it by itself, and any signal from here would end it at once.
  const passOn = (signal: NodeJS.Signals) => IS_WINDOWS || child.kill(signal);
  for (const signal of INTERRUPTS) process.on(signal, passOn);
  const child = childProcess().spawn(executable, words, { env, stdio: "inherit" });
  child.on("exit", (code, signal) => {
    for (const interrupt of INTERRUPTS) process.off(interrupt, passOn);
    process.exitCode = signal ? 128 + os().constants.signals[signal] : (code ?? 2);
    // A shell stops a loop only if the command itself dies of the interrupt.
    if (INTERRUPTS.some((interrupt) => interrupt === signal)) process.kill(process.pid, signal as NodeJS.Signals);
  });
}

// Only the wasm command can serve `view`.
if (!words.includes("view") && canRun()) runExecutable();
else require(`${__dirname}/../planrail.js`);
