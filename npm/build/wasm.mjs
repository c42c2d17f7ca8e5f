// Builds the wasm module into npm/.wasm, with its JavaScript bindings.

import { existsSync, mkdirSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateRawSync } from "node:zlib";
import { findTools, output, ROOT, run, WASM_TARGET } from "./toolchain.mjs";

const FOLDER = join(ROOT, "npm", ".wasm");
export const MODULE = join(FOLDER, "planrail_bg.wasm");

const OPTIMISATIONS = [
  "-Oz",
  // V8 compiles a function when it is first called, so code that is seldom run must stay out of its callers.
  "--one-caller-inline-max-function-size=40",
  // Copies of one generic function then lie side by side, where gzip finds them.
  "--reorder-functions-by-name",
  "--strip-debug",
  "--strip-producers",
];

const read = (name) => readFileSync(join(FOLDER, name), "utf8");
const write = (name, text) => writeFileSync(join(FOLDER, name), text);

export function buildWasm(isRelease) {
  findTools();
  const [profile, folder] = isRelease ? ["wasm", "wasm"] : ["dev", "debug"];
  run("cargo", ["build", "--locked", "--package", "planrail-wasm", "--target", WASM_TARGET, "--profile", profile]);
  const { target_directory } = JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version", "1"));
  const compiled = join(target_directory, WASM_TARGET, folder, "planrail_wasm.wasm");

  const stamp = [compiled, new URL(import.meta.url)].map((path) => `${path} ${statSync(path).mtimeMs}`).join("\n");
  if (existsSync(join(FOLDER, "stamp")) && read("stamp") === stamp) return;
  rmSync(FOLDER, { recursive: true, force: true });
  mkdirSync(FOLDER);
  run("wasm-bindgen", [compiled, "--target", "no-modules", "--out-dir", FOLDER, "--out-name", "planrail"]);
  if (isRelease) run("wasm-opt", [MODULE, ...OPTIMISATIONS, "--output", MODULE]);
  wrapBindings();
  const deflated = deflateRawSync(readFileSync(MODULE), { level: isRelease ? 9 : 1 });
  write("inline.js", `export const DEFLATED_MODULE = "${deflated.toString("base64")}";\n`);
  write("inline.d.ts", "export const DEFLATED_MODULE: string;\n");
  write("stamp", stamp);
}

/** wasm-bindgen's script holds one instance for good. Inside a function, it can make another after a trap. */
function wrapBindings() {
  write(
    "bindings.js",
    `export function instantiate(module) {
      const document = undefined;
      ${read("planrail.js")}
      wasm_bindgen.initSync({ module });
      return wasm_bindgen;
    }`,
  );
  write(
    "bindings.d.ts",
    `${read("planrail.d.ts")}
    export type Bindings = typeof wasm_bindgen;
    export type Memory = wasm_bindgen.Memory;
    export function instantiate(module: WebAssembly.Module): Bindings;`,
  );
}
