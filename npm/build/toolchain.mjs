// Finds the tools that build the wasm module, and installs those that are missing into a cache outside the checkout.
// Run by itself, it prints the PATH that has them all. With `powershell` or `rust TARGET...` it finds those instead.

import { spawnSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const WASM_TARGET = "wasm32-unknown-unknown";

const CACHE = process.env.PLANRAIL_CACHE || join(process.env.XDG_CACHE_HOME || join(homedir(), ".cache"), "planrail");
const CONDA_RUST = "1.96";
const BINARYEN = "binaryen@132";

// On Windows, npm and the programs that it installs are batch files.
const needsShell = (program) => process.platform === "win32" && ["npm", "wasm-opt"].includes(program);

/** Runs a program with its output on standard error, and says whether it succeeded. */
export function attempt(program, args, env = {}) {
  const options = { cwd: ROOT, stdio: ["ignore", 2, 2], env: { ...process.env, ...env }, shell: needsShell(program) };
  return spawnSync(program, args, options).status === 0;
}

export function run(program, args, env) {
  if (!attempt(program, args, env)) giveUp(`\`${program} ${args.join(" ")}\` failed`);
}

/** What a program prints, or nothing if it is missing or fails. */
export function output(program, ...args) {
  const { status, stdout } = spawnSync(program, args, { cwd: ROOT, encoding: "utf8", shell: needsShell(program) });
  return status === 0 ? stdout.trim() : "";
}

export function targetFolder() {
  return JSON.parse(output("cargo", "metadata", "--no-deps", "--format-version", "1")).target_directory;
}

function giveUp(message) {
  console.error(`planrail: ${message}`);
  process.exit(1);
}

function preferFolder(folder) {
  process.env.PATH = `${folder}${delimiter}${process.env.PATH}`;
}

function isRustRecentEnough() {
  const [, needed] = readFileSync(join(ROOT, "Cargo.toml"), "utf8").match(/rust-version = "1\.(\d+)/);
  return Number(output("rustc", "--version").match(/ 1\.(\d+)/)?.[1]) >= Number(needed);
}

function canBuildFor(targets) {
  const hasTarget = (target) => existsSync(output("rustc", "--print", "target-libdir", "--target", target));
  return isRustRecentEnough() && targets.every(hasTarget);
}

function installFromConda(prefix, packages) {
  const create = ["create", "--quiet", "--yes", "--prefix", prefix, "--override-channels", "--channel", "conda-forge"];
  ["micromamba", "mamba", "conda"].some((manager) => attempt(manager, [...create, ...packages]));
}

/** Without rustup, it installs a Rust of its own, and the `extras`, into the cache under `name`. */
function findRust(name, targets, extras = []) {
  if (canBuildFor(targets)) return;
  const conda = join(CACHE, name);
  if (!targets.every((target) => existsSync(join(conda, "lib", "rustlib", target)))) {
    if (isRustRecentEnough()) output("rustup", "target", "add", ...targets);
    if (canBuildFor(targets)) return;
    const libraries = targets.map((target) => `rust-std-${target}=${CONDA_RUST}`);
    installFromConda(conda, [`rust=${CONDA_RUST}`, ...libraries, ...extras]);
  }
  preferFolder(join(conda, "bin"));
  if (!canBuildFor(targets)) {
    giveUp(
      `the build needs a current Rust for ${targets.join(" and ")}.\n` +
        `Install rustup (https://rustup.rs), then run: rustup update && rustup target add ${targets.join(" ")}`,
    );
  }
}

/** Only tests need it, and they say so if it is missing. */
function findPowerShell() {
  const home = join(CACHE, "powershell");
  process.env.PATH += `${delimiter}${join(home, "bin")}`;
  if (!output("pwsh", "-Version")) installFromConda(home, ["powershell"]);
}

function findWasmBindgen() {
  const [, version] = readFileSync(join(ROOT, "Cargo.lock"), "utf8").match(/"wasm-bindgen"\s+version = "(.+?)"/);
  const isThere = () => output("wasm-bindgen", "--version").split(" ")[1] === version;
  if (isThere()) return;
  const home = join(CACHE, `wasm-bindgen-${version}`);
  preferFolder(join(home, "bin"));
  if (isThere()) return;
  console.error(`planrail: building wasm-bindgen ${version} into ${home}. This takes a few minutes, once.`);
  // It runs for a second or two, so a quick build is worth more than a quick program.
  const quickly = { CARGO_PROFILE_RELEASE_OPT_LEVEL: "1", CARGO_PROFILE_RELEASE_LTO: "off" };
  const install = ["install", "--quiet", "wasm-bindgen-cli", "--version", version, "--root", home];
  // A registry may lack a locked dependency, and the newest ones may need a later Rust, so both are tried.
  if (!attempt("cargo", [...install, "--ignore-rust-version"], quickly))
    run("cargo", [...install, "--locked"], quickly);
}

function findWasmOpt() {
  // An older one cannot read what Rust now writes.
  const isThere = () => Number(output("wasm-opt", "--version").match(/version (\d+)/)?.[1]) >= 121;
  if (isThere()) return;
  const home = join(CACHE, "binaryen");
  preferFolder(join(home, "node_modules", ".bin"));
  if (!isThere()) run("npm", ["install", "--silent", "--global=false", "--prefix", home, BINARYEN]);
}

/** Puts the tools on this process's PATH. */
export function findTools() {
  findRust("toolchain", [WASM_TARGET], ["binaryen"]);
  findWasmBindgen();
  findWasmOpt();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const [wanted, ...targets] = process.argv.slice(2);
  if (wanted === "rust") findRust("other-platforms", targets);
  else if (wanted === "powershell") findPowerShell();
  else findTools();
  console.log(process.env.PATH);
}
