// `<planrail-viewer>` in a Vite project, and the playground that is built on it.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { build, preview } from "vite";
import { scratchFolder, TESTS } from "./support.mjs";
import { assertAccessible, assertFitsWidth, DIST, SAMPLE, visit } from "./viewer-support.mjs";

const PLAYGROUND = pathToFileURL(path.join(DIST, "playground", "index.html")).href;
const KIRO = {
  "search/requirements.md": "# Requirements\n### Requirement 1\n#### Acceptance Criteria\n1. It finds\n2. It ranks\n",
  "search/tasks.md": "# Implementation Plan\n- [ ] 1. Find\n  - _Requirements: 1.1_\n",
};

test("a Vite project uses the element and planrail/web with no configuration", async (t) => {
  const root = scratchFolder({
    "public/plan.md": SAMPLE,
    "index.html": `<!DOCTYPE html><html lang="en"><title>Host</title><style>h1 { display: none }</style>
      <main><planrail-viewer id="linked" src="/plan.md"></planrail-viewer><planrail-viewer id="given"></planrail-viewer></main>
      <script>given.files = ${JSON.stringify(KIRO)}</script><script type="module" src="/main.js"></script>`,
    "main.js": `import "planrail/viewer";
      import { verify } from "planrail/web";
      document.title = verify({ files: given.files }).plans[0].format;`,
  });
  fs.cpSync(path.join(TESTS, "node_modules", "planrail"), path.join(root, "node_modules", "planrail"), {
    recursive: true,
  });
  await build({ root, logLevel: "error" });
  const server = await preview({ root, logLevel: "error", preview: { host: "127.0.0.1", port: 0 } });
  t.after(() => server.close());

  const page = await visit(t, server.resolvedUrls.local[0]);
  await page.locator("#linked h1", { hasText: "order history" }).waitFor();
  assert.equal(await page.title(), "kiro");
  assert.equal(await page.locator("#given .gap .chip").textContent(), "1.2");
  await page.locator("#linked .node").first().click();
  assert.equal(await page.locator("#linked .node.selected").count(), 1);
  assert.equal(await page.locator("#given .selected").count(), 0);
  await assertAccessible(page);

  await page.route("**/gone.md", (route) => route.fulfill({ status: 404 }));
  await page.locator("#linked").evaluate((viewer) => viewer.setAttribute("src", "/gone.md"));
  await page.locator("#linked").getByRole("alert").getByText("answered 404").waitFor();
  await page
    .locator("#given")
    .evaluate((viewer) => Object.assign(viewer, { files: { "a.md": new Uint8Array([255, 0]) } }));
  await page.locator("#given").getByRole("alert").getByText("is not text").waitFor();
});

test("the element can be imported where there is no DOM, and the main entries hold none of it", async () => {
  assert.equal(typeof (await import("planrail/viewer")).PlanrailViewer, "function");
  for (const entry of ["index.js", "web.mjs"]) {
    assert.doesNotMatch(fs.readFileSync(path.join(DIST, entry), "utf8"), /customElements|codemirror|node:http/);
  }
});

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
  const judged = async (command) => {
    await page.getByLabel("Would the guard").fill(command);
    return page.locator("#verdict").innerText();
  };
  assert.match(await judged("rm -r migrations"), /^block .*migrations/);
  assert.match(await judged("echo x > src/csv.ts"), /^allow/);
  await paste(page, SAMPLE.replace("src/csv.ts", "src/table.ts"));
  await page.locator("#verdict .bad").waitFor();
});

test("the playground opens a folder that is picked or dropped", async (t) => {
  const folder = path.join(scratchFolder({ ...KIRO, "search/logo.png": "x" }), "search");
  const drop = async (page) => {
    const session = await page.context().newCDPSession(page);
    const data = { items: [], files: [folder], dragOperationsMask: 1 };
    for (const type of ["dragEnter", "dragOver", "drop"]) {
      await session.send("Input.dispatchDragEvent", { type, x: 200, y: 300, data });
    }
  };
  for (const open of [(page) => page.getByLabel("Open a folder").setInputFiles(folder), drop]) {
    const page = await visit(t, PLAYGROUND);
    await open(page);
    await page.locator(".finding", { hasText: "criterion 1.2" }).click();
    assert.deepEqual(await page.locator("#file option").allTextContents(), Object.keys(KIRO));
    assert.equal(await page.locator("#file").inputValue(), "search/requirements.md");
    assert.match(await page.locator(".cm-lintRange").innerText(), /ranks/);
  }
});

test("the playground carries the licence of what it bundles", () => {
  const script = fs.readFileSync(path.join(DIST, "playground", "playground.js"), "utf8");
  for (const name of ["@codemirror/view", "@lezer/markdown", "fflate"])
    assert.ok(script.includes(`includes ${name}.`), name);
});
