// Builds npm/dist. With PLANRAIL_PROFILE=dev the module is not optimised, and the build is much quicker.

import { copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join } from "node:path";
import { build } from "esbuild";
import { ROOT, run } from "./toolchain.mjs";
import { buildViewer } from "./viewer.mjs";
import { buildWasm, MODULE } from "./wasm.mjs";

const require = createRequire(import.meta.url);
const source = (path) => join(ROOT, "npm", "src", path);
const dist = (path) => join(ROOT, "npm", "dist", path);

function bundle(platform, entry, file, options) {
  const platformFile = {
    name: "platform",
    setup: (hooks) => hooks.onResolve({ filter: /^#platform$/ }, () => ({ path: source(`${platform}/platform.ts`) })),
  };
  return build({
    entryPoints: [source(entry)],
    outfile: dist(file),
    bundle: true,
    format: "cjs",
    platform: platform === "node" ? "node" : "browser",
    target: platform === "node" ? "node18" : "es2022",
    plugins: [platformFile],
    logLevel: "warning",
    ...options,
  });
}

/** ES modules get the very objects that CommonJS does, so `instanceof` holds across the two. */
function writeModuleEntry() {
  const names = Object.keys(require(dist("index.js"))).join(", ");
  writeFileSync(dist("index.mjs"), `import planrail from "./index.js";\n\nexport const { ${names} } = planrail;\n`);
}

function writeDeclarations() {
  const emitted = join(ROOT, "npm", ".wasm", "types");
  const tsc = join(dirname(require.resolve("typescript/package.json")), "bin", "tsc");
  const options = ["--noCheck", "--noEmit", "false", "--emitDeclarationOnly", "--outDir", emitted];
  run(process.execPath, [tsc, "--project", "npm", ...options]);
  // Only what the entries refer to is shipped. A set's loop also visits what is added during it.
  const reachable = new Set(["index.d.ts", "viewer/element.d.ts"]);
  for (const file of reachable) {
    const text = readFileSync(join(emitted, file), "utf8");
    mkdirSync(dirname(dist(`types/${file}`)), { recursive: true });
    writeFileSync(dist(`types/${file}`), text);
    for (const [, path] of text.matchAll(/from "(\..+)\.js"/g)) reachable.add(join(dirname(file), `${path}.d.ts`));
  }
  for (const [entry, types] of Object.entries({ index: "index", web: "api", viewer: "viewer/element" })) {
    for (const ending of ["ts", "mts"]) {
      writeFileSync(dist(`${entry}.d.${ending}`), `export * from "./types/${types}.js";\n`);
    }
  }
}

buildWasm(process.env.PLANRAIL_PROFILE !== "dev");
rmSync(dist(""), { recursive: true, force: true });
const fflateLicence = readFileSync(join(ROOT, "node_modules", "fflate", "LICENSE"), "utf8");
const footer = { js: `/*! This file includes fflate.\n\n${fflateLicence}*/` };
await Promise.all([
  bundle("node", "index.ts", "index.js"),
  bundle("node", "node/command.ts", "planrail.js", { banner: { js: "#!/usr/bin/env node" } }),
  bundle("web", "api.ts", "web.js", { footer }),
  bundle("web", "api.ts", "web.mjs", { footer, format: "esm" }),
  buildViewer(bundle),
]);
copyFileSync(MODULE, dist("planrail.wasm"));
copyFileSync(join(ROOT, "python", "planrail", "schema.json"), dist("schema.json"));
writeModuleEntry();
writeDeclarations();
