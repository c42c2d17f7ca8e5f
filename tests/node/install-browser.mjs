// Installs Chromium, unless there is one.

import { spawnSync } from "node:child_process";
import { findChromium } from "./browser.mjs";

const fromDebian = "apt-get update -qq && DEBIAN_FRONTEND=noninteractive apt-get install -qqy chromium";
const ways = [...(process.getuid?.() === 0 ? [fromDebian] : []), "playwright-core install --no-shell chromium"];

for (const way of ways) {
  if (!findChromium()) spawnSync(way, { shell: true, stdio: "inherit" });
}
if (!findChromium()) {
  console.error("The browser tests need Chromium or Chrome. Install one, or set CHROMIUM to its path.");
  process.exit(1);
}
