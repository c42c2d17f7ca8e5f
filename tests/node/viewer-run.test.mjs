// What a run's page shows of the work and of an approval, and what the project's page shows of trouble.

import assert from "node:assert/strict";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratchFolder, scratchRepository } from "./support.mjs";
import { PASSWORD, shopAtLastGate } from "./viewer-shop.mjs";
import {
  assertAccessible,
  assertFitsWidth,
  planrail,
  propose,
  SAMPLE,
  sectionOf,
  visit,
  writeAll,
  written,
} from "./viewer-support.mjs";

const PLAN_FILE = ".planrail/drafts/plan.json";
const planWith = (command, files = ["src/**"]) => ({
  title: "Tidy",
  criteria: [{ id: "C1", text: "It works", check: { text: "it runs", command } }],
  steps: [{ id: "S1", title: "Tidy up", files, serves: ["C1"], checks: [{ text: "it runs", command }] }],
});
const headings = (page) => page.locator("section").evaluateAll((all) => all.map((it) => it.dataset.section));
const fileOf = (page, name) => page.locator(`.file[data-name="${name}"]`);

test("the last gate leads with what needs attention, then the files and the checks", async (t) => {
  const root = shopAtLastGate();
  const page = await visit(t, written(root));
  assert.match(await page.locator(".callout").first().innerText(), /^Needs attention\s+tests were changed to pass/);
  assert.deepEqual((await headings(page)).slice(0, 3), ["Changed files", "Checks", "Failed along the way"]);
  const inGroup = (group) => [group.dataset.name, [...group.querySelectorAll(".file")].map((it) => it.dataset.name)];
  const groups = await Promise.all((await page.locator(".files").all()).map((group) => group.evaluate(inGroup)));
  assert.deepEqual(groups, [
    ["accepted by a person", ["NOTES.txt"]],
    ["S1", ["src/round.sh", "src/total.sh", "tests/total.sh"]],
    ["S2", ["logo.png", "mail.yml", "old.sh", "print.sh", "rates.csv"].map((name) => `src/receipt/${name}`)],
    ["near the plan", ["package-lock.json"]],
  ]);
  const lines = (all) => all.map((it) => [it.dataset.line, it.textContent]);
  assert.deepEqual(await fileOf(page, "src/total.sh").locator("ins, del").evaluateAll(lines), [
    ["1", "+. src/round.sh"],
    ["7", "-  echo $((sum / 10))"],
    ["8", '+  round "$sum"'],
  ]);
  assert.match(await fileOf(page, "src/receipt/old.sh").innerText(), /deleted.*about 3/s);
  assert.match(await fileOf(page, "src/receipt/print.sh").innerText(), /new.*<b>cents<\/b>/s);
  assert.match(await fileOf(page, "src/receipt/logo.png").innerText(), /binary/);
  assert.match(await fileOf(page, "src/receipt/rates.csv").textContent(), /left out for length/);
  assert.equal(await fileOf(page, "src/receipt/rates.csv").getAttribute("open"), null);
  assert.ok(!(await page.content()).includes(PASSWORD));

  const trials = page.locator('[data-name="sh tests/total.sh"] .trials .badge');
  assert.deepEqual(await trials.allTextContents(), ["passes", "fails", "failed before"]);
  const failed = await sectionOf(page, "Failed along the way").locator("pre").textContent();
  assert.match(failed, /^1\n2\n.*The output is cut here.*expected 300, got 299$/s);
  assert.match(await sectionOf(page, "Scope").innerText(), /accepted by a person\s+NOTES.txt/);
  await assertAccessible(page);
  await assertFitsWidth(page, 320);

  planrail(root, ["approve"]);
  planrail(root, ["done"]);
  writeAll(root, { "src/round.sh": "# Later work\n" });
  const later = await visit(t, written(root));
  assert.match(await fileOf(later, "src/round.sh").innerText(), /Halves go up/);
  assert.match(await later.locator(".callout.quiet").innerText(), /tree has changed since the certificate/);
});

test("an approval leads with the scope and each command, byte for byte", async (t) => {
  const root = scratchRepository({ "src/a.txt": "a\n" });
  const command = "echo `date`  ok # note\nrm -rf docs";
  propose(root, "Tidy", planWith(command), PLAN_FILE);
  const page = await visit(t, written(root));
  assert.deepEqual((await headings(page)).slice(0, 2), ["Scope", "Commands"]);
  assert.deepEqual([...new Set(await page.locator("code.command").allInnerTexts())], [command]);
  await assertAccessible(page);
});

test("a plan that changes while it waits says what it was and is now", async (t) => {
  const root = scratchRepository({ "src/a.txt": "a\n" });
  propose(root, "Tidy", planWith("true"), PLAN_FILE);
  assert.equal(await (await visit(t, written(root))).getByRole("alert").count(), 0);
  const assertNotice = async () => {
    const page = await visit(t, written(root));
    const notice = await page.getByRole("alert").innerText();
    assert.match(notice, /widens the plan\s+now \*\*\s/i);
    assert.match(notice, /was src\/\*\*/i);
    return [page, notice];
  };
  writeAll(root, { [PLAN_FILE]: JSON.stringify(planWith("true", ["**"])) });
  await assertAccessible((await assertNotice())[0]);
  // Neither recording the change nor making another hides it.
  planrail(root, ["plan", PLAN_FILE]);
  writeAll(root, { [PLAN_FILE]: JSON.stringify(planWith("echo `id`  x", ["**"])) });
  assert.ok((await assertNotice())[1].includes("echo `id`  x"));
});

test("a failing required check turns a tile red", async (t) => {
  const root = scratchRepository({ "src/a.txt": "a\n", ".planrail/config.yml": 'checks: ["echo lint; false"]\n' });
  propose(root, "Tidy", planWith("true"), PLAN_FILE);
  planrail(root, ["approve"]);
  planrail(root, ["validate", "--run"], "", 1);
  const page = await visit(t, written(root));
  assert.equal(await page.locator(".tile.bad").textContent(), "1 of 2 checks pass");
  assert.equal(await sectionOf(page, "Checks").locator("pre").innerText(), "lint");
});

test("trouble stands out, and a paused run keeps to its own", async (t) => {
  const root = scratchRepository({ "src/a.txt": "a\n" });
  const stopped = (request, command) => {
    const id = propose(root, request, planWith(command), `.planrail/drafts/${request}.json`);
    planrail(root, ["approve"]);
    planrail(root, ["validate", "--run"], "", command === "true" ? 0 : 1);
    planrail(root, ["block", `${request} needs a key`]);
    return id;
  };
  const first = stopped("First", "true");
  planrail(root, ["pause"]);
  stopped("Second", "false");
  writeAll(root, { "stray.txt": "x" });

  const project = await visit(t, written(root, "--project"));
  assert.deepEqual(await project.locator(".standing").allTextContents(), [
    "1 check failing 1 file drifted waiting on you",
    "paused waiting on you",
  ]);
  await assertAccessible(project);

  const page = await visit(t, written(root, first));
  assert.doesNotMatch(await page.locator("main").textContent(), /stray.txt/);
  const [, ...command] = (await sectionOf(page, "Next").locator(".copy").textContent()).split(" ");
  planrail(root, command);
  const stops = (...args) => JSON.parse(planrail(root, ["show", "--json", ...args])).run.stops.length;
  assert.deepEqual([stops("--run", first), stops()], [0, 1]);
});

test("many plans come worst first, and can be sorted and filtered", async (t) => {
  const sound = SAMPLE.replace("C3, C5", "C3, C4");
  const root = scratchRepository({
    "plans/a.md": sound.replace("Export", "Zip"),
    "plans/b.md": SAMPLE.replace("C3, C5", "C3"),
    "plans/c.md": SAMPLE,
  });
  for (const target of ["plans", "--project"]) {
    const page = await visit(t, written(root, target));
    const shown = async () => (await page.locator(".plan:visible > summary > code").allTextContents()).join();
    assert.equal(await shown(), "plans/c.md,plans/b.md,plans/a.md");
    await page.getByLabel("Sort the plans").selectOption("By path");
    assert.equal(await shown(), "plans/a.md,plans/b.md,plans/c.md");
    await page.getByLabel("Which plans").selectOption("Unsound or refused");
    assert.equal(await shown(), "plans/b.md,plans/c.md");
    await page.getByLabel("Filter the plans").fill("export C.md");
    assert.equal(await shown(), "plans/c.md");
    await assertAccessible(page);
    await assertFitsWidth(page, 320);
  }
});

test("an audit writes the same page of the work", async (t) => {
  const root = scratchRepository({ "total.txt": "10\n", "gone.txt": "x\n" });
  writeAll(root, { "total.txt": "12\n", "gone.txt": null, "mail.yml": `password: ${PASSWORD}\n` });
  const checks = ["--require", "grep -q 12 total.txt", "--require", "echo '<b>broken</b>'; false"];
  const html = planrail(root, ["audit", "--base", "main", ...checks, "--run", "--format", "html"], "", 1);
  assert.ok(!html.includes(PASSWORD));
  const page = await visit(t, pathToFileURL(path.join(scratchFolder({ "audit.html": html }), "audit.html")).href);
  assert.equal(await page.locator(".headline .badge").textContent(), "failed");
  assert.match(await sectionOf(page, "Needs attention").innerText(), /broken/);
  assert.deepEqual(await fileOf(page, "total.txt").locator("ins, del").allTextContents(), ["-10", "+12"]);
  assert.match(await fileOf(page, "gone.txt").innerText(), /deleted/);
  assert.equal(await page.locator(".tile.bad").textContent(), "1 of 2 checks pass");
  assert.equal(await sectionOf(page, "Output of failed checks").locator("pre").innerText(), "<b>broken</b>");
  await assertAccessible(page);
  await assertFitsWidth(page, 320);
});
