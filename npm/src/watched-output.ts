// A check's output on its way to a listener.

import { enter } from "./engine.js";
import type { CheckRequest } from "./generated/types.js";
import type { Host } from "./host.js";

export interface WatchedOutput {
  add(text: string): void;
  end(): void;
}

/** Passes on whole lines, without their secrets. A secret could lie across two pieces of one line. */
export function watchOutput(host: Host, { command, cwd }: CheckRequest, show: (text: string) => void): WatchedOutput {
  let held = "";
  const pass = (text: string, isAll: boolean) => {
    const [ready = "", rest = ""] = enter((bindings) => bindings.watched_output(host, command, text, isAll, cwd));
    held = rest;
    if (ready) show(ready);
  };
  return { add: (text) => pass(held + text, false), end: () => pass(held, true) };
}
