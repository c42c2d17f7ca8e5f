// One set of cases gives the same JSON in every runtime. See ../cases/README.md.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import * as planrail from "planrail";
import * as vite from "vite";
import { runCases } from "../cases/run.mjs";
import { launchBrowser } from "./browser.mjs";
import { assertHas, readJson, scratchFolder, TESTS } from "./support.mjs";

const files = fs.readdirSync(path.join(TESTS, "cases")).filter((name) => name.endsWith(".json"));
const named = files.flatMap((name) => Object.entries(readJson("cases", name)));
const cases = named.map(([, content]) => content);
const inNode = await runCases(planrail, cases);

function inProcess(program, ...args) {
  return JSON.parse(execFileSync(program, args, { input: JSON.stringify(cases), maxBuffer: 2 ** 28 }));
}

/** A project with the package installed, and no configuration. */
function viteProject() {
  const root = scratchFolder({
    "package.json": '{ "type": "module" }',
    "index.html": '<script type="module" src="/main.js"></script>',
    "run.js": fs.readFileSync(path.join(TESTS, "cases", "run.mjs")),
    "main.js": `import * as planrail from "planrail/web";
      import { runCases } from "./run.js";
      window.runCases = (cases) => runCases(planrail, cases);`,
  });
  fs.cpSync(path.join(TESTS, "node_modules", "planrail"), path.join(root, "node_modules", "planrail"), {
    recursive: true,
  });
  return { root, logLevel: "error" };
}

async function inChromium(server) {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    await page.goto(server.resolvedUrls.local[0]);
    await page.waitForFunction(() => window.runCases);
    const run = async (text) => JSON.stringify(await window.runCases(JSON.parse(text)));
    return JSON.parse(await page.evaluate(run, JSON.stringify(cases)));
  } finally {
    await browser.close();
    await server.close();
  }
}

const RUNTIMES = {
  "native Rust": () => inProcess(path.join(process.env.CARGO_TARGET_DIR, "debug", "run-cases")),
  Python: () => inProcess("python", path.join(TESTS, "cases", "run.py")),
  "Chromium, through Vite's development server": async () => {
    const server = await vite.createServer(viteProject());
    return inChromium(await server.listen());
  },
  "Chromium, built by Vite": async () => {
    const project = viteProject();
    await vite.build(project);
    return inChromium(await vite.preview(project));
  },
};

named.forEach(([name, { steps }], index) => {
  test(name, () => {
    steps.forEach(({ expect, put }, number) => {
      const answer = inNode[index][number];
      if (!expect?.error) assert.equal(answer?.error, undefined, `step ${number + 1}: ${JSON.stringify(answer)}`);
      if (!put) assertHas(answer, expect ?? {}, `step ${number + 1}`);
    });
  });
});

for (const [runtime, run] of Object.entries(RUNTIMES)) {
  test(`${runtime} answers as Node does`, async () => {
    assert.deepEqual(await run(), inNode);
  });
}
