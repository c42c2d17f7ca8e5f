import assert from "node:assert/strict";
import { execFile, execFileSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { Worker } from "node:worker_threads";
import { AsyncWorkspace, InvalidError, MemoryHost, RefusedError, Workspace } from "planrail";
import { approved, planWith, TRACK } from "./runs.mjs";
import { eventually, scratchFolder, scratchRepository, TESTS } from "./support.mjs";

async function shortPath(workspace) {
  await workspace.start({ request: "Greet", ...TRACK });
  await workspace.plan({ text: planWith("test -d src") });
  await workspace.approve();
  await assert.rejects(workspace.done(), RefusedError);
  assert.equal((await workspace.validate({ run: true })).ok, true);
  await workspace.approve();
  assert.equal((await workspace.done()).run.stage, "done");
}

const methodsOf = (object) =>
  object === Object.prototype
    ? []
    : [...Object.getOwnPropertyNames(object), ...methodsOf(Object.getPrototypeOf(object))];

test("every method has an awaitable form", () => {
  const awaitable = new Set(methodsOf(AsyncWorkspace.prototype));
  assert.deepEqual(
    methodsOf(Workspace.prototype).filter((name) => !awaitable.has(name)),
    [],
  );
});

test("an AsyncWorkspace takes the short path, and verifies from its own folder", async () => {
  const workspace = await AsyncWorkspace.open(scratchRepository({ "src/a.js": "", "plan.md": planWith("true") }));
  assert.equal((await workspace.verify("plan.md")).plans.length, 1);
  await shortPath(workspace);
  assert.deepEqual(await workspace.status(), Workspace.open(workspace.root).status());
});

test("an AsyncWorkspace uses a host of one's own", async () => {
  const host = new MemoryHost();
  await (await AsyncWorkspace.open({ host })).start({ request: "Greet" });
  assert.ok(host.paths().some((file) => file.endsWith("events.jsonl")));
});

test("under Node's permission model, an awaited verb is held to it too", () => {
  const root = scratchFolder();
  const permission = process.allowedNodeEnvironmentFlags.has("--permission")
    ? "--permission"
    : "--experimental-permission";
  const script = `require("planrail").AsyncWorkspace.open(${JSON.stringify(root)})
    .then((workspace) => workspace.start({ request: "Greet" })).catch((error) => console.log(error.name));`;
  const options = [permission, "--allow-fs-read=*", "--allow-worker", "--allow-child-process", "--no-warnings"];
  assert.equal(
    execFileSync(process.execPath, [...options, "-e", script], { cwd: TESTS, encoding: "utf8" }),
    "InvalidError\n",
  );
  assert.deepEqual(fs.readdirSync(root), []);
});

test("more calls at once than there are threads are all recorded", async () => {
  const workspace = await AsyncWorkspace.open(approved({ root: scratchRepository() }, "true").root);
  const texts = Array.from({ length: 10 }, (_, number) => `observation ${number}.`);
  await Promise.all(texts.map((text) => workspace.notes({ text })));
  const run = path.join(workspace.root, ".planrail/runs", (await workspace.status()).run.id);
  const log = fs.readFileSync(path.join(run, "events.jsonl"), "utf8");
  assert.deepEqual(
    texts.filter((text) => !log.includes(text)),
    [],
  );
});

test("the event loop turns while a verb waits for git", async (t) => {
  const workspace = approved({ root: scratchRepository() }, "true");
  const awaited = await AsyncWorkspace.open(workspace.root);
  // This git goes on only once the event loop has seen it start. Without that, it leaves a mark and fails.
  const git = execFileSync("sh", ["-c", "command -v git"], { encoding: "utf8" }).trim();
  const folder = scratchFolder({
    git: `#!/bin/sh
      here=$(dirname "$0"); touch "$here/started"
      for _ in $(seq 400); do [ -e "$here/seen" ] && exec "${git}" "$@"; sleep 0.05; done
      touch "$here/seen" "$here/stalled"; exit 1`,
  });
  const file = (name) => path.join(folder, name);
  fs.chmodSync(file("git"), 0o755);
  const { PATH } = process.env;
  t.after(() => Object.assign(process.env, { PATH }));
  process.env.PATH = `${folder}${path.delimiter}${PATH}`;
  for (const verb of [() => workspace.validate({ run: true }), () => awaited.judge({ checkpoint: "post-tool" })]) {
    const answer = verb();
    await eventually(() => fs.existsSync(file("started")), "git has started");
    fs.writeFileSync(file("seen"), "");
    await answer;
    assert.equal(fs.existsSync(file("stalled")), false);
    for (const name of ["started", "seen"]) fs.rmSync(file(name));
  }
});

test("a worker that is terminated while it holds the lock does not stop the next write", async () => {
  const workspace = approved({ root: scratchRepository() }, "true");
  const script = `
    const { parentPort, workerData } = require("node:worker_threads");
    const { NodeHost, Workspace } = require(${JSON.stringify(path.join(TESTS, "node_modules/planrail"))});
    class Stalling extends NodeHost {
      write(file, bytes, mode) {
        super.write(file, bytes, mode);
        if (!file.endsWith("events.jsonl")) return;
        parentPort.postMessage("writing");
        this.sleep(60_000);
      }
    }
    Workspace.open(workerData, { host: new Stalling() }).notes({ text: "From the worker" });`;
  const worker = new Worker(script, { eval: true, workerData: workspace.root });
  await once(worker, "message");
  await worker.terminate();
  workspace.notes({ text: "From the main thread" });
  assert.equal(workspace.replay().ok, true);
});

describe("a remote workspace", () => {
  function sandbox(env = {}) {
    const cwd = scratchRepository({ "src/a.js": "" });
    const trips = [];
    const exec = ([program, ...words], { input }) =>
      new Promise((resolve, reject) => {
        trips.push(JSON.parse(input).operation);
        const done = (error, stdout) => (error ? reject(error) : resolve({ stdout: `Welcome\r\n${stdout}Bye` }));
        execFile(program, words, { cwd, env: { PATH: process.env.PATH, ...env } }, done).stdin.end(input);
      });
    return { cwd, exec, trips };
  }

  for (const variable of ["PLANRAIL_BIN", "PLANRAIL_NPM_BIN"]) {
    test(`takes one round trip for each verb, with ${variable}`, async () => {
      const { cwd, exec, trips } = sandbox();
      const workspace = await AsyncWorkspace.open({ exec, command: [process.env[variable]] });
      assert.equal(workspace.root, cwd);
      await shortPath(workspace);
      assert.deepEqual(trips, ["open", "start", "plan", "approve", "done", "validate", "approve", "done"]);
    });
  }

  test("audits in one round trip, with the trial in a copy", async () => {
    const { cwd, exec, trips } = sandbox();
    fs.writeFileSync(path.join(cwd, "src/a.js"), "hello");
    const workspace = await AsyncWorkspace.open({ exec });
    const { work } = await workspace.audit({ base: "main", require: ["grep -q hello src/a.js"], run: true });
    assert.equal(work.checks[0].comparison.with_approved_code, "fails");
    assert.deepEqual(trips, ["open", "audit"]);
  });

  test("keeps its actor, and hands checks to a runner", async () => {
    const { cwd, exec } = sandbox();
    approved({ root: cwd }, "run-tests");
    const agent = await AsyncWorkspace.open({ exec, actor: { kind: "agent" } });
    const runner = async () => ({ ending: "exited", exit_code: 0 });
    assert.equal((await agent.validate({ run: true, runner })).ok, true);
    await assert.rejects(agent.approve(), { constructor: RefusedError, code: "needs-person" });
  });

  test("is no way for an agent's shell to act as a person", async () => {
    const { cwd, exec } = sandbox({ CLAUDECODE: "1" });
    await assert.rejects(AsyncWorkspace.open({ exec }), { code: "needs-person" });
    const call = { tool: "Bash", input: { command: "planrail call < request.json" } };
    assert.equal(approved({ root: cwd }, "true").judge({ checkpoint: "pre-tool", call }).verdict, "block");
  });

  test("says why there was no answer", async () => {
    const failure = (exec, message) =>
      assert.rejects(AsyncWorkspace.open({ exec }), { constructor: InvalidError, code: "host-error", message });
    await failure(async () => ({ stdout: "", stderr: "planrail: not found" }), /planrail: not found/);
    await failure(async () => ({ stdout: '{"answer":{"ro' }), /gave no answer/);
    await failure(async () => undefined, /printed: nothing/);
    await failure(() => Promise.reject(new Error("the sandbox is gone")), /the sandbox is gone/);
  });
});
