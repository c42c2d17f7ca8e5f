// `#platform` in Node, for a script that a bundler may move away from the package's other files.

export { loadModule, loadModuleAsync } from "../embedded-module.js";
export { defaultHost } from "./host.js";
