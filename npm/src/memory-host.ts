import type { Memory } from "../.wasm/bindings.js";
import { enter } from "./engine.js";
import { invalid } from "./errors.js";
import type { FileStat, FolderEntry, ProcessId, WriteMode } from "./generated/types.js";
import type { GitOutput, Host } from "./host.js";

/** The module would read anything else as an address. */
function text(value: unknown): string {
  if (typeof value === "string") return value;
  throw invalid("invalid-input", `expected a string, not ${typeof value}`, "give paths and names as strings");
}

function bytes(content: unknown): Uint8Array {
  if (typeof content === "string") return new TextEncoder().encode(content);
  if (ArrayBuffer.isView(content)) return new Uint8Array(content.buffer, content.byteOffset, content.byteLength);
  throw invalid("invalid-input", `a file cannot hold ${typeof content}`, "give a string or a Uint8Array");
}

/**
 * Files, folders and links in memory, with a clock that moves only when told to. It has no git and runs no checks.
 * Relative paths start at its current folder, `/project`.
 */
export class MemoryHost implements Host {
  private readonly memory: Memory = enter((bindings) => new bindings.Memory());

  /** `files` maps paths to their contents. */
  constructor(files: Readonly<Record<string, string | Uint8Array>> = {}) {
    for (const [path, content] of Object.entries(files)) this.put(path, content);
  }

  /** Writes a file, and makes its folders. */
  put(path: string, content: string | Uint8Array): void {
    this.memory.put(text(path), bytes(content));
  }

  /** A file's content, read as UTF-8. */
  text(path: string): string {
    return new TextDecoder().decode(this.read(path));
  }

  /** Makes a symbolic link, and its folders. */
  link(path: string, target: string): void {
    this.memory.link(text(path), text(target));
  }

  /** The absolute path of every file, sorted. */
  paths(): string[] {
    return this.memory.paths();
  }

  setEnv(name: string, value: string): void {
    this.memory.set_env(text(name), text(value));
  }

  /** Sets the clock, in milliseconds since the Unix epoch. */
  setTime(milliseconds: number): void {
    this.memory.set_time(milliseconds);
  }

  read(path: string, offset = 0, length: number = Number.POSITIVE_INFINITY): Uint8Array {
    return this.memory.read(text(path), offset, length);
  }

  stat(path: string): FileStat | null {
    return this.memory.stat(text(path));
  }

  list(path: string): FolderEntry[] {
    return this.memory.list(text(path));
  }

  readLink(path: string): string {
    return this.memory.read_link(text(path));
  }

  write(path: string, content: Uint8Array, mode: WriteMode): void {
    this.memory.write(text(path), bytes(content), mode);
  }

  sync(path: string): void {
    this.memory.sync(text(path));
  }

  rename(from: string, to: string): void {
    this.memory.rename(text(from), text(to));
  }

  remove(path: string): void {
    this.memory.remove(text(path));
  }

  makeFolder(path: string): void {
    this.memory.make_folder(text(path));
  }

  setMode(path: string, mode: number): void {
    this.memory.set_mode(text(path), mode);
  }

  git(folder: string, _args: string[], _input: Uint8Array): GitOutput {
    return this.memory.git(text(folder));
  }

  now(): number {
    return this.memory.now();
  }

  sleep(milliseconds: number): void {
    this.memory.sleep(milliseconds);
  }

  env(name: string): string | null {
    return this.memory.env(text(name)) ?? null;
  }

  envNames(): string[] {
    return this.memory.env_names();
  }

  currentFolder(): string {
    return this.memory.current_folder();
  }

  process(): ProcessId {
    return this.memory.process();
  }

  isRunning(pid: number): boolean {
    return this.memory.is_running(pid);
  }
}
