// `#platform` in a browser. The module is inside the script, so that no bundler has to be told about it.

import { inflateSync } from "fflate";
import { DEFLATED_MODULE } from "../../.wasm/inline.js";
import type { Host } from "../host.js";
import { MemoryHost } from "../memory-host.js";

export function loadModule(): WebAssembly.Module {
  const characters = atob(DEFLATED_MODULE);
  const deflated = new Uint8Array(characters.length);
  for (let index = 0; index < deflated.length; index++) deflated[index] = characters.charCodeAt(index);
  return new WebAssembly.Module(inflateSync(deflated) as Uint8Array<ArrayBuffer>);
}

export function defaultHost(): Host {
  return new MemoryHost();
}
