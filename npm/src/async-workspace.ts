import { hostToKeep } from "#threads";
import type { AuditOptions } from "./audit.js";
import { type ValidateOptions, withChecks } from "./checks.js";
import { type Connection, localConnection } from "./connection.js";
import { invalid } from "./errors.js";
import { AsyncWorkspaceMethods } from "./generated/methods.js";
import type * as types from "./generated/types.js";
import type { Host } from "./host.js";
import { load } from "./load.js";
import { type RemoteOptions, remoteConnection } from "./remote.js";
import { type InferTrackOptions, inferTrack, type TrackModel } from "./track.js";
import { type VerifyOptions, type VerifyTarget, verifyRequest } from "./verify.js";
import type { OpenOptions } from "./workspace.js";
import { type ToolDescription, type WrapToolOptions, wrapTool } from "./wrap-tool.js";

export interface AsyncOpenOptions extends OpenOptions, RemoteOptions {}

type Connect = (options: types.WorkspaceOptions) => Connection;

async function connector(host: Host | undefined, { exec, command = ["planrail"] }: RemoteOptions): Promise<Connect> {
  if (exec && host) throw invalid("invalid-input", "both `exec` and `host` were given", "give one of them");
  if (exec) return (options) => remoteConnection(exec, command, options);
  await load();
  const kept = host ?? hostToKeep();
  return (options) => localConnection(kept, options);
}

/** A `Workspace` whose every method is awaited. The work is done on another thread or, with `exec`, elsewhere. */
export class AsyncWorkspace extends AsyncWorkspaceMethods {
  private constructor(
    /** The folder that holds `.planrail/`, or will. */
    readonly root: string,
    private readonly folder: string,
    private readonly connection: Connection,
  ) {
    super();
  }

  /** Opens the project that a folder belongs to, by default the current one. It writes nothing. */
  static open(options?: AsyncOpenOptions): Promise<AsyncWorkspace>;
  static open(root: string, options?: Omit<AsyncOpenOptions, "root">): Promise<AsyncWorkspace>;
  static async open(first?: string | AsyncOpenOptions, second?: AsyncOpenOptions): Promise<AsyncWorkspace> {
    const given = typeof first === "object" ? { ...first, ...second } : { ...second, root: first };
    const { host, exec, command, ...options } = given;
    const connect = await connector(host, { exec, command });
    const { root, folder } = await connect(options).send<types.OpenedWorkspace>("open", null);
    return new AsyncWorkspace(root, folder, connect({ ...options, root: folder }));
  }

  protected override call<Answer>(operation: string, request: unknown): Promise<Answer> {
    return this.connection.send(operation, request);
  }

  /** Checks plans, as the function `verify` does. Relative paths start where this workspace was opened. */
  verify(target: VerifyTarget, options: Omit<VerifyOptions, "host"> = {}): Promise<types.VerifyReport> {
    const request = verifyRequest(target, options);
    return this.call("verify", request.files ? request : { cwd: this.folder, ...request });
  }

  /** Holds this repository's branch against its plan, as the function `audit` does. */
  audit(options: Omit<AuditOptions, "cwd" | "host"> = {}): Promise<types.AuditReport> {
    const request = { ...options, cwd: this.folder };
    return withChecks(this.connection, "audit", request);
  }

  /**
   * Says how each check stands. With `run`, it first runs them and records the proof.
   *
   * When `signal` aborts, the running check is ended, and the promise rejects with the signal's reason.
   */
  validate(options: ValidateOptions = {}): Promise<types.ValidationReport> {
    return withChecks(this.connection, "validate", options);
  }

  /** Has your model say what the work is. A reply that falls short goes back to it with the reason. */
  inferTrack(model: TrackModel, options: InferTrackOptions = {}): Promise<types.Track> {
    return inferTrack(this.connection, model, options);
  }

  /** Guards a tool. Each call is judged, put to the person if need be, run and checked, and gives the model's text. */
  wrapTool<Input, Rest extends unknown[]>(
    tool: ToolDescription,
    execute: (input: Input, ...rest: Rest) => unknown,
    options: WrapToolOptions = {},
  ): (input: Input, ...rest: Rest) => Promise<string> {
    return wrapTool(this.connection, tool, execute, options);
  }
}
