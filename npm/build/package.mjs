// Builds npm/dist. With PLANRAIL_PROFILE=dev nothing is optimised, and the build is much quicker.

import { chmodSync, copyFileSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, join } from "node:path";
import { build } from "esbuild";
import { buildExecutable } from "./executable.mjs";
import { ROOT, run } from "./toolchain.mjs";
import { buildViewer } from "./viewer.mjs";
import { buildWasm, FOLDER, GUARD_FOLDER, MODULE } from "./wasm.mjs";

const require = createRequire(import.meta.url);
const source = (path) => join(ROOT, "npm", "src", path);
const dist = (path) => join(ROOT, "npm", "dist", path);

/** What each `#name` in the source stands for. `embedded` is Node, with no file to read the module from. */
const PLATFORMS = {
  node: { "#platform": "node/platform.ts", "#threads": "node/threads.ts" },
  embedded: { "#platform": "node/embedded-platform.ts", "#threads": "node/threads.ts" },
  web: { "#platform": "web/platform.ts", "#threads": "web/threads.ts" },
};

const plugin = (name, filter, resolve) => ({ name, setup: (hooks) => hooks.onResolve({ filter }, resolve) });

const threadSource = {
  name: "thread-source",
  setup(hooks) {
    hooks.onResolve({ filter: /^#thread-source$/ }, ({ path }) => ({ path, namespace: "thread" }));
    hooks.onLoad({ filter: /^/, namespace: "thread" }, async () => {
      const { outputFiles } = await bundle("node", "node/thread-main.ts", "thread.js", { write: false, minify: true });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};

const guardModule = plugin("guard-module", /\/\.wasm\//, ({ path }) => ({ path: join(GUARD_FOLDER, basename(path)) }));

/** Takes the embedded module from a script beside the entry, so that the package holds fewer copies of it. */
const moduleIn = (file) => plugin("module-in", /\/\.wasm\/inline\.js$/, () => ({ path: `./${file}`, external: true }));

function bundle(platform, entry, file, { plugins = [], ...options } = {}) {
  const files = plugin("platform", /^#(platform|threads)$/, ({ path }) => ({
    path: source(PLATFORMS[platform][path]),
  }));
  return build({
    entryPoints: [source(entry)],
    outfile: dist(file),
    bundle: true,
    format: "cjs",
    platform: platform === "web" ? "browser" : "node",
    target: platform === "web" ? "es2022" : "node18",
    // fflate's entry for Node starts by loading its threads, in a way that a second bundler cannot follow.
    alias: { fflate: "fflate/browser" },
    plugins: [...plugins, files, threadSource],
    logLevel: "warning",
    ...options,
  });
}

function writeModuleScript(folder, file) {
  writeFileSync(dist(file), readFileSync(join(folder, "inline.js"), "utf8").replace("export const ", "exports."));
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
  const reachable = new Set(["index.d.ts", "guard-only.d.ts", "viewer/element.d.ts"]);
  for (const file of reachable) {
    const text = readFileSync(join(emitted, file), "utf8");
    mkdirSync(dirname(dist(`types/${file}`)), { recursive: true });
    writeFileSync(dist(`types/${file}`), text);
    for (const [, path] of text.matchAll(/from "(\..+)\.js"/g)) reachable.add(join(dirname(file), `${path}.d.ts`));
  }
  const entries = { index: "index", guard: "guard-only", web: "api", viewer: "viewer/element" };
  for (const [entry, types] of Object.entries(entries)) {
    for (const ending of ["ts", "mts"]) {
      writeFileSync(dist(`${entry}.d.${ending}`), `export * from "./types/${types}.js";\n`);
    }
  }
}

const isRelease = process.env.PLANRAIL_PROFILE !== "dev";
buildWasm(isRelease);
rmSync(dist(""), { recursive: true, force: true });
buildExecutable(isRelease);
const banner = { js: "#!/usr/bin/env node" };
const fflateLicence = readFileSync(join(ROOT, "node_modules", "fflate", "LICENSE"), "utf8");
const footer = { js: `/*! This file includes fflate.\n\n${fflateLicence}*/` };
const guardPlugins = [moduleIn("guard-module.js"), guardModule];
await Promise.all([
  bundle("node", "index.ts", "index.js"),
  bundle("node", "node/command.ts", "planrail.js", { banner }),
  bundle("node", "bin/planrail.ts", "bin/planrail.js", { banner }),
  bundle("embedded", "index.ts", "bundler.mjs", { footer, format: "esm", plugins: [moduleIn("module.js")] }),
  bundle("embedded", "guard-only.ts", "guard.js", { footer, plugins: guardPlugins }),
  bundle("embedded", "guard-only.ts", "guard.mjs", { footer, format: "esm", plugins: guardPlugins }),
  bundle("web", "guard-only.ts", "guard-web.mjs", { footer, format: "esm", plugins: [guardModule] }),
  bundle("web", "api.ts", "web.js", { footer, plugins: [moduleIn("module.js")] }),
  bundle("web", "api.ts", "web.mjs", { footer, format: "esm" }),
  buildViewer(bundle),
]);
for (const command of ["planrail.js", "bin/planrail.js"]) chmodSync(dist(command), 0o755);
writeModuleScript(FOLDER, "module.js");
writeModuleScript(GUARD_FOLDER, "guard-module.js");
copyFileSync(MODULE, dist("planrail.wasm"));
copyFileSync(join(ROOT, "python", "planrail", "schema.json"), dist("schema.json"));
writeModuleEntry();
writeDeclarations();
