import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import { describe, test } from "node:test";
import { MemoryHost, NodeHost } from "planrail";
import { camel } from "../cases/run.mjs";
import { assertHas, eventually, readJson, scratchFolder, scratchRepository } from "./support.mjs";

class LinkingNodeHost extends NodeHost {
  link(path, target) {
    fs.symlinkSync(target, path);
  }
}

const HOSTS = {
  NodeHost: () => [new LinkingNodeHost(), scratchFolder()],
  MemoryHost: () => [new MemoryHost(), "/project"],
};

function perform(host, root, method, given) {
  const args = given.map((value) => (typeof value === "string" ? value.replace(/^\$/, root) : value));
  if (method === "write") args[1] = Buffer.from(args[1]);
  const answer = host[camel(method)](...args);
  if (method === "read") return Buffer.from(answer).toString();
  return method === "list" ? answer.sort((left, right) => (left.name < right.name ? -1 : 1)) : answer;
}

for (const [kind, make] of Object.entries(HOSTS)) {
  describe(kind, () => {
    for (const [name, steps] of Object.entries(readJson("contract", "hosts.json").cases)) {
      test(name, () => {
        const [host, root] = make();
        for (const [method, args, expected] of steps) {
          const step = () => perform(host, root, method, args);
          if (!expected) step();
          else if (expected.fails)
            assert.throws(step, ({ code }) => expected.fails.includes(code), `${method} ${args}`);
          else assertHas(step(), expected.gives, `${method} ${args}`);
        }
      });
    }

    test("sleeping moves the clock, and this process runs", () => {
      const [host] = make();
      const before = host.now();
      host.sleep(20);
      assert.ok(host.now() > before);
      assert.equal(host.isRunning(host.process().pid), true);
    });
  });
}

test("Node and the native host agree on times and on the machine", () => {
  const folder = scratchFolder({ now: "", old: "" });
  execFileSync("touch", ["-d", "1969-12-31T23:59:58.1234567Z", `${folder}/old`]);
  const paths = [`${folder}/now`, `${folder}/old`, folder];
  const script = `import json, sys, planrail
host = planrail.NativeHost()
print(json.dumps([host.process()["machine"], *map(host.stat, sys.argv[1:])]))`;
  const host = new NodeHost();
  const native = JSON.parse(execFileSync("python", ["-c", script, ...paths]));
  assert.deepEqual([host.process().machine, ...paths.map((path) => host.stat(path))], native);
});

test("git takes input, and is not redirected by a git hook's variables", (t) => {
  const root = scratchRepository();
  process.env.GIT_DIR = `${scratchRepository()}/.git`;
  t.after(() => delete process.env.GIT_DIR);
  const git = (args, input = "") => new NodeHost().git(root, args, Buffer.from(input));
  assert.equal(`${git(["rev-parse", "--absolute-git-dir"]).stdout}`, `${root}/.git\n`);
  assert.equal(`${git(["stripspace"], "line \n".repeat(500_000)).stdout}`, "line\n".repeat(500_000));
  assert.equal(git(["rev-parse", "--verify", "nothing"], "unread".repeat(500_000)).exit_code, 128);
});

describe("the check runner", { concurrency: true }, () => {
  const host = new NodeHost();
  const check = (request) => ({ cwd: scratchFolder(), timeout_ms: 30_000, max_output_bytes: 1000, ...request });
  const isGone = ({ cwd }) => !host.isRunning(Number(fs.readFileSync(`${cwd}/pid`, "utf8")));

  for (const [name, { request, result, leaves_nothing }] of Object.entries(readJson("contract", "checks.json").cases)) {
    test(name, async () => {
      const asked = check(request);
      let streamed = "";
      const actual = await host.runCheck(asked, { onOutput: (text) => (streamed += text) });
      assertHas(actual, result);
      if ("output" in result && !actual.omitted_bytes) assert.equal(streamed, result.output);
      if (leaves_nothing) await eventually(() => isGone(asked), "the group is gone");
    });
  }

  test("aborting ends the group", async () => {
    const asked = check({ command: "sleep 60 & echo $! > pid; echo ready; wait" });
    const stop = new AbortController();
    const result = await host.runCheck(asked, { signal: stop.signal, onOutput: () => stop.abort() });
    assert.equal(result.ending, "cancelled");
    await eventually(() => isGone(asked), "the group is gone");
  });

  test("a listener that throws ends the group, and its error goes on", async () => {
    const asked = check({ command: "sleep 60 & echo $! > pid; echo ready; wait" });
    await assert.rejects(
      host.runCheck(asked, { onOutput: () => assert.fail("from the listener") }),
      /from the listener/,
    );
    await eventually(() => isGone(asked), "the group is gone");
  });

  test("a program that dies of Ctrl-C takes its check with it", async () => {
    const asked = check({ command: "sleep 60 & echo $! > pid; kill -INT $PPID; wait" });
    const script = `new (require("planrail").NodeHost)().runCheck(${JSON.stringify(asked)})`;
    const run = () => execFileSync(process.execPath, ["-e", script], { cwd: new URL(".", import.meta.url) });
    assert.throws(run, { signal: "SIGINT" });
    await eventually(() => isGone(asked), "the group is gone");
  });
});
