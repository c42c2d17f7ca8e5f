// `#platform` in Node.

import { readFileSync } from "node:fs";
import type { Host } from "../host.js";
import { NodeHost } from "./host.js";

export function loadModule(): WebAssembly.Module {
  return new WebAssembly.Module(readFileSync(`${__dirname}/planrail.wasm`));
}

export function defaultHost(): Host {
  return new NodeHost();
}
