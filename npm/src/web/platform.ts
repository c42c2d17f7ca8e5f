// `#platform` in a browser.

import type { Host } from "../host.js";
import { MemoryHost } from "../memory-host.js";

export { loadModule, loadModuleAsync } from "../embedded-module.js";

export function defaultHost(): Host {
  return new MemoryHost();
}
