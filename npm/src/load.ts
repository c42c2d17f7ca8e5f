import { instantiateInBackground } from "./engine.js";

/** Gets the engine ready without blocking. Without this, the first call does the same work while its caller waits. */
export function load(): Promise<void> {
  return instantiateInBackground();
}
