import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { approved } from "./runs.mjs";
import { scratchRepository } from "./support.mjs";

function project() {
  const root = scratchRepository({ "src/app.js": "", "vendor/lib.js": "" });
  const put = (file) => fs.writeFileSync(path.join(root, file), "new");
  const has = (file) => fs.existsSync(path.join(root, file));
  const workspace = approved({ root }, "true");
  const write = (options) => workspace.wrapTool("Write", ({ file_path }) => put(file_path) ?? "written", options);
  return { workspace, put, has, write };
}

test("a planned call runs with all of its arguments, and gives its output as text", async () => {
  const echo = project().workspace.wrapTool("Write", async (input, extra) => ({ ...input, extra }), {
    ask: assert.fail,
  });
  assert.equal(await echo({ file_path: "src/a.js" }, 7), '{"file_path":"src/a.js","extra":7}');
});

test("a blocked call is not run, and nobody is asked", async () => {
  const { write, has } = project();
  assert.match(await write({ ask: assert.fail })({ file_path: "vendor/a.js" }), /`vendor\/a.js`.*was not run\.$/s);
  assert.equal(has("vendor/a.js"), false);
});

test("a call outside the plan needs a plain yes, which lasts and is no drift", async () => {
  const { workspace, write, has } = project();
  assert.match(await write()({ file_path: "a.md" }), /was not run\.$/);
  assert.match(await write({ ask: () => "no" })({ file_path: "a.md" }), /the person said no/);
  assert.equal(has("a.md"), false);
  const questions = [];
  const asking = write({ ask: async (question) => questions.push(question) > 0 });
  assert.equal(await asking({ file_path: "a.md" }), "written");
  assert.equal(await asking({ file_path: "a.md" }), "written");
  assert.equal(questions.length, 1);
  assert.equal(workspace.judge({ checkpoint: "post-tool" }).verdict, "allow");
});

test("a yes does not lift a block that came while the person thought", async () => {
  const { workspace, write, has } = project();
  const ask = () => {
    workspace.setGuardrails({ block: ["a.md"] });
    if (workspace.status().run.awaiting) workspace.approve();
    return true;
  };
  assert.match(await write({ ask })({ file_path: "a.md" }), /was not run/);
  assert.equal(has("a.md"), false);
});

test("a call that does not say what it writes is not run", async () => {
  assert.match(await project().write()({ where: "vendor/a.js" }), /does not say what/);
});

test("the model hears what a script changed outside the plan, even if it then fails", async () => {
  const { workspace, put } = project();
  const boom = new Error("boom");
  const script = workspace.wrapTool("Bash", (_, { writes, fails }) => {
    if (writes) put(writes);
    if (fails) throw boom;
    return "built";
  });
  const call = { command: "./build" };
  await assert.rejects(script(call, { fails: true }), boom);
  assert.match(await script(call, { writes: "one.txt" }), /^built\n\nplanrail: .*one\.txt/s);
  assert.match(await script(call, { writes: "two.txt", fails: true }), /^The tool failed: Error: boom.*two\.txt/s);
});
