import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

export const TESTS = fileURLToPath(new URL("..", import.meta.url));

export function readJson(...names) {
  return JSON.parse(fs.readFileSync(path.join(TESTS, ...names), "utf8"));
}

const folders = [];
process.on("exit", () => {
  for (const folder of folders) fs.rmSync(folder, { recursive: true, force: true });
});

/** A folder with these files in it, which is removed when the tests end. */
export function scratchFolder(files = {}) {
  const folder = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "planrail-test-")));
  folders.push(folder);
  for (const [name, content] of Object.entries(files)) {
    fs.mkdirSync(path.dirname(path.join(folder, name)), { recursive: true });
    fs.writeFileSync(path.join(folder, name), content);
  }
  return folder;
}

/** A git repository with these files committed. */
export function scratchRepository(files = {}) {
  const folder = scratchFolder(files);
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "maintenance.auto=false"];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: folder, env: { PATH: process.env.PATH } });
  git("init", "--quiet", "--template=", "--initial-branch=main");
  git("add", "--all");
  git("commit", "--quiet", "--allow-empty", "--message=Start");
  return folder;
}

/** Asserts that `actual` has all that `expected` has. Objects may have more keys; lists must be as long. */
export function assertHas(actual, expected, where = "") {
  if (expected === null || typeof expected !== "object" || actual === null || typeof actual !== "object") {
    assert.equal(actual, expected, `${where}: ${JSON.stringify(actual)} is not ${JSON.stringify(expected)}`);
    return;
  }
  if (Array.isArray(expected)) assert.equal(actual.length, expected.length, `${where}: ${JSON.stringify(actual)}`);
  for (const key of Object.keys(expected)) assertHas(actual[key], expected[key], `${where}.${key}`);
}

export async function eventually(condition, what) {
  for (let waited = 0; !condition(); waited += 20) {
    assert.ok(waited < 30_000, `gave up waiting until ${what}`);
    await setTimeout(20);
  }
}

/** A folder with these files in it, where the installed packages can be imported. */
export function scratchProgram(files) {
  const folder = scratchFolder(files);
  fs.symlinkSync(path.join(TESTS, "node_modules"), path.join(folder, "node_modules"));
  return folder;
}
