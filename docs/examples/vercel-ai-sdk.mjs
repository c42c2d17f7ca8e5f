// An agent of the Vercel AI SDK, with its tools held to a plan. Run it with `node vercel-ai-sdk.mjs`.
// The model is a script and the project is a scratch folder; put your own in their place.
import { exec } from "node:child_process";
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { promisify } from "node:util";
import { generateText, stepCountIs, tool } from "ai";
import { MockLanguageModelV3 } from "ai/test";
import { AsyncWorkspace } from "planrail";
import { z } from "zod";

const PLAN = `# Goal: Greet the world
## Non-goals
- \`vendor/\` stays as it is.
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | It greets | \`grep -q hello greeting.txt\` |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Write the greeting | greeting.txt | C1 | \`test -s greeting.txt\` |
`;

const root = await mkdtemp(join(tmpdir(), "planrail-example-"));
const workspace = await AsyncWorkspace.open(root);
await workspace.start({ request: "Greet the world", deliverable: "A file", done: "It greets", wrong: "It is empty" });
await workspace.plan({ text: PLAN });
await workspace.approve();

/** Put the question to your user here. */
async function ask(question) {
  console.log(`asked: ${question}`);
  return question.includes("NOTES.md");
}

const save = ({ path, text }) => writeFile(join(root, path), text).then(() => `Saved ${path}`);
const shell = async ({ command }) => (await promisify(exec)(command, { cwd: root })).stdout;

const tools = {
  save: tool({
    description: "Write a file",
    inputSchema: z.object({ path: z.string(), text: z.string() }),
    execute: workspace.wrapTool({ tool: "save", declared: { writes: ["path"] } }, save, { ask }),
  }),
  shell: tool({
    description: "Run a command",
    inputSchema: z.object({ command: z.string() }),
    execute: workspace.wrapTool("Bash", shell, { ask }),
  }),
};

const model = scriptedModel([
  ["save", { path: "vendor/greeting.txt", text: "hello" }],
  ["save", { path: "greeting.txt", text: "hello" }],
  ["save", { path: "NOTES.md", text: "It greets." }],
  ["shell", { command: "touch TODO.md" }],
]);

try {
  const prompt = (await workspace.brief({ role: "builder" })).text;
  const { steps } = await generateText({ model, tools, prompt, stopWhen: stepCountIs(10) });
  for (const result of steps.flatMap((step) => step.toolResults)) console.log(`told: ${result.output}`);
  await workspace.validate({ run: true });
  await workspace.approve();
  console.log((await workspace.done()).message);
} finally {
  await rm(root, { recursive: true });
}

function scriptedModel(calls) {
  const reply = (unified, part) => ({
    content: [part],
    finishReason: { unified },
    usage: { inputTokens: {}, outputTokens: {} },
    warnings: [],
  });
  return new MockLanguageModelV3({
    doGenerate: async () => {
      if (calls.length === 0) return reply("stop", { type: "text", text: "Done" });
      const [toolName, input] = calls.shift();
      const toolCallId = `call-${calls.length}`;
      return reply("tool-calls", { type: "tool-call", toolCallId, toolName, input: JSON.stringify(input) });
    },
  });
}
