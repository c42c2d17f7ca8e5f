import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { claudeAgentHooks, skills, Workspace } from "planrail";
import { scratchFolder, scratchProgram, scratchRepository, TESTS } from "./support.mjs";

const PLAN = skills().skill.body.split("```markdown\n")[1].split("```")[0].replace(/^ +/gm, "");

function proposed() {
  const root = scratchRepository({ "src/app.js": "", "tests/app.test.js": "" });
  const workspace = Workspace.open(root);
  workspace.start({ request: "Rename oldName", deliverable: "A rename", done: "Tests pass", wrong: "A caller breaks" });
  return { root, workspace, hash: workspace.plan({ text: PLAN }).run.hash };
}

test("the SDK's hooks guard a run", async () => {
  const { root, hash } = proposed();
  const hooks = claudeAgentHooks({ root });
  const send = (event, payload) => hooks[event][0].hooks[0](payload);
  const write = (file_path, content = "\ud83d") =>
    send("PreToolUse", { tool_name: "Write", tool_input: { file_path, content } });

  assert.equal((await write("src/app.js")).hookSpecificOutput.permissionDecision, "ask");
  await send("UserPromptSubmit", { prompt: `approve ${hash}`, source: "user" });
  assert.deepEqual(await write("src/app.js"), {});
  assert.equal((await write("migrations/1.sql")).hookSpecificOutput.permissionDecision, "deny");
  assert.equal((await write("src/app.js", 1n)).hookSpecificOutput.permissionDecision, "deny");
  assert.equal((await send("Stop", { stop_hook_active: false })).decision, "block");
});

async function piExtension(root, confirm) {
  const handlers = {};
  const file = path.join(scratchFolder(), "planrail.mjs");
  fs.copyFileSync(path.join(root, ".pi/extensions/planrail.js"), file);
  (await import(pathToFileURL(file))).default({ on: (name, handler) => Object.assign(handlers, { [name]: handler }) });
  const context = { cwd: root, hasUI: true, ui: { confirm, notify() {} } };
  return (path) => handlers.tool_call({ toolName: "write", toolCallId: path, input: { path } }, context);
}

test("pi's extension runs the module in process, asks, and fails closed", async (t) => {
  const { root, workspace } = proposed();
  workspace.approve();
  // A command that cannot be started shows that the package beside it did the work.
  fs.mkdirSync(path.join(root, "node_modules/.bin"), { recursive: true });
  fs.writeFileSync(path.join(root, "node_modules/.bin/planrail"), "#!/nowhere\n", { mode: 0o755 });
  fs.symlinkSync(path.join(TESTS, "node_modules/planrail"), path.join(root, "node_modules/planrail"));
  const { PATH } = process.env;
  t.after(() => Object.assign(process.env, { PATH }));
  process.env.PATH = PATH.split(path.delimiter)
    .filter((folder) => !fs.existsSync(path.join(folder, "planrail")))
    .join(path.delimiter);
  workspace.install({ agents: ["pi"] });

  const write = await piExtension(root, async (_title, question) => question.includes("yes.md"));
  assert.equal(await write("src/app.js"), undefined);
  assert.equal(await write("yes.md"), undefined);
  assert.match((await write("no.md")).reason, /The person said no/);

  fs.rmSync(path.join(root, "node_modules"), { recursive: true });
  assert.match((await (await piExtension(root))("src/app.js")).reason, /could not run/);
});

function runExample(name) {
  const cwd = scratchProgram({ [name]: fs.readFileSync(path.join(TESTS, "../docs/examples", name)) });
  return execFileSync(process.execPath, [name], { cwd, encoding: "utf8" });
}

test("the example harness reaches a certificate", () => {
  assert.match(runExample("harness.mjs"), /blocked: `vendor\/greet.js`.*a check fails.*the checks pass.*proven/is);
});

test("the Vercel AI SDK's example is refused, allowed and asked about, and reaches a certificate", () => {
  const told = /told: planrail: `vendor.*told: Saved greeting.txt.*told: Saved NOTES.md.*the person said no.*proven/is;
  assert.match(runExample("vercel-ai-sdk.mjs"), told);
});
