import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { createRequire } from "node:module";
import { describe, test } from "node:test";
import * as planrail from "planrail";
import { approved, planWith, TRACK } from "./runs.mjs";
import { eventually, scratchFolder, scratchRepository, TESTS } from "./support.mjs";

const { Guard, InvalidError, MemoryHost, NodeHost, RefusedError, verify, Workspace } = planrail;
const require = createRequire(import.meta.url);

test("import, require and the browser entry export the same names", async () => {
  assert.deepEqual({ ...planrail }, { ...require("planrail") });
  const shared = Object.keys(planrail).filter((name) => name !== "NodeHost");
  assert.deepEqual(Object.keys(await import("planrail/web")), shared);
  assert.deepEqual(Object.keys(require("planrail/web")).sort(), shared);
  assert.equal(planrail.VERSION, require("planrail/package.json").version);
});

test("verify takes a path, a list or files", () => {
  const folder = scratchFolder({ "a.md": planWith("true"), "b.md": planWith("true") });
  assert.equal(verify(`${folder}/a.md`).plans.length, 1);
  assert.equal(verify(["a.md", "b.md"], { cwd: folder }).plans.length, 2);
  assert.equal(verify({ files: { "c.md": planWith("true") } }).plans[0].path, "c.md");
});

test("a refusal is typed, and carries its findings", () => {
  const workspace = Workspace.open({ host: new MemoryHost() });
  workspace.start({ request: "Greet", ...TRACK });
  assert.throws(
    () => workspace.plan({ text: planWith("true").replace("| C1 | `", "| C9 | `") }),
    (error) => error instanceof RefusedError && error.findings.some(({ subject }) => subject === "C9"),
  );
});

test("input that is not plain data gets a typed error", () => {
  const cycle = {};
  cycle.paths = cycle;
  let deep = [];
  for (let level = 0; level < 100_000; level++) deep = [deep];
  const guard = new Guard({});
  for (const [attempt, code] of [
    [() => verify(cycle), "invalid-input"],
    [() => verify(7), "invalid-input"],
    [() => verify({ pathz: [] }), "invalid-input"],
    [() => verify("a\0b"), "io-error"],
    [() => Workspace.open(7), "invalid-input"],
    [() => Workspace.open("/no/such/folder"), "not-found"],
    [() => new Guard({}, { root: 7 }), "invalid-input"],
    [() => new MemoryHost({ a: 7 }), "invalid-input"],
    [() => guard.judge(), "invalid-input"],
    [() => guard.judge({ tool: "Write", input: deep }), "limit-exceeded"],
    [() => guard.judge({ tool: "Write", input: "x".repeat(2 ** 24) }), "limit-exceeded"],
  ]) {
    assert.throws(attempt, { constructor: InvalidError, code }, `${attempt}`);
  }
});

test("half of a surrogate pair does not spoil a call", () => {
  const input = { file_path: "src/a.js", content: "cut off: 👋".slice(0, -1) };
  assert.equal(new Guard({ allowed_paths: ["src"] }).judge({ tool: "Write", input }).verdict, "allow");
});

test("a guard outlives any number of later ones, and a change of folder", (t) => {
  const [root, before] = [scratchFolder(), process.cwd()];
  t.after(() => process.chdir(before));
  process.chdir(root);
  const [guard, workspace] = [new Guard({ blocked_paths: ["secret"] }), Workspace.open()];
  process.chdir(scratchFolder());
  for (let count = 0; count < 1000; count++) new Guard({});
  assert.equal(guard.judge({ tool: "Write", input: { file_path: `${root}/secret` } }).verdict, "block");
  workspace.start({ request: "Greet" });
  assert.ok(fs.existsSync(`${root}/.planrail`));
});

test("judging, and making guards, leaves the module's memory as it was", () => {
  const script = `
    const { Instance } = WebAssembly;
    let memory;
    WebAssembly.Instance = function (...args) {
      const instance = new Instance(...args);
      ({ memory } = instance.exports);
      return instance;
    };
    const { Guard } = require("planrail");
    const round = () => {
      for (let n = 0; n < 3000; n++) {
        new Guard({ allowed_paths: ["src/" + n] }).judge({ tool: "Bash", input: { command: "touch src/" + n } });
      }
      return memory.buffer.byteLength;
    };
    round();
    console.log(round() - round());`;
  assert.equal(execFileSync(process.execPath, ["-e", script], { cwd: TESTS, encoding: "utf8" }), "0\n");
});

describe("a host of one's own", () => {
  const hostWith = (read) => Object.assign(new MemoryHost({ "plan.md": planWith("true") }), { read });
  const boom = new Error("boom");
  const FAULTS = {
    throws: () => {
      throw boom;
    },
    "returns a promise": () => Promise.reject(boom),
    "returns the wrong type": () => "text",
    "calls back in": () => verify({ files: {} }),
  };

  for (const [fault, read] of Object.entries(FAULTS)) {
    test(`that ${fault} gets a typed error, and the next call works`, () => {
      assert.throws(() => verify("plan.md", { host: hostWith(read) }), {
        constructor: InvalidError,
        code: "host-error",
      });
      assert.equal(verify({ files: { "plan.md": planWith("true") } }).ok, true);
    });
  }

  test("keeps its exception as the cause", () => {
    assert.throws(() => verify("plan.md", { host: hostWith(FAULTS.throws) }), { cause: boom });
  });

  test("that unwinds the module leaves it usable", () => {
    const stat = () => new Proxy({}, { get: (_, key) => (key === "then" ? undefined : FAULTS.throws()) });
    const survivor = hostWith(MemoryHost.prototype.read);
    assert.throws(() => verify("plan.md", { host: Object.assign(new MemoryHost(), { stat }) }), InvalidError);
    assert.equal(verify("plan.md", { host: survivor }).ok, true);
  });

  test("takes a run to its end, and its checks never run on this machine", async () => {
    const inner = new MemoryHost();
    const host = new Proxy({}, { get: (_, method) => inner[method]?.bind(inner) });
    const workspace = approved({ host }, "run-tests");
    await assert.rejects(workspace.validate({ run: true }), { code: "unsupported" });
    inner.runCheck = async () => ({ ending: "exited", exit_code: 0 });
    assert.equal((await workspace.validate({ run: true })).ok, true);
    workspace.approve();
    assert.equal(workspace.done().run.stage, "done");
  });
});

describe("validate", () => {
  test("tells of each check and streams its output, and Python finishes the run", async () => {
    const workspace = approved({ root: scratchRepository() }, "echo héllo");
    const seen = [];
    await workspace.validate({
      run: true,
      onCheck: (check) => seen.push(check.command),
      onOutput: (text) => seen.push(text),
    });
    assert.deepEqual(seen, ["echo héllo", "héllo\n"]);
    const script = "import planrail; w = planrail.Workspace.open(); w.approve(); print(w.done()['run']['stage'])";
    assert.equal(execFileSync("python", ["-c", script], { cwd: workspace.root, encoding: "utf8" }), "done\n");
  });

  for (const [command, canList] of [
    ["run-tests", true],
    ["login $SHOP_TOKEN", false],
  ]) {
    test(`keeps a secret of the environment out of the output of ${command}`, async () => {
      const host = new MemoryHost();
      host.setEnv("SHOP_TOKEN", "swordfish");
      if (!canList) host.envNames = undefined;
      const runner = (_, { onOutput }) => {
        for (const piece of ["as sword", "fish"]) onOutput(piece);
        return { ending: "exited", exit_code: 0, output: "as swordfish" };
      };
      const seen = [];
      const onOutput = (text) => seen.push(text);
      const { proofs } = await approved({ host }, command).validate({ run: true, runner, onOutput });
      assert.deepEqual([proofs[0].output, ...seen], ["as [REDACTED]", "as [REDACTED]"]);
    });
  }

  test("can be aborted, which ends the check and proves nothing", async () => {
    const workspace = approved({ root: scratchRepository() }, "echo $$; exec sleep 60");
    const stop = new AbortController();
    const validation = workspace.validate({
      run: true,
      signal: stop.signal,
      onOutput: (pid) => stop.abort(Number(pid)),
    });
    await assert.rejects(validation, (reason) => reason === stop.signal.reason);
    await eventually(() => !new NodeHost().isRunning(stop.signal.reason), "the check is gone");
    assert.equal((await workspace.validate()).ok, false);
  });
});

test("inferTrack asks again after a bad reply, but not for ever", async () => {
  const workspace = Workspace.open({ host: new MemoryHost() });
  const replies = ["no idea", JSON.stringify({ ...TRACK, quotes: ["Greet"] })];
  assert.equal((await workspace.inferTrack(async () => replies.shift(), { request: "Greet" })).done, TRACK.done);
  let asked = 0;
  await assert.rejects(
    workspace.inferTrack(() => void asked++, { request: "Greet", max_attempts: 2 }),
    planrail.PlanrailError,
  );
  assert.equal(asked, 2);
});
