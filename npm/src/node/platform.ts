// `#platform` in Node, with the module in a file beside the script.

import fs from "node:fs";
import { invalid } from "../errors.js";

export { defaultHost } from "./host.js";

const moduleFile = () => `${__dirname}/planrail.wasm`;

function unreadable(cause: unknown): Error {
  const help =
    "install planrail again. In a bundle, turn on the bundler's `module` export condition, " +
    "keep planrail external, or copy planrail.wasm beside the bundle";
  return invalid("not-found", `planrail cannot read its engine: ${(cause as Error).message}`, help, cause);
}

export function loadModule(): WebAssembly.Module {
  try {
    return new WebAssembly.Module(fs.readFileSync(moduleFile()));
  } catch (cause) {
    throw unreadable(cause);
  }
}

export async function loadModuleAsync(): Promise<WebAssembly.Module> {
  try {
    return await WebAssembly.compile(await fs.promises.readFile(moduleFile()));
  } catch (cause) {
    throw unreadable(cause);
  }
}
