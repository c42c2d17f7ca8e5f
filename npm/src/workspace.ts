import { defaultHost } from "#platform";
import { call } from "./engine.js";
import { invalid } from "./errors.js";
import { WorkspaceMethods } from "./generated/methods.js";
import type * as types from "./generated/types.js";
import type { CheckControls, CheckRunner, Host, HostOptions } from "./host.js";

export interface OpenOptions extends types.WorkspaceOptions, HostOptions {}

export interface ValidateOptions extends Omit<types.ValidateRequest, "finished">, CheckControls {
  /** Is told of each check before it runs. */
  onCheck?: ((check: types.CheckRequest) => void) | undefined;
  /** Runs the checks, in place of the host's `runCheck`. */
  runner?: CheckRunner | undefined;
}

/** Your call of a model. It gives the model's reply, as text or as parsed JSON. */
export type TrackModel = (prompt: types.TrackPrompt) => unknown;

export type InferTrackOptions = Omit<types.InferTrackRequest, "reply" | "attempt">;

const CANCELLED: types.CheckResult = { ending: "cancelled" };

/** A project. It holds no state of its own: every call reads what is on the host now. */
export class Workspace extends WorkspaceMethods {
  private constructor(
    /** The folder that holds `.planrail/`, or will. */
    readonly root: string,
    private readonly host: Host,
    private readonly options: types.WorkspaceOptions,
  ) {
    super();
  }

  /** Opens the project that a folder belongs to, by default the current one. It writes nothing. */
  static open(options?: OpenOptions): Workspace;
  static open(root: string, options?: Omit<OpenOptions, "root">): Workspace;
  static open(first?: string | OpenOptions, second?: OpenOptions): Workspace {
    const given = typeof first === "object" ? { ...first, ...second } : { ...second, root: first };
    const { host = defaultHost(), ...options } = given;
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
  async validate(options: ValidateOptions = {}): Promise<types.ValidationReport> {
    const { signal, onCheck, onOutput, runner = this.host.runCheck?.bind(this.host), ...request } = options;
    signal?.throwIfAborted();
    const own_runner = options.runner !== undefined;
    let finished: types.FinishedCheck | undefined;
    for (;;) {
      const { pending, report } = this.call<types.ValidateStep>("validate", { own_runner, ...request, finished });
      signal?.throwIfAborted();
      if (!pending) return report as types.ValidationReport;
      if (!runner) {
        throw invalid("unsupported", "this host cannot run checks", "pass a `runner`, or give the host a `runCheck`");
      }
      onCheck?.(pending.check);
      let result = CANCELLED;
      try {
        if (!signal?.aborted) result = await runner(pending.check, { signal, onOutput });
      } catch (error) {
        if (!signal?.aborted) throw error;
      }
      finished = { session: pending.session, result: signal?.aborted ? CANCELLED : result };
    }
  }

  /** Has your model say what the work is. A reply that falls short goes back to it with the reason. */
  async inferTrack(model: TrackModel, options: InferTrackOptions = {}): Promise<types.Track> {
    let replied = {};
    for (let attempt = 1; ; attempt++) {
      const { prompt, track } = this.call<types.InferTrackStep>("infer_track", { ...options, ...replied });
      if (!prompt) return track as types.Track;
      // Null would read as no reply at all, and the attempt would not count.
      replied = { reply: (await model(prompt)) ?? "", attempt };
    }
  }
}
