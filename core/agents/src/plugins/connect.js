// Forwards the agent's events to planrail, which makes every decision.
import { spawnSync } from "node:child_process";
import { existsSync, realpathSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, delimiter, dirname, join, resolve } from "node:path";

const ancestors = (folder) => (dirname(folder) === folder ? [folder] : [folder, ...ancestors(dirname(folder))]);

function locate(directory) {
  const folders = PROGRAM.includes("/") ? ancestors(directory) : (process.env.PATH ?? "").split(delimiter);
  const onWindows = `${PROGRAM.replace("venv/bin/", "venv/Scripts/")}.exe`;
  const names = process.platform === "win32" ? [onWindows, PROGRAM] : [PROGRAM];
  const program = folders.flatMap((folder) => names.map((name) => resolve(folder, name))).find(existsSync);
  if (!program) throw new Error(`the command ${PROGRAM} was not found`);
  return program;
}

/** The npm package behind the command, which is a link into it or a shim beside it. */
function packageOf(program) {
  const beside = [join(program, "../../planrail"), join(program, "../node_modules/planrail")];
  const folders = [...ancestors(realpathSync(program)), ...beside];
  const isPackage = (folder) => basename(folder) === "planrail" && basename(dirname(folder)) === "node_modules";
  return folders
    .filter(isPackage)
    .map((folder) => join(folder, "package.json"))
    .find(existsSync);
}

/** The npm package runs in this process. The Python package's executable is started for each event. */
function load(agent, directory) {
  const program = locate(directory);
  const manifest = packageOf(program);
  if (manifest) {
    const { hook } = createRequire(realpathSync(manifest))("planrail");
    return (event, input) => hook({ agent, event, payload: input }).output;
  }
  return (event, input) => {
    const options = { input, cwd: directory, encoding: "utf8", timeout: 60_000 };
    const { error, status, stdout, stderr } = spawnSync(program, ["hook", event, "--agent", agent], options);
    if (status !== 0) throw error ?? new Error(stderr);
    return JSON.parse(stdout || "null");
  };
}

/** Returns a function from an event and its payload to `{ block, reason, ask, context, notice, keep_going }`. */
// biome-ignore lint/correctness/noUnusedVariables: the agent's handlers follow in the installed file
function connect(agent, directory) {
  let call;
  return (event, payload) => {
    try {
      call ??= load(agent, directory);
      return call(event, JSON.stringify(payload)) ?? {};
    } catch (error) {
      const reason = `planrail could not run: ${error.message}. Install it again, or delete its planrail.js plugin.`;
      const hasRuns = ancestors(directory).some((folder) => existsSync(join(folder, ".planrail/runs")));
      if (event === "pre-tool" && hasRuns) return { block: true, reason };
      return event === "session-start" ? { notice: reason } : {};
    }
  };
}
