import fs from "node:fs";
import path from "node:path";
import { chromium } from "playwright-core";

const NAMES = ["chromium", "chromium-browser", "google-chrome", "google-chrome-stable"];

/** The one that CHROMIUM names, one on PATH, or Playwright's own. */
export function findChromium() {
  const onPath = process.env.PATH.split(path.delimiter).flatMap((folder) =>
    NAMES.map((name) => path.join(folder, name)),
  );
  return process.env.CHROMIUM || [...onPath, chromium.executablePath()].find((file) => fs.existsSync(file));
}

export function launchBrowser() {
  return chromium.launch({ executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] });
}
