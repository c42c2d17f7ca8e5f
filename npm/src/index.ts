export * from "./api.js";
export { NodeHost } from "./node/host.js";
