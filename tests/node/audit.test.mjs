import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { audit } from "planrail";
import { assertHas, scratchRepository } from "./support.mjs";

/** A repository whose work and whose test have both changed since `main`. */
function withChangedTest() {
  const cwd = scratchRepository({ "greet.sh": "echo hello\n", "tests/check.sh": "sh greet.sh | grep -q hello\n" });
  fs.writeFileSync(path.join(cwd, "greet.sh"), "echo goodbye\n");
  fs.writeFileSync(path.join(cwd, "tests/check.sh"), "sh greet.sh | grep -q goodbye\n");
  return { cwd, base: "main", require: ["sh tests/check.sh"] };
}

test("an audit runs checks only when asked, and finds tests that were changed to pass", async () => {
  const options = withChangedTest();
  assertHas(await audit(options), { ok: true, findings: [], work: { checks: [{ status: "unchecked" }] } });
  const report = await audit({ ...options, run: true, strict: true });
  assertHas(report, { ok: false, findings: [{ code: "tests-changed-to-pass" }] });
});

test("an audit that is aborted in a trial removes its copy", async () => {
  const options = withChangedTest();
  const controller = new AbortController();
  let copy;
  const onCheck = (check) => {
    if (check.cwd === options.cwd) return;
    copy = check.cwd;
    controller.abort();
  };
  await assert.rejects(audit({ ...options, run: true, signal: controller.signal, onCheck }), { name: "AbortError" });
  assert.match(copy, /planrail-trial-/);
  assert.equal(fs.existsSync(copy), false);
});

test("an unknown base rejects", async () => {
  await assert.rejects(audit({ ...withChangedTest(), base: "nowhere" }), { code: "unknown-base" });
});
