// Bundles the package's scripts into dist/. The Makefile puts the wasm and the types beside them.

import { execFileSync } from "node:child_process";
import { chmod, readdir, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "rolldown";
import { licences } from "./licences.js";

/** @typedef {"browser" | "node"} Platform */

const goroot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();

/**
 * Bundles a worker into one classic script, with the toolchain's glue code inside it.
 * @param {Platform} platform
 * @returns {Promise<import("rolldown").OutputChunk>}
 */
async function bundleWorker(platform) {
  const { output } = await build({
    input: `js/src/runtime/worker/${platform}.ts`,
    platform,
    resolve: { alias: { "#wasm-exec": `${goroot}/lib/wasm/wasm_exec.js` } },
    output: { format: platform === "node" ? "cjs" : "iife", minify: true },
    write: false,
  });
  return output[0];
}

/**
 * Provides the module "#worker-text", whose default export is the worker's script as a string.
 * @param {string} script
 * @returns {import("rolldown").Plugin}
 */
function workerText(script) {
  // A leading NUL marks a module that is not a file.
  const virtualId = "\0worker-text";
  return {
    name: "worker-text",
    resolveId: (id) => (id === "#worker-text" ? virtualId : null),
    load: (id) => (id === virtualId ? `export default ${JSON.stringify(script)};` : null),
  };
}

/**
 * Writes one platform's scripts.
 * @param {Platform} platform
 * @param {Record<string, string>} entries the source file for each script's name
 * @param {string} workerScript
 * @returns {Promise<import("rolldown").OutputChunk[]>}
 */
async function bundleEntries(platform, entries, workerScript) {
  const { output } = await build({
    input: entries,
    platform,
    resolve: { alias: { "#platform": resolve(`js/src/runtime/platform/${platform}.ts`) } },
    plugins: [workerText(workerScript)],
    output: {
      dir: "dist",
      minify: platform === "browser",
      chunkFileNames: `${platform}-[name]-[hash].js`,
      postBanner: (chunk) => (chunk.name === "cli" ? "#!/usr/bin/env node" : ""),
    },
  });
  return output.filter((file) => file.type === "chunk");
}

// A chunk's name holds its hash, so those of an earlier build would not be overwritten.
for (const name of await readdir("dist")) {
  if (name.endsWith(".js")) await rm(`dist/${name}`);
}

const browserWorker = await bundleWorker("browser");
const browserEntries = { index: "js/src/index.ts", elements: "js/src/elements/index.ts" };
const browserChunks = await bundleEntries("browser", browserEntries, browserWorker.code);
await writeFile("dist/worker.js", browserWorker.code);

const nodeWorker = await bundleWorker("node");
const nodeEntries = { node: "js/src/index.ts", cli: "js/src/cli/main.ts" };
const nodeChunks = await bundleEntries("node", nodeEntries, nodeWorker.code);
await chmod("dist/cli.js", 0o755);

const chunks = [browserWorker, ...browserChunks, nodeWorker, ...nodeChunks];
const bundledFiles = chunks.flatMap((chunk) => chunk.moduleIds);
await writeFile("dist/LICENSES.txt", licences(goroot, bundledFiles));
