// Builds this machine's native executable into npm/dist/bin, beside the launchers that call it.

import { chmodSync, copyFileSync, mkdirSync } from "node:fs";
import { join } from "node:path";
import { ROOT, run, targetFolder } from "./toolchain.mjs";

const BIN = join(ROOT, "npm", "dist", "bin");

function ship(file, folder, name) {
  mkdirSync(folder, { recursive: true });
  copyFileSync(file, join(folder, name));
  chmodSync(join(folder, name), 0o755);
}

/** The wheel's build asks cargo for the same, so the two packages share one compilation. */
export function buildExecutable(isRelease) {
  const [profile, folder] = isRelease ? ["release", "release"] : ["dev", "debug"];
  run("cargo", ["build", "--locked", "--package", "planrail-native", "--bin", "planrail", "--profile", profile]);
  const name = process.platform === "win32" ? "planrail.exe" : "planrail";
  ship(join(targetFolder(), folder, name), join(BIN, `${process.platform}-${process.arch}`), name);
  ship(join(ROOT, "npm", "src", "bin", "planrail"), BIN, "planrail");
  copyFileSync(join(ROOT, "npm", "src", "bin", "planrail.cmd"), join(BIN, "planrail.cmd"));
}
