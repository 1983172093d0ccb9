// Bundles the package's scripts into dist/. The Makefile puts the wasm and the types beside them.

import { execFileSync } from "node:child_process";
import { chmod, readdir, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "rolldown";
import { licences } from "./licences.js";

const goroot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();

/**
 * Bundles a worker into one classic script, with the toolchain's glue code inside it.
 * @param {"browser" | "node"} platform
 * @returns {Promise<string>}
 */
async function workerText(platform) {
  const { output } = await build({
    input: `js/src/runtime/worker/${platform}.ts`,
    platform,
    resolve: { alias: { "#wasm-exec": `${goroot}/lib/wasm/wasm_exec.js` } },
    output: { format: platform === "node" ? "cjs" : "iife", minify: true },
    write: false,
  });
  return output[0].code;
}

/**
 * @param {"browser" | "node"} platform
 * @param {Record<string, string>} input
 * @param {string} worker
 */
async function bundle(platform, input, worker) {
  await build({
    input,
    platform,
    resolve: { alias: { "#platform": resolve(`js/src/runtime/platform/${platform}.ts`) } },
    plugins: [
      {
        name: "worker-text",
        resolveId: (id) => (id === "#worker-text" ? "\0worker-text" : null),
        load: (id) => (id === "\0worker-text" ? `export default ${JSON.stringify(worker)};` : null),
      },
    ],
    output: {
      dir: "dist",
      minify: platform === "browser",
      chunkFileNames: `${platform}-[name]-[hash].js`,
      postBanner: (chunk) => (chunk.name === "cli" ? "#!/usr/bin/env node" : ""),
    },
  });
}

for (const name of await readdir("dist")) if (name.endsWith(".js")) await rm(`dist/${name}`);
const browserWorker = await workerText("browser");
await writeFile("dist/worker.js", browserWorker);
await bundle("browser", { index: "js/src/index.ts", elements: "js/src/elements/index.ts" }, browserWorker);
await bundle("node", { node: "js/src/index.ts", cli: "js/src/cli/main.ts" }, await workerText("node"));
await chmod("dist/cli.js", 0o755);
await writeFile("dist/LICENSES.txt", licences(goroot));
