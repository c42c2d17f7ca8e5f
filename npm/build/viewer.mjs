// Builds the custom element and the playground into npm/dist.

import { appendFileSync, copyFileSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { ROOT } from "./toolchain.mjs";

const playground = (name) => join(ROOT, "npm", "src", "viewer", "playground", name);
const built = (name) => join(ROOT, "npm", "dist", "playground", name);

const AS_TEXT = { ".css": "text", ".md": "text" };
const PAGE_SCRIPT = { "#page": join(ROOT, "core", "html", "src", "page.js") };

/** The licence of each package that a bundle took code from. */
function notices({ inputs }) {
  const names = Object.keys(inputs).flatMap((path) => /node_modules\/((?:@[^/]+\/)?[^/]+)/.exec(path)?.[1] ?? []);
  const licence = (name) => readFileSync(join(ROOT, "node_modules", name, "LICENSE"), "utf8");
  return [...new Set(names)].map((name) => `/*! This file includes ${name}.\n\n${licence(name)}*/\n`).join("");
}

/** `bundle` is the package's own. */
export async function buildViewer(bundle) {
  const shared = { loader: AS_TEXT, alias: PAGE_SCRIPT };
  for (const [format, ending] of Object.entries({ esm: "mjs", cjs: "js" })) {
    // The element takes the module from `planrail/web`, so a page that uses both loads it once.
    const webEntry = {
      name: "web-entry",
      setup: (hooks) => hooks.onResolve({ filter: /\/api\.js$/ }, () => ({ path: `./web.${ending}`, external: true })),
    };
    await bundle("web", "viewer/element.ts", `viewer.${ending}`, { ...shared, format, plugins: [webEntry] });
  }

  // A classic script, because a page that is opened from disk cannot load a module.
  const options = { ...shared, format: "iife", minify: true, metafile: true };
  const { metafile } = await bundle("web", "viewer/playground/main.ts", "playground/playground.js", options);
  appendFileSync(built("playground.js"), notices(metafile));
  await build({ entryPoints: [playground("playground.css")], outfile: built("playground.css"), bundle: true });
  copyFileSync(playground("index.html"), built("index.html"));
}
