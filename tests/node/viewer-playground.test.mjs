// The playground, opened from disk.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { scratchFolder } from "./support.mjs";
import { assertAccessible, assertFitsWidth, DIST, KIRO, SAMPLE, visit } from "./viewer-support.mjs";

const PLAYGROUND = pathToFileURL(path.join(DIST, "playground", "index.html")).href;
const SAMPLE_FILES = ["draft/plan.md", "migrations/001_orders.sql"];

const names = (page) => page.locator("#file option").allTextContents();

async function drop(page, file) {
  const session = await page.context().newCDPSession(page);
  const data = { items: [], files: [file], dragOperationsMask: 1 };
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
  }
}

async function paste(page, text) {
  await page.getByRole("textbox", { name: "The plan's text" }).press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
}

test("the playground finds as you type, and asks for nothing but its own files", async (t) => {
  const page = await visit(t, PLAYGROUND, { offline: true });
  await page.locator(".gap").waitFor();
  await assertAccessible(page);

  await paste(
    page,
    SAMPLE.replace("Add the download button", "👩‍👩‍👧 𠮷野家の\u200bボタン").replace("C3, C5", "C4, C7"),
  );
  await page.locator(".finding", { hasText: "C7" }).click();
  assert.deepEqual(await page.locator(".cm-lintRange-error").allTextContents(), ["C7"]);
  await page.keyboard.type("C3");
  await page.locator(".headline .badge.good").waitFor();
  assert.equal(await page.locator(".cm-lintRange").count(), 0);

  await paste(page, '{"steps": [}');
  await page.locator("planrail-viewer").getByRole("alert").waitFor();
  assert.deepEqual(page.requests.map((url) => path.basename(url)).sort(), [
    "index.html",
    "playground.css",
    "playground.js",
  ]);
  await assertFitsWidth(page, 320);
});

test("the playground judges a command against the plan as it now is", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await page.locator(".gap").waitFor();
  const judged = async (command) => {
    await page.getByLabel("Would the guard").fill(command);
    return page.locator("#verdict").innerText();
  };
  assert.match(await judged("rm -r migrations"), /^block .*migrations/);
  assert.match(await judged("cd migrations && rm *.sql"), /^block .*migrations/);
  assert.match(await judged("echo x > src/csv.ts"), /^allow/);
  await paste(page, SAMPLE.replace("src/csv.ts", "src/table.ts"));
  await page.locator("#verdict .bad").waitFor();
});

test("the playground opens a folder that is picked or dropped", async (t) => {
  const folder = path.join(scratchFolder({ ...KIRO, "search/logo.png": "x" }), "search");
  for (const open of [(page) => page.getByLabel("Open a folder").setInputFiles(folder), (page) => drop(page, folder)]) {
    const page = await visit(t, PLAYGROUND);
    await open(page);
    await page.locator(".finding", { hasText: "criterion 1.2" }).click();
    assert.deepEqual(await names(page), [...SAMPLE_FILES, ...Object.keys(KIRO)]);
    assert.equal(await page.locator("#file").inputValue(), "search/requirements.md");
    assert.match(await page.locator(".cm-lintRange").innerText(), /ranks/);
  }
});

test("a pattern that could reach a blocked path is not called harmless, though no such file is here", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await page.getByLabel("The file to edit").selectOption(SAMPLE_FILES[1]);
  await page.getByRole("button", { name: "Remove" }).click();
  await page.getByLabel("Would the guard").fill("cd migrations && rm *.sql");
  assert.match(await page.locator("#verdict .badge").innerText(), /^(block|warn)$/);
});

test("the playground keeps its text through a reload and Back", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await paste(page, SAMPLE.replace("order history", "invoice"));
  await page.reload();
  await page.locator("h1", { hasText: "invoice" }).waitFor();
  await paste(page, SAMPLE.replace("order history", "address book"));
  await page.goto("about:blank");
  await page.goBack();
  await page.locator("h1", { hasText: "address book" }).waitFor();
  assert.ok(page.requests.every((url) => url.startsWith("file:")));
});

test("a drop adds files, loses none, and can be undone, and a picture is refused", async (t) => {
  const folder = scratchFolder({ "a/goal.md": "# First", "b/goal.md": "# Second", "logo.png": "x", blob: "a\0b" });
  const page = await visit(t, PLAYGROUND);
  const dropped = async (name, notice) => {
    await drop(page, path.join(folder, name));
    await page.locator("#notice", { hasText: notice }).waitFor();
    return (await names(page)).filter((it) => !SAMPLE_FILES.includes(it));
  };
  assert.deepEqual(await dropped("a/goal.md", "Added goal.md"), ["goal.md"]);
  assert.deepEqual(await dropped("logo.png", "logo.png is a picture"), ["goal.md"]);
  assert.deepEqual(await dropped("blob", "blob is not text"), ["goal.md"]);
  assert.deepEqual(await dropped("b/goal.md", "Added goal.md"), ["goal.md", "goal.md.earlier"]);
  await assertAccessible(page);
  await page.getByRole("button", { name: "Undo" }).click();
  assert.equal(await page.locator(".cm-content").innerText(), "# First");
  assert.deepEqual(await names(page), [...SAMPLE_FILES, "goal.md"].sort());
});

test("a file can be renamed and saved", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await page.getByRole("button", { name: "Rename" }).click();
  for (const [name, notice] of [
    [SAMPLE_FILES[1], /is in the way/],
    ["../export.md", /Give a name/],
    ["export.md", /Renamed/],
  ]) {
    await page.getByLabel("new name").fill(name);
    await page.keyboard.press("Enter");
    assert.match(await page.locator("#notice").innerText(), notice);
  }
  await page.locator(".context", { hasText: "export.md" }).waitFor();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByText("Save", { exact: true }).click(),
  ]);
  assert.deepEqual(
    [download.suggestedFilename(), fs.readFileSync(await download.path(), "utf8")],
    ["export.md", SAMPLE],
  );
});

test("a pasted Spec Kit list is read as one", async (t) => {
  const page = await visit(t, PLAYGROUND);
  await paste(page, "# Tasks\n## Phase 1\n- [ ] T001 [P] [US1] Edit src/a.py\n- [ ] T002 [P] [US1] Edit src/a.py\n");
  await page.locator(".context", { hasText: "Spec Kit plan" }).waitFor();
  assert.equal(await page.locator(".node.clashing").count(), 2);
  await paste(page, SAMPLE);
  await page.locator(".context", { hasText: "Goal file" }).waitFor();
});

test("the playground carries the licence of what it bundles", () => {
  const script = fs.readFileSync(path.join(DIST, "playground", "playground.js"), "utf8");
  for (const name of ["@codemirror/view", "@lezer/markdown", "fflate"])
    assert.ok(script.includes(`includes ${name}.`), name);
});
