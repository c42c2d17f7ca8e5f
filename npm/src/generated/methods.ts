// Generated from the core by `make generate`. Do not edit.

import type * as types from "./types.js";

export abstract class WorkspaceMethods {
  protected abstract call<Answer>(operation: string, request: unknown): Answer;

  /** Adds planrail's hooks, instructions and skills to agents' settings. */
  install(request?: types.InstallRequest): types.InstallReport {
    return this.call("install", request);
  }

  /** Brings the installed files up to date with this version. */
  sync(request?: types.InstalledRequest): types.InstallReport {
    return this.call("sync", request);
  }

  /** Takes out what `install` added. */
  uninstall(request?: types.InstalledRequest): types.InstallReport {
    return this.call("uninstall", request);
  }

  /** Checks the installation, the workspace and the context budgets. */
  doctor(request?: types.NoArguments): types.DoctorReport {
    return this.call("doctor", request);
  }
}
