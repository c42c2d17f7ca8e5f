import type { CheckRequest, CheckResult, FileStat, FolderEntry, ProcessId, WriteMode } from "./generated/types.js";

/**
 * What planrail needs from the world. Paths are absolute, with forward slashes.
 *
 * A method answers at once and does not call planrail. It fails as `node:fs` does, by throwing an error whose `code`
 * is a POSIX name such as `ENOENT`.
 */
export interface Host {
  /** Up to `length` bytes from `offset`, following links. `length` may be far more than the file holds. */
  read(path: string, offset: number, length: number): Uint8Array;
  /** Describes a link itself, not its target. Null if nothing is there. */
  stat(path: string): FileStat | null;
  /** A folder's entries, in any order. */
  list(path: string): FolderEntry[];
  readLink(path: string): string;

  /** The folder must exist. */
  write(path: string, bytes: Uint8Array, mode: WriteMode): void;
  /** Returns once a file's bytes, or a folder's entries, would survive a power cut. */
  sync(path: string): void;
  /** Replaces a file at `to` in one step. */
  rename(from: string, to: string): void;
  /** Removes a file, a link or an empty folder. */
  remove(path: string): void;
  /** Makes a folder and its parents, unless it exists. */
  makeFolder(path: string): void;
  setMode(path: string, mode: number): void;

  /** Runs git to its end. A host with no git throws `ENOSYS`. */
  git(folder: string, args: string[], input: Uint8Array): GitOutput;

  /** Milliseconds since the Unix epoch. */
  now(): number;
  sleep(milliseconds: number): void;
  env(name: string): string | null;
  /** The names of all environment variables, so that secrets among them can be kept out of a check's output. */
  envNames?(): string[];
  currentFolder(): string;
  /** This process, as a lock names its holder. */
  process(): ProcessId;
  /** Whether a process on this machine still runs. */
  isRunning(pid: number): boolean;

  /** Runs a check for `Workspace.validate`. This one may take its time. */
  runCheck?(check: CheckRequest, controls: CheckControls): CheckResult | Promise<CheckResult>;
}

export interface GitOutput {
  exit_code: number;
  stdout: Uint8Array;
  stderr: string;
}

export interface CheckControls {
  /** Ends the check. */
  signal?: AbortSignal | undefined;
  /** Is given the check's output as it comes. */
  onOutput?: ((text: string) => void) | undefined;
}

export type CheckRunner = (check: CheckRequest, controls: CheckControls) => CheckResult | Promise<CheckResult>;

export interface HostOptions {
  /** This machine if left out; in a browser, an empty `MemoryHost`. */
  host?: Host | undefined;
}
