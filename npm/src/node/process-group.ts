// A shell in a process group of its own, which does not outlive this process.

import type { ChildProcess } from "node:child_process";
import fs from "node:fs";
import type { Readable } from "node:stream";
import { childProcess, IS_WINDOWS, net, os, stream } from "./builtins.js";
import { findGitShell } from "./git-shell.js";

export const INTERRUPTS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Deno makes no socket of a descriptor. Its own pipes are real ones. */
const CAN_READ_NAMED_PIPES = !IS_WINDOWS && !process.versions.deno;
const leaders = new Set<ChildProcess>();

export interface Group {
  leader: ChildProcess;
  /** Standard output and standard error together. */
  output: Readable;
}

export function startGroup(command: string, cwd: string): Group {
  const shell = IS_WINDOWS ? (findGitShell(process.env) ?? "sh") : "/bin/sh";
  const options = { cwd, detached: !IS_WINDOWS, windowsHide: true };
  const pipe = CAN_READ_NAMED_PIPES ? namedPipe() : undefined;
  if (!pipe) {
    const script = ["-c", 'exec "$0" -c "$1" 2>&1', shell, command];
    const leader = watched(() =>
      childProcess().spawn(shell, script, { ...options, stdio: ["ignore", "pipe", "ignore"] }),
    );
    return { leader, output: leader.stdout };
  }
  const output = streamOf(pipe.reader);
  try {
    const stdio = ["ignore" as const, pipe.writer, pipe.writer];
    return { leader: watched(() => childProcess().spawn(shell, ["-c", command], { ...options, stdio })), output };
  } catch (error) {
    output.destroy();
    throw error;
  } finally {
    fs.closeSync(pipe.writer);
  }
}

declare const Bun: { file(descriptor: number): Blob };

/** Bun's socket would read nothing from a descriptor. */
function streamOf(reader: number): Readable {
  if (!process.versions.bun) return new (net().Socket)({ fd: reader, readable: true, writable: false });
  const output = stream().Readable.fromWeb(Bun.file(reader).stream() as never);
  return output.on("close", () => fs.closeSync(reader));
}

/** Node's own pipes are sockets, on which a check's `> /dev/stderr` fails. */
function namedPipe(): { reader: number; writer: number } | undefined {
  let folder: string | undefined;
  try {
    folder = fs.mkdtempSync(`${os().tmpdir()}/planrail-`);
    const path = `${folder}/output`;
    childProcess().execFileSync("mkfifo", [path], { stdio: "ignore" });
    const reader = fs.openSync(path, fs.constants.O_RDONLY | fs.constants.O_NONBLOCK);
    return { reader, writer: fs.openSync(path, fs.constants.O_WRONLY) };
  } catch {
    return undefined;
  } finally {
    if (folder) fs.rmSync(folder, { recursive: true, force: true });
  }
}

export function signalGroup(leader: ChildProcess, signal: "SIGTERM" | "SIGKILL"): void {
  if (leader.pid === undefined) return;
  try {
    if (!IS_WINDOWS) process.kill(-leader.pid, signal);
    else if (leader.exitCode === null) childProcess().spawnSync("taskkill", ["/T", "/F", "/PID", `${leader.pid}`]);
  } catch {
    // It has gone already.
  }
}

export function endGroup(leader: ChildProcess): void {
  signalGroup(leader, "SIGKILL");
  if (leaders.delete(leader)) stopWatchingIfIdle();
}

/** It listens first, since a signal may come the moment that the child exists. */
function watched<Leader extends ChildProcess>(spawn: () => Leader): Leader {
  if (leaders.size === 0) {
    process.on("exit", endEveryGroup);
    for (const signal of INTERRUPTS) process.prependListener(signal, onInterrupt);
  }
  try {
    const leader = spawn();
    leaders.add(leader);
    return leader;
  } finally {
    stopWatchingIfIdle();
  }
}

function stopWatchingIfIdle(): void {
  if (leaders.size > 0) return;
  process.off("exit", endEveryGroup);
  for (const signal of INTERRUPTS) process.off(signal, onInterrupt);
}

function endEveryGroup(): void {
  for (const leader of leaders) endGroup(leader);
}

/** A program that listens for the signal decides what it means. Any other dies of it, as it would have. */
function onInterrupt(signal: NodeJS.Signals): void {
  if (process.listenerCount(signal) > 1) return;
  endEveryGroup();
  process.kill(process.pid, signal);
}
