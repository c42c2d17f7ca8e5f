// `<planrail-viewer>` in a Vite project.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { build, preview } from "vite";
import { scratchFolder, TESTS } from "./support.mjs";
import { assertAccessible, assertFitsWidth, DIST, KIRO, SAMPLE, visit } from "./viewer-support.mjs";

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

  const [linked, given] = [page.locator("#linked"), page.locator("#given")];
  const set = (viewer, properties) => viewer.evaluate((it, values) => void Object.assign(it, values), properties);
  await page
    .locator("main")
    .first()
    .evaluate((main) => main.setAttribute("style", "display: flex"));
  const { width } = page.viewportSize();
  for (const viewer of [linked, given]) assert.ok((await viewer.boundingBox()).width > width / 3);
  await assertFitsWidth(page, width);

  // Vite answers an unknown address with index.html.
  await set(linked, { src: "/mistyped.md" });
  await linked.getByRole("alert").getByText("a web page, and not a plan").waitFor();
  await set(given, { files: { "tasks.md": KIRO["search/tasks.md"] } });
  await given.locator(".headline .badge.caution", { hasText: "partly checked" }).waitFor();
  await set(given, { files: Object.fromEntries(Object.entries(KIRO).map(([name, text]) => [`/${name}`, text])) });
  await given.locator(".gap").waitFor();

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
