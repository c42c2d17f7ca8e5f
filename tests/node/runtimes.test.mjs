// The installed package, in a bundle and under other runtimes.

import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { describe, test } from "node:test";
import { promisify } from "node:util";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { launchBrowser } from "./browser.mjs";
import { planWith, TRACK } from "./runs.mjs";
import { scratchFolder, scratchProgram, scratchRepository, TESTS } from "./support.mjs";

const CHECK = "echo checked > /dev/stderr && test -d src";
const SHORT_PATH = `
  import { AsyncWorkspace, Workspace } from "planrail";
  async function main() {
    const workspace = Workspace.open(".");
    workspace.start(${JSON.stringify({ request: "Greet", ...TRACK })});
    workspace.plan({ text: ${JSON.stringify(planWith(CHECK))} });
    workspace.approve();
    const { proofs } = await workspace.validate({ run: true });
    const awaited = await AsyncWorkspace.open(".");
    await awaited.approve();
    console.log(proofs[0].output.trim(), (await awaited.done()).run.stage);
  }
  main();`;
const JUDGE = `
  const guard = new Guard({ allowed_paths: ["src/**"], blocked_paths: ["vendor/**"] });
  const verdicts = ["touch src/a.js", "cd vendor && rm *.js"].map((command) => guard.judge({ tool: "Bash", input: { command } }).verdict);
  console.log(verdicts.join(" "));`;
const GUARD = `import { Guard } from "planrail/guard"; ${JUDGE}`;

/** What a program prints, in a new repository. */
async function output(program, ...words) {
  const cwd = scratchRepository({ "src/a.js": "", "vendor/lib.js": "" });
  const env = { PATH: process.env.PATH, HOME: scratchFolder(), DENO_NO_UPDATE_CHECK: "1", DO_NOT_TRACK: "1" };
  return (await promisify(execFile)(program, words, { cwd, env, timeout: 120_000 })).stdout.trim();
}

/** One file, far from any package. */
async function bundle(contents, platform, format) {
  const outfile = path.join(scratchFolder(), format === "esm" ? "main.mjs" : "main.cjs");
  const { warnings } = await build({ stdin: { contents, resolveDir: TESTS }, bundle: true, platform, format, outfile });
  assert.deepEqual(warnings, []);
  return outfile;
}

describe("one file from esbuild", { concurrency: 2 }, () => {
  for (const format of ["esm", "cjs"]) {
    test(`takes the short path as ${format}`, async () => {
      assert.equal(await output(process.execPath, await bundle(SHORT_PATH, "node", format)), "checked done");
    });

    test(`judges with planrail/guard as ${format}`, async () => {
      assert.equal(await output(process.execPath, await bundle(GUARD, "node", format)), "allow block");
    });
  }

  test("may come from a program that uses require", async () => {
    const file = await bundle(`const { Guard } = require("planrail"); ${JUDGE}`, "node", "esm");
    assert.equal(await output(process.execPath, file), "allow block");
  });
});

test("planrail/guard can be imported and required", async () => {
  const folder = scratchProgram({ "a.mjs": GUARD, "a.cjs": `const { Guard } = require("planrail/guard"); ${JUDGE}` });
  for (const file of ["a.mjs", "a.cjs"]) {
    assert.equal(await output(process.execPath, path.join(folder, file)), "allow block");
  }
});

const skip = process.env.PLANRAIL_PROFILE === "dev" && "the module is not optimised";
test("planrail/guard is under 500 KB gzipped", { skip }, async () => {
  for (const platform of ["node", "browser"]) {
    const { length } = gzipSync(fs.readFileSync(await bundle(GUARD, platform, "esm")));
    assert.ok(length < 500_000, `${length} bytes for ${platform}`);
  }
});

test("an entry that is moved away from its module says what to do", async () => {
  const moved = scratchFolder({
    "a.cjs": fs.readFileSync(path.join(TESTS, "node_modules/planrail/npm/dist/index.js")),
  });
  const { default: planrail } = await import(path.join(moved, "a.cjs"));
  const expected = { constructor: planrail.InvalidError, code: "not-found", help: /`module` export condition/ };
  assert.throws(() => planrail.verify({ files: {} }), expected);
  await assert.rejects(planrail.load(), expected);
});

test("after load, a page compiles nothing on its main thread", async (t) => {
  const browser = await launchBrowser();
  t.after(() => browser.close());
  for (const entry of ["planrail/web", "planrail/guard"]) {
    const program = `
      import { Guard, load } from "${entry}";
      for (const name of ["Module", "Instance"]) {
        WebAssembly[name] = new Proxy(WebAssembly[name], { construct() { throw new Error("it blocked the page"); } });
      }
      window.verdict = load().then(() =>
        new Guard({ allowed_paths: ["src/**"] }).judge({ tool: "Bash", input: { command: "touch a" } }).verdict);`;
    const page = await browser.newPage();
    await page.addScriptTag({ path: await bundle(program, "browser", "iife") });
    assert.equal(await page.evaluate(() => window.verdict), "block");
  }
});

/** Packages are installed without their scripts, so the program is taken from this platform's own package. */
function installed(scope, file) {
  const folder = path.join(TESTS, "node_modules", scope);
  return path.join(folder, fs.readdirSync(folder).sort()[0], file);
}

describe("other runtimes", { concurrency: 2 }, () => {
  const RUNTIMES = {
    Bun: [installed("@oven", "bin/bun"), "run", "--no-install"],
    Deno: [installed("@deno", "deno"), "run", "--allow-all", "--cached-only"],
  };
  for (const [name, command] of Object.entries(RUNTIMES)) {
    test(`${name} takes the short path, and judges with planrail/guard`, async () => {
      const folder = scratchFolder({ "package.json": "{}", "run.mjs": SHORT_PATH, "guard.mjs": GUARD });
      const copy = path.join(folder, "node_modules/planrail");
      fs.cpSync(path.join(TESTS, "node_modules/planrail"), copy, { recursive: true });
      assert.equal(await output(...command, path.join(folder, "run.mjs")), "checked done");
      assert.equal(await output(...command, path.join(folder, "guard.mjs")), "allow block");
    });
  }
});
