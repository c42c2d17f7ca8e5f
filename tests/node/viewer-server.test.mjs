// `planrail view`.

import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { test } from "node:test";
import { scratchFolder } from "./support.mjs";
import { assertAccessible, COMMAND, ENVIRONMENT, plannedRun, planrail, SAMPLE, visit } from "./viewer-support.mjs";

async function serve(t, cwd, ...args) {
  const options = { cwd, env: ENVIRONMENT, stdio: ["ignore", "pipe", "ignore"] };
  const server = spawn(process.execPath, [COMMAND, "view", "--json", ...args], options);
  t.after(() => server.kill());
  const [line] = await once(server.stdout, "data");
  return { server, url: JSON.parse(line).url };
}

async function ask(url, options) {
  const [response] = await once(http.request(url, { agent: false, ...options }).end(), "response");
  return { status: response.statusCode, text: Buffer.concat(await response.toArray()).toString() };
}

test("a plan's page follows its file, through an error and back", async (t) => {
  const root = scratchFolder({ "plan.md": SAMPLE });
  const { server, url } = await serve(t, root, "plan.md");
  const page = await visit(t, url);
  await page.locator('.node[data-key="step:S3"]').click();
  fs.writeFileSync(path.join(root, "plan.md"), SAMPLE.replace("C3, C5", "C3, C4"));
  await page.locator(".headline .badge.good").waitFor();
  assert.equal(await page.locator(".node.selected b").textContent(), "S3");

  fs.writeFileSync(path.join(root, "plan.md"), Buffer.from([0xff, 0]));
  await page.getByRole("alert").getByText("is not text").waitFor();
  fs.rmSync(path.join(root, "plan.md"));
  await page.getByRole("alert").getByText("no run or plan named").waitFor();
  fs.writeFileSync(path.join(root, "plan.md"), SAMPLE);
  await page.locator(".gap").waitFor();
  server.kill();
  await page.getByRole("status").getByText("not answering").waitFor();
});

test("a run's page follows the run, and leads to the project and back", async (t) => {
  const root = plannedRun();
  const page = await visit(t, (await serve(t, root)).url);
  await page.locator(".callout", { hasText: "planrail approve" }).waitFor();
  await assertAccessible(page);
  planrail(root, ["approve"]);
  await page.locator(".rail [aria-current]", { hasText: "build" }).waitFor();
  fs.writeFileSync(path.join(root, "stray.txt"), "x");
  await page.getByText("stray.txt is not in the plan", { exact: true }).first().waitFor();

  await page.getByRole("link", { name: "Project" }).click();
  await page.getByRole("link", { name: /round-totals/ }).click();
  await page.getByRole("link", { name: "Specification" }).click();
  await page.getByText("This run has none").waitFor();
});

test("an update keeps the reader's place, focus, selection and closed sections", async (t) => {
  const root = plannedRun();
  planrail(root, ["approve"]);
  fs.writeFileSync(path.join(root, "src/total.sh"), "echo 11\n");
  const page = await visit(t, (await serve(t, root)).url, { viewport: { width: 1000, height: 400 } });
  await page.locator(".file summary").click();
  const step = page.locator('[data-section="Steps"] .titled');
  await step.locator("button").click();
  await step.locator("span").first().selectText();
  await step.locator("button").evaluate((button) => button.focus());
  await step.evaluate((row) => row.scrollIntoView());
  const reader = () =>
    step.evaluate((row) => ({
      top: Math.round(row.getBoundingClientRect().top),
      text: String(getSelection()),
      focus: document.activeElement.dataset.key,
      selected: row.querySelector(".selected")?.dataset.key,
      isOpen: document.querySelector('.file[data-name="src/total.sh"]').open,
    }));
  const before = await reader();
  assert.deepEqual([before.focus, before.selected, before.isOpen], ["step:S1", "step:S1", false]);
  assert.match(before.text, /Round the total/);

  await page.evaluate(() => {
    const changes = { subtree: true, childList: true, attributes: true, characterData: true };
    new MutationObserver(() => Object.assign(window, { hasRedrawn: true })).observe(
      document.querySelector("main"),
      changes,
    );
  });
  for (let polls = 0; polls < 2; polls++) await page.waitForResponse(page.url());
  assert.equal(await page.evaluate(() => window.hasRedrawn), undefined);

  fs.writeFileSync(path.join(root, "stray.txt"), "x\n".repeat(20));
  await page.locator('.file[data-name="stray.txt"]').waitFor();
  const after = await reader();
  assert.ok(Math.abs(after.top - before.top) <= 1, `it moved from ${before.top} to ${after.top}`);
  assert.deepEqual({ ...after, top: before.top }, before);
});

test("it answers only reads of its own pages, under its own name", async (t) => {
  const root = plannedRun();
  fs.writeFileSync(path.join(root, "other.md"), SAMPLE);
  const { url } = await serve(t, root);
  const { hostname, port, pathname } = new URL(url);
  assert.equal(hostname, "127.0.0.1");
  const status = async (options) => (await ask(url, options)).status;
  assert.equal(await status({ headers: { Host: `localhost:${port}` } }), 200);
  for (const Host of ["example.com", `localhost.example.com:${port}`, `127.0.0.1.example.com`]) {
    assert.equal(await status({ headers: { Host } }), 403, Host);
  }
  for (const method of ["POST", "PUT", "DELETE"]) assert.equal(await status({ method }), 405, method);
  for (const path of ["/other.md", "/../other.md", "/.planrail/config.yml", "//", "/%", "/?kind=plan&run=other.md"]) {
    assert.equal(await status({ path: pathname + path.slice(1) }), 404, path);
  }
  for (const path of ["/", "/?kind=project", `/${"0".repeat(32)}/`]) assert.equal(await status({ path }), 404, path);
  assert.equal(await status({ path: `${pathname}?kind=project` }), 200);
  for (const path of ["/?run=other.md", "/?run=../../other.md"]) {
    assert.doesNotMatch((await ask(url, { path: pathname + path.slice(1) })).text, /order history/, path);
  }
  const ofPlan = await serve(t, root, "other.md");
  assert.equal((await ask(`${ofPlan.url}?kind=project`)).status, 404);
});

test("a missing plan or a port in use is an error at once", async (t) => {
  const cwd = scratchFolder({ "plan.md": SAMPLE });
  const failure = (...args) => {
    const done = spawnSync(process.execPath, [COMMAND, "view", "--json", ...args], { cwd, env: ENVIRONMENT });
    return [done.status, JSON.parse(done.stdout).error.code];
  };
  assert.deepEqual(failure("nothing.md"), [2, "not-found"]);
  assert.deepEqual(failure("plan.md", "--port", new URL((await serve(t, cwd, "plan.md")).url).port), [
    2,
    "cannot-listen",
  ]);
});
