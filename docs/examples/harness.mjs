// A harness that holds a model to its plan, from request to certificate. Run it with `node harness.mjs`.
// The model is a script and the project is a scratch folder; put your own in their place.
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { Workspace } from "planrail";

const PLAN = `# Goal: Greet the world
## Non-goals
- \`vendor/\` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | It prints a greeting | \`node src/greet.js\` prints hello |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Write the script | src/** | C1 | \`node src/greet.js\` prints hello |
`;

const write = (file_path, content) => ({ tool: "Write", input: { file_path, content } });
const replies = [
  { deliverable: "A script", done: "It prints hello", wrong: "It prints nothing", quotes: ["greets the world"] },
  PLAN,
  // The first attempt strays and has a bug. The second mends it.
  [write("vendor/greet.js", ""), write("src/greet.js", 'console.log("hullo");')],
  [write("src/greet.js", 'console.log("hello");')],
  { verdict: "approved" },
];
const model = async (_prompt) => replies.shift();

const root = mkdtempSync(join(tmpdir(), "planrail-example-"));
const agent = Workspace.open(root, { actor: { kind: "agent" } });
const person = Workspace.open(root);

/** Runs a tool call if the guard allows it, and returns what the model should be told. */
function use(call) {
  const { verdict, reason } = agent.judge({ checkpoint: "pre-tool", call });
  if (verdict === "block") return `blocked: ${reason}`;
  const file = join(root, call.input.file_path);
  mkdirSync(dirname(file), { recursive: true });
  writeFileSync(file, call.input.content);
  const after = agent.judge({ checkpoint: "post-tool" });
  return after.verdict === "allow" ? `wrote ${call.input.file_path}` : after.reason;
}

let feedback = [];
async function build() {
  const calls = await model([agent.brief({ role: "builder" }).text, ...feedback].join("\n"));
  feedback = calls.map(use);
  const { ok } = await agent.validate({ run: true });
  console.log([...feedback, ok ? "the checks pass" : "a check fails"].join("\n"));
}

try {
  agent.start({ request: "Add a script that greets the world" });
  await agent.inferTrack(model);
  for (let next = agent.next(); next.action !== "done"; next = agent.next()) {
    console.log(`next: ${next.action}`);
    if (next.action === "plan") {
      agent.plan({ text: await model(agent.brief({ role: "planner" }).text) });
    } else if (next.action === "approve") {
      if (agent.status().run.stage === "review") agent.review(await model(agent.brief({ role: "reviewer" }).text));
      // Show `run` to your user here. The hash makes sure that they approve what they saw.
      const { run } = person.show();
      person.approve({ hash: run.hash });
    } else if (next.needs_person) {
      throw new Error(next.reason);
    } else {
      await build();
    }
  }
  console.log(agent.done().message);
} finally {
  rmSync(root, { recursive: true });
}
