// Builds the two wasm modules into npm/.wasm, with their JavaScript bindings.

import { existsSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deflateSync } from "node:zlib";
import { findTools, ROOT, run, targetFolder, WASM_TARGET } from "./toolchain.mjs";

export const FOLDER = join(ROOT, "npm", ".wasm");
export const GUARD_FOLDER = join(FOLDER, "guard");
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

export function buildWasm(isRelease) {
  findTools();
  const [profile, folder] = isRelease ? ["wasm", "wasm"] : ["dev", "debug"];
  const packages = ["--package", "planrail-wasm", "--package", "planrail-wasm-guard"];
  run("cargo", ["build", "--locked", ...packages, "--target", WASM_TARGET, "--profile", profile]);
  const compiled = (name) => join(targetFolder(), WASM_TARGET, folder, `${name}.wasm`);
  bind(compiled("planrail_wasm"), FOLDER, isRelease);
  bind(compiled("planrail_wasm_guard"), GUARD_FOLDER, isRelease);
}

function bind(compiled, folder, isRelease) {
  const read = (name) => readFileSync(join(folder, name), "utf8");
  const write = (name, text) => writeFileSync(join(folder, name), text);
  const module = join(folder, "planrail_bg.wasm");

  const stamp = [compiled, new URL(import.meta.url)].map((path) => `${path} ${statSync(path).mtimeMs}`).join("\n");
  if (existsSync(join(folder, "stamp")) && read("stamp") === stamp) return;
  rmSync(join(folder, "stamp"), { force: true });
  run("wasm-bindgen", [compiled, "--target", "no-modules", "--out-dir", folder, "--out-name", "planrail"]);
  if (isRelease) run("wasm-opt", [module, ...OPTIMISATIONS, "--output", module]);
  write("bindings.js", wrappedScript(read("planrail.js")));
  write("bindings.d.ts", wrappedTypes(read("planrail.d.ts")));
  const deflated = deflateSync(readFileSync(module), { level: isRelease ? 9 : 1 });
  write("inline.js", `export const DEFLATED_MODULE = "${deflated.toString("base64")}";\n`);
  write("inline.d.ts", "export const DEFLATED_MODULE: string;\n");
  write("stamp", stamp);
}

/** wasm-bindgen's script holds one instance for good. Inside a function, it can make another after a trap. */
function wrappedScript(script) {
  return `function freshBindings() {
      const document = undefined;
      ${script}
      return wasm_bindgen;
    }
    export function instantiate(module) {
      const bindings = freshBindings();
      bindings.initSync({ module });
      return bindings;
    }
    export async function instantiateAsync(module) {
      const bindings = freshBindings();
      await bindings({ module_or_path: module });
      return bindings;
    }`;
}

function wrappedTypes(types) {
  return `${types}
    export type Bindings = typeof wasm_bindgen;
    export type Memory = wasm_bindgen.Memory;
    export function instantiate(module: WebAssembly.Module): Bindings;
    export function instantiateAsync(module: WebAssembly.Module): Promise<Bindings>;`;
}
