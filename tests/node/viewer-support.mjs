// What the viewer's tests share: a browser, the installed command, and projects to look at.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { after } from "node:test";
import { pathToFileURL } from "node:url";
import axe from "axe-core";
import { launchBrowser } from "./browser.mjs";
import { scratchFolder, scratchRepository, TESTS } from "./support.mjs";

export const DIST = path.join(TESTS, "node_modules", "planrail", "npm", "dist");
export const COMMAND = path.join(DIST, "planrail.js");
export const ENVIRONMENT = { PATH: process.env.PATH, HOME: scratchFolder() };

/** The playground's plan: C4 has no step, and S5 serves a C5 that does not exist. */
export const SAMPLE = fs.readFileSync(path.join(TESTS, "..", "npm/src/viewer/playground/sample.md"), "utf8");

/** No task serves criterion 1.2. */
export const KIRO = {
  "search/requirements.md": "# Requirements\n### Requirement 1\n#### Acceptance Criteria\n1. It finds\n2. It ranks\n",
  "search/tasks.md": "# Implementation Plan\n- [ ] 1. Find\n  - _Requirements: 1.1_\n",
};

const browser = await launchBrowser();
after(() => browser.close());

/** Any script error, dialog or refusal by the page's policy fails the test. `page.requests` lists what was fetched. */
export async function visit(t, url, options = {}) {
  const page = await browser.newPage(options);
  const faults = [];
  page.requests = [];
  page.on("request", (request) => page.requests.push(request.url()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("console", (message) => message.text().includes("Content Security Policy") && faults.push(message.text()));
  page.on("dialog", (dialog) => faults.push(`a dialog: ${dialog.message()}`) && dialog.dismiss());
  t.after(async () => {
    await page.close();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  return page;
}

/** Runs the installed command, or the executable that PLANRAIL_BIN names. */
export function planrail(cwd, args, input = "", status = 0) {
  const text = typeof input === "string" ? input : JSON.stringify(input);
  const [program, ...first] = process.env.PLANRAIL_BIN ? [process.env.PLANRAIL_BIN] : [process.execPath, COMMAND];
  const done = spawnSync(program, [...first, ...args], { cwd, env: ENVIRONMENT, input: text, encoding: "utf8" });
  assert.equal(done.status, status, `planrail ${args.join(" ")}\n${done.stdout}${done.stderr}`);
  return done.stdout;
}

/** The address of the file that `planrail html` writes. */
export function written(cwd, ...args) {
  const file = path.join(scratchFolder(), "page.html");
  planrail(cwd, ["html", ...args, "-o", file]);
  return pathToFileURL(file).href;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  for (const colorScheme of ["light", "dark"]) {
    await page.emulateMedia({ colorScheme });
    const { violations, passes } = await page.evaluate(() => axe.run({ preload: false }));
    const grave = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
    assert.deepEqual(
      grave.map(({ id, nodes }) => `${id} in ${colorScheme}: ${nodes[0].html}`),
      [],
    );
    assert.ok(
      passes.some(({ id }) => id === "color-contrast"),
      "axe looked at the text",
    );
  }
}

export async function assertFitsWidth(page, width) {
  await page.setViewportSize({ width, height: 700 });
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), width);
}

/** A run that waits for its plan's approval. `mark` goes into every text. */
export function plannedRun(mark = "") {
  const root = scratchRepository({ "src/total.sh": "echo 10\n" });
  const plan = `# Goal: Round totals ${mark}
## Non-goals
- \`migrations/\` stays as it is ${mark}
- No new currency ${mark}
## Acceptance criteria
| id | criterion | check |
|----|-----------|-------|
| C1 | Totals are rounded ${mark} | \`sh src/total.sh\` prints 12 |
| C2 | The receipt reads well ${mark} | someone reads one ${mark} |
## Plan
| step | change | files | serves | check |
|------|--------|-------|--------|-------|
| S1 | Round the total ${mark} | src/** | C1, C2 | \`sh src/total.sh\` prints 12 |
`;
  const track = ["--deliverable", `Rounded totals ${mark}`, "--done", `The total is 12 ${mark}`];
  planrail(root, ["start", `Round totals ${mark}`, ...track, "--wrong", `A cent is lost ${mark}`]);
  fs.writeFileSync(path.join(root, ".planrail/drafts/plan.md"), plan);
  planrail(root, ["plan", ".planrail/drafts/plan.md"]);
  return root;
}

/** Null removes a file. */
export function writeAll(root, files) {
  for (const [name, content] of Object.entries(files)) {
    const file = path.join(root, name);
    fs.mkdirSync(path.dirname(file), { recursive: true });
    if (content === null) fs.rmSync(file);
    else fs.writeFileSync(file, content);
  }
}

/** Starts a run and hands in this plan. Gives the run's id. */
export function propose(root, request, plan, file = ".planrail/drafts/plan.md") {
  const track = ["--deliverable", request, "--done", "The checks pass", "--wrong", "A total is off"];
  const { run } = JSON.parse(planrail(root, ["start", request, ...track, "--json"]));
  writeAll(root, { [file]: typeof plan === "string" ? plan : JSON.stringify(plan) });
  planrail(root, ["plan", file]);
  return run.id;
}

export const sectionOf = (page, heading) => page.locator(`[data-section="${heading}"]`);
