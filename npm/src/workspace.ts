import { hostToKeep } from "#threads";
import { type ValidateOptions, withChecks } from "./checks.js";
import { type Connection, localConnection } from "./connection.js";
import { call } from "./engine.js";
import { WorkspaceMethods } from "./generated/methods.js";
import type * as types from "./generated/types.js";
import type { Host, HostOptions } from "./host.js";
import { type InferTrackOptions, inferTrack, type TrackModel } from "./track.js";
import { type ToolDescription, type WrapToolOptions, wrapTool } from "./wrap-tool.js";

export interface OpenOptions extends types.WorkspaceOptions, HostOptions {}

/** A project. It holds no state of its own: every call reads what is on the host now. */
export class Workspace extends WorkspaceMethods {
  private readonly connection: Connection;

  private constructor(
    /** The folder that holds `.planrail/`, or will. */
    readonly root: string,
    private readonly host: Host | undefined,
    private readonly options: types.WorkspaceOptions,
  ) {
    super();
    this.connection = localConnection(host, options);
  }

  /** Opens the project that a folder belongs to, by default the current one. It writes nothing. */
  static open(options?: OpenOptions): Workspace;
  static open(root: string, options?: Omit<OpenOptions, "root">): Workspace;
  static open(first?: string | OpenOptions, second?: OpenOptions): Workspace {
    const given = typeof first === "object" ? { ...first, ...second } : { ...second, root: first };
    const { host = hostToKeep(), ...options } = given;
    const { root, folder } = call<types.OpenedWorkspace>(host, "open", null, options);
    return new Workspace(root, host, { ...options, root: folder });
  }

  protected override call<Answer>(operation: string, request: unknown): Answer {
    return call(this.host, operation, request, this.options);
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
