import fs from "node:fs";
import { GIT_SETTINGS, GIT_WITHHELD } from "../generated/constants.js";
import type * as types from "../generated/types.js";
import type { CheckControls, GitOutput, Host } from "../host.js";
import { childProcess, codeOf, IS_WINDOWS, os, pause, workerThreads } from "./builtins.js";
import { runCheck } from "./check.js";

const WRITE_FLAGS = { replace: "w", append: "a", create_new: "wx" } as const;
const SMALLEST_READ = 4096;

function kindOf(entry: fs.Dirent | fs.BigIntStats): types.FileKind {
  if (entry.isFile()) return "file";
  if (entry.isDirectory()) return "folder";
  return entry.isSymbolicLink() ? "link" : "other";
}

/** Rounded down, as the native host does, so that either can trust the times that the other recorded. */
function microseconds(nanoseconds: bigint): number {
  const whole = (nanoseconds < 0n ? nanoseconds - 999n : nanoseconds) / 1000n;
  return Math.max(Math.min(Number(whole), Number.MAX_SAFE_INTEGER), Number.MIN_SAFE_INTEGER);
}

function withForwardSlashes(path: string): string {
  return IS_WINDOWS ? path.replaceAll("\\", "/") : path;
}

function withFile<T>(path: string, flags: string, use: (file: number) => T): T {
  const file = fs.openSync(path, flags);
  try {
    return use(file);
  } finally {
    fs.closeSync(file);
  }
}

/** For what only Linux's `/proc` tells. */
function orEmpty(read: () => string): string {
  try {
    return read();
  } catch {
    return "";
  }
}

/** The disk, git, the clock and the environment of this machine. */
export class NodeHost implements Host {
  read(path: string, offset = 0, length: number = Number.POSITIVE_INFINITY): Uint8Array {
    return withFile(path, "r", (file) => {
      // The size is only a hint: the file may grow, and a pipe has none.
      const step = Math.max(fs.fstatSync(file).size - offset, SMALLEST_READ);
      const chunks: Buffer[] = [];
      let total = 0;
      while (total < length) {
        const chunk = Buffer.allocUnsafe(Math.min(total > 0 ? SMALLEST_READ : step, length - total));
        const count = fs.readSync(file, chunk, 0, chunk.length, offset > 0 ? offset + total : null);
        if (count === 0) break;
        chunks.push(chunk.subarray(0, count));
        total += count;
      }
      return chunks.length === 1 ? (chunks[0] as Buffer) : Buffer.concat(chunks);
    });
  }

  stat(path: string): types.FileStat | null {
    let stats: fs.BigIntStats | undefined;
    try {
      stats = fs.lstatSync(path, { bigint: true, throwIfNoEntry: false });
    } catch (error) {
      if (codeOf(error) !== "ENOTDIR") throw error;
    }
    if (!stats) return null;
    const modified = microseconds(stats.mtimeNs);
    const changed = IS_WINDOWS ? modified : microseconds(stats.ctimeNs);
    const stat = {
      kind: kindOf(stats),
      size: Number(stats.size),
      mode: Number(stats.mode) & 0o7777,
      modified,
      changed,
    };
    return IS_WINDOWS || stats.ino === 0n ? stat : { ...stat, inode: String(stats.ino) };
  }

  list(path: string): types.FolderEntry[] {
    return fs.readdirSync(path, { withFileTypes: true }).map((entry) => ({ name: entry.name, kind: kindOf(entry) }));
  }

  readLink(path: string): string {
    return withForwardSlashes(fs.readlinkSync(path));
  }

  write(path: string, bytes: Uint8Array, mode: types.WriteMode): void {
    fs.writeFileSync(path, bytes, { flag: WRITE_FLAGS[mode] });
  }

  sync(path: string): void {
    try {
      withFile(path, IS_WINDOWS ? "r+" : "r", fs.fsyncSync);
    } catch (error) {
      // Some file systems have nothing to flush, and Windows flushes no folder or read-only file.
      const harmless = IS_WINDOWS ? ["EPERM", "EISDIR"] : ["EINVAL", "ENOTSUP", "ENOSYS"];
      if (!harmless.includes(codeOf(error) ?? "")) throw error;
    }
  }

  rename(from: string, to: string): void {
    fs.renameSync(from, to);
  }

  remove(path: string): void {
    if (fs.lstatSync(path).isDirectory()) fs.rmdirSync(path);
    else fs.unlinkSync(path);
  }

  makeFolder(path: string): void {
    try {
      fs.mkdirSync(path, { recursive: true });
    } catch (error) {
      // The recursive form reports a read-only or full disk as ENOENT. The first missing folder tells the truth.
      const parent = path.slice(0, path.lastIndexOf("/"));
      if (codeOf(error) !== "ENOENT" || !parent) throw error;
      this.makeFolder(parent);
      fs.mkdirSync(path);
    }
  }

  setMode(path: string, mode: number): void {
    fs.chmodSync(path, mode);
  }

  git(folder: string, args: string[], input: Uint8Array): GitOutput {
    const env: NodeJS.ProcessEnv = { ...process.env, ...GIT_SETTINGS };
    for (const name of GIT_WITHHELD) delete env[name];
    const options = { cwd: folder, env, input, maxBuffer: Number.POSITIVE_INFINITY, windowsHide: true };
    const { error, status, stdout, stderr } = childProcess().spawnSync("git", args, options);
    if (codeOf(error) === "ENOENT" && fs.existsSync(folder)) {
      throw Object.assign(new Error("git is not installed"), { code: "ENOSYS" });
    }
    // Git may finish without reading all of its input.
    if (error && codeOf(error) !== "EPIPE") throw error;
    return { exit_code: status ?? -1, stdout, stderr: stderr.toString() };
  }

  now(): number {
    return Date.now();
  }

  sleep(milliseconds: number): void {
    pause(milliseconds);
  }

  env(name: string): string | null {
    const value = process.env[name];
    return typeof value === "string" ? value : null;
  }

  envNames(): string[] {
    return Object.keys(process.env);
  }

  currentFolder(): string {
    return withForwardSlashes(process.cwd());
  }

  process(): types.ProcessId {
    const name = IS_WINDOWS ? (this.env("COMPUTERNAME") ?? "") : os().hostname();
    // A sandbox shares the machine's name, but numbers its processes afresh.
    const namespace = orEmpty(() => fs.readlinkSync("/proc/self/ns/pid"));
    const machine = namespace ? `${name} ${namespace}` : name;
    const { isMainThread, threadId } = workerThreads();
    if (isMainThread) return { pid: process.pid, machine };
    // A worker can be terminated while its process lives on. Linux numbers a thread as it does a process.
    const [pid, , thread] = orEmpty(() => fs.readlinkSync("/proc/thread-self")).split("/");
    if (Number(pid) === process.pid && !process.versions.deno) return { pid: Number(thread), machine };
    // Elsewhere nobody can ask whether it runs, and Deno's thread outlasts its worker. So it holds a lock only as
    // briefly as another machine does.
    return { pid: process.pid, machine: `${machine} thread ${process.pid} ${threadId}` };
  }

  isRunning(pid: number): boolean {
    if (pid <= 0) return false;
    try {
      process.kill(pid, 0);
    } catch (error) {
      if (codeOf(error) !== "EPERM") return false;
    }
    // In a container with no init, a dead process is never collected.
    return !/\) Z [^)]*$/.test(orEmpty(() => fs.readFileSync(`/proc/${pid}/stat`, "latin1")));
  }

  /** Runs a check in a process group of its own. Whatever it leaves running in that group is ended too. */
  runCheck(check: types.CheckRequest, controls: CheckControls = {}): Promise<types.CheckResult> {
    return runCheck(check, controls);
  }
}

export function defaultHost(): Host {
  return new NodeHost();
}
