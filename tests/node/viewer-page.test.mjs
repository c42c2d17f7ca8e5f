// The file that `planrail html` writes, in a browser.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { inflateSync } from "node:zlib";
import { scratchFolder } from "./support.mjs";
import { assertAccessible, assertFitsWidth, plannedRun, planrail, SAMPLE, visit, written } from "./viewer-support.mjs";

const MARKUP = `</title></script><script>alert(1)</script>"'><img src=x onerror=alert(2)> [a](javascript:alert(3))`;

const ofPlan = (text, name = "plan.md") => written(scratchFolder({ [name]: text }), name);
const keys = (page, selector) => page.locator(selector).evaluateAll((all) => all.map((it) => it.dataset.key));
const sample = ofPlan(SAMPLE);

async function assertInert(page, atLeast) {
  assert.equal(await page.locator("main :is(script, img, a, [onerror])").count(), 0);
  assert.equal(await page.locator("script").count(), 1);
  const shown = (await page.locator("main").textContent()).split("<img src=x onerror=alert(2)>").length - 1;
  assert.ok(shown >= atLeast, `the markup is shown as text ${shown} times`);
}

test("a plan's page needs nothing else, and shows the verdict, the gap and the waves", async (t) => {
  const page = await visit(t, sample, { offline: true });
  assert.deepEqual(page.requests, [sample]);
  assert.equal(await page.locator(".headline .badge").textContent(), "unsound");
  assert.deepEqual(await keys(page, ".gap"), ["criterion:C4"]);
  const tops = await page.locator(".node").evaluateAll((all) => all.map((it) => it.offsetTop));
  assert.deepEqual(
    tops.map((top) => [...new Set(tops)].indexOf(top)),
    [0, 0, 1, 1, 2],
  );
  await page.locator(".node").nth(2).click();
  await assertAccessible(page);
  await assertFitsWidth(page, 320);
});

test("a selection is lit everywhere, with what is linked to it", async (t) => {
  const page = await visit(t, sample);
  await page.locator('.node[data-key="step:S3"]').click();
  for (const section of ["Order", "Coverage", "Scope", "Steps"]) {
    assert.equal(
      await page.locator(`[data-section="${section}"] button.selected`).first().getAttribute("aria-pressed"),
      "true",
    );
  }
  assert.deepEqual(await keys(page, ".node.related"), ["step:S1", "step:S2", "step:S5"]);
  assert.deepEqual(await keys(page, "tr.related"), ["criterion:C1", "criterion:C2"]);
  assert.equal(await page.locator("path.selected").count(), 3);

  await page.locator('.matrix button[data-key="criterion:C3"]').click();
  assert.deepEqual(await keys(page, ".node.related"), ["step:S4", "step:S5"]);
  await page.getByRole("button", { name: /no step serves criterion C4/ }).click();
  assert.deepEqual(await keys(page, "tr.related"), ["criterion:C4"]);
  await page.locator(".finding", { hasText: "C5" }).click();
  assert.deepEqual(await keys(page, ".node.related"), ["step:S5"]);
});

test("the keyboard reaches, selects and clears", async (t) => {
  const page = await visit(t, sample);
  await page.getByRole("button", { name: /5 steps/ }).press("Enter");
  for (const key of ["Tab", "Tab", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.deepEqual(await keys(page, ".node.selected"), ["step:S2"]);
  await page.keyboard.press("Tab");
  assert.equal(await page.locator('[data-section="Coverage"] :focus').count(), 1);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(".selected, .related").count(), 0);
});

test("an underline lands on the right characters after emoji and CJK text", async (t) => {
  const page = await visit(t, ofPlan(SAMPLE.replace("Add the download button", "👩‍👩‍👧 𠮷野家のボタン\u200b é")));
  assert.equal(
    await page.locator(".findings li", { hasText: "unknown-criterion" }).locator("mark").textContent(),
    "C5",
  );
});

test("markup in any field of a plan stays text", async (t) => {
  const step = { id: `S${MARKUP}`, title: MARKUP, goal: MARKUP, phase: MARKUP, files: [MARKUP], serves: [MARKUP, "x"] };
  const plan = {
    title: MARKUP,
    non_goals: [{ text: MARKUP, paths: [`old/${MARKUP}`] }],
    criteria: [{ id: MARKUP, text: MARKUP, check: { text: MARKUP, command: MARKUP } }],
    steps: [step, { id: "last", title: "\u202egnp.exe", after: [step.id, `${MARKUP}?`] }],
  };
  const page = await visit(t, ofPlan(JSON.stringify(plan, null, 1), "<img src=x onerror=alert(4)>.json"));
  await assertInert(page, 15);
  await page.locator(".node").first().click();
  assert.deepEqual(await keys(page, ".node.related"), ["step:last"]);
  assert.ok(!(await page.locator("main").textContent()).includes("\u202e"));
});

test("a finished run shows its proof, and markup in it stays text", async (t) => {
  const root = plannedRun(MARKUP);
  planrail(root, ["save", "--specification", "-"], { problem: MARKUP, solution: `x ${MARKUP}`, testing: [MARKUP] });
  planrail(root, ["approve"]);
  fs.writeFileSync(path.join(root, "src/total.sh"), `cat <<'END'\n12\n${MARKUP}\nEND\n`);
  planrail(root, ["evidence", `Read ${MARKUP}`, "--for", "C2"]);
  planrail(root, ["validate", "--run"]);
  const findings = [{ severity: "low", problem: MARKUP, location: MARKUP, fix: MARKUP }];
  planrail(root, ["review", "--file", "-"], { verdict: "approved-with-notes", summary: MARKUP, findings });
  planrail(root, ["backlog", "add", MARKUP]);
  planrail(root, ["approve"]);
  planrail(root, ["done"]);

  const page = await visit(t, written(root));
  assert.deepEqual(await page.locator('[data-section="Proof"] .badge').allTextContents(), ["proven", "attested"]);
  await page.locator("details.output summary").click();
  assert.match(await page.locator("details.output pre").innerText(), /^12\n<\/title>/);
  assert.match(await page.locator(".certificate").innerText(), /attested, not proven: C2/);
  await assertInert(page, 20);
  await assertAccessible(page);
  await assertFitsWidth(page, 320);

  const project = await visit(t, written(root, "--project"));
  await assertInert(project, 1);
  await assertAccessible(project);
  await assertFitsWidth(project, 320);
});

test("a plan of 1,000 steps keeps every step within reach, and prints whole", async (t) => {
  const numbers = (length) => Array.from({ length }, (_, index) => index + 1);
  const step = (n) => {
    const after = n > 10 ? [`S${n - 10}`] : [];
    return { id: `S${n}`, title: `Step ${n}`, files: [`src/${n}.ts`], serves: [`C${Math.ceil(n / 5)}`], after };
  };
  const criteria = numbers(201).map((n) => ({ id: `C${n}`, text: `Criterion ${n}` }));
  const url = ofPlan(
    JSON.stringify({ title: "Large", criteria, steps: numbers(1000).map(step) }, null, 1),
    "plan.json",
  );
  const page = await visit(t, url);
  assert.equal(await page.locator(".node").count(), 1000);
  assert.deepEqual(await keys(page, ".gap"), ["criterion:C201"]);
  assert.ok((await page.evaluate(() => document.documentElement.scrollHeight)) < 5000);
  assert.ok((await page.locator("button:not([tabindex='-1'])").count()) < 20);

  await page.locator('.node[data-key="step:S990"]').click();
  assert.deepEqual(await keys(page, ".node.related"), ["step:S980", "step:S1000"]);
  const isInSight = (row) => {
    const [inner, outer] = [row, row.closest(".scroll")].map((it) => it.getBoundingClientRect());
    return inner.top >= outer.top && inner.bottom <= outer.bottom;
  };
  assert.ok(await page.locator(".items > .selected").evaluate(isInSight));

  await page.emulateMedia({ media: "print" });
  const isCut = (all) => all.some((it) => it.scrollHeight > it.clientHeight + 1 || it.scrollWidth > it.clientWidth + 1);
  assert.equal(await page.locator(".scroll").evaluateAll(isCut), false);
});

test("on a phone, a criterion has the whole width and lists its steps", async (t) => {
  const page = await visit(t, sample, { viewport: { width: 360, height: 700 } });
  const row = page.locator('.matrix tr[data-key="criterion:C2"]');
  assert.ok((await row.locator(".titled > span").boundingBox()).width > 220);
  const labels = (all) => all.map((it) => getComputedStyle(it, "::after").content);
  assert.deepEqual(await row.locator("td:visible").evaluateAll(labels), ['"S1"', '"S3"']);
  await assertAccessible(page);
});

test("in print, the matrix has its column heads on every sheet", async (t) => {
  const criteria = Array.from({ length: 80 }, (_, index) => ({ id: `C${index + 1}`, text: "It holds" }));
  for (const length of [5, 20]) {
    const serves = criteria.map(({ id }) => id);
    const steps = Array.from({ length }, (_, index) => ({ id: `S${index + 1}`, title: "Step", serves }));
    const page = await visit(t, ofPlan(JSON.stringify({ title: "Long", criteria, steps }), "plan.json"));
    // A sheet's drawing names its colours, so these tell which sheets have rows and which have heads.
    const content = `.matrix tbody th span { color: #00f !important }
      .matrix thead th + th::before, .matrix thead th + th * { color: #f0f !important }`;
    await page.addStyleTag({ content });
    const streams = [
      ...(await page.pdf()).toString("latin1").matchAll(/FlateDecode[^>]*>> stream\n(.*?)\nendstream/gs),
    ];
    const drawings = streams.map(([, bytes]) => inflateSync(Buffer.from(bytes, "latin1")).toString("latin1"));
    const withRows = drawings.filter((drawing) => drawing.includes("0 0 1 rg"));
    assert.ok(withRows.length > 2);
    assert.equal(withRows.filter((drawing) => drawing.includes("1 0 1 rg")).length, withRows.length);
  }
});
