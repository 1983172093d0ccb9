// Bundles the package's scripts into dist/. The Makefile puts the wasm and the types beside them.

import { execFileSync } from "node:child_process";
import { chmod, readdir, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { build } from "rolldown";
import { lazyParts, PARTS_ENTRY, selfContainedEntry } from "./lazy-parts.js";
import { licences } from "./licences.js";
import { stampOf, versionOf } from "./stamp.js";

/** @typedef {"browser" | "node"} Platform */

const goroot = execFileSync("go", ["env", "GOROOT"], { encoding: "utf8" }).trim();
const engineVersion = stampOf("dist/importances.wasm");

/**
 * Bundles a worker into one classic script, with the toolchain's glue code inside it.
 * @param {Platform} platform
 * @param {string} name of its source file
 * @returns {Promise<import("rolldown").OutputChunk>}
 */
async function bundleWorker(platform, name) {
  const { output } = await build({
    input: `js/src/runtime/worker/${name}.ts`,
    platform,
    resolve: { alias: { "#wasm-exec": `${goroot}/lib/wasm/wasm_exec.js` } },
    // A classic script has no import.meta. The zip library reads it only to find workers of its own, which are off.
    transform: { define: { "import.meta.url": "undefined" } },
    output: { format: platform === "node" ? "cjs" : "iife", minify: true, codeSplitting: false },
    write: false,
  });
  return output[0];
}

/**
 * Provides the module "#name", whose default export is a worker's script as a string.
 * @param {string} name
 * @param {string} script
 * @returns {import("rolldown").Plugin}
 */
function scriptText(name, script) {
  // A leading NUL marks a module that is not a file.
  const virtualId = `\0${name}`;
  return {
    name,
    resolveId: (id) => (id === `#${name}` ? virtualId : null),
    load: (id) => (id === virtualId ? `export default ${JSON.stringify(script)};` : null),
  };
}

/**
 * Writes one platform's scripts.
 * @param {Platform} platform
 * @param {Record<string, string>} entries the source file for each script's name
 * @param {import("rolldown").Plugin[]} plugins
 * @param {string} workerVersion
 * @returns {Promise<import("rolldown").OutputChunk[]>}
 */
async function bundleEntries(platform, entries, plugins, workerVersion) {
  const { output } = await build({
    input: entries,
    platform,
    resolve: { alias: { "#platform": resolve(`js/src/runtime/platform/${platform}.ts`) } },
    plugins,
    transform: { define: { ENGINE_VERSION: `"${engineVersion}"`, WORKER_VERSION: `"${workerVersion}"` } },
    output: {
      dir: "dist",
      minify: platform === "browser",
      chunkFileNames: `${platform}-[name]-[hash].js`,
      postBanner: (chunk) => (chunk.name === "cli" ? "#!/usr/bin/env node" : ""),
    },
  });
  return output.filter((file) => file.type === "chunk");
}

/**
 * A worker that is loaded by URL may be of another build than the page's scripts, which name it after their own.
 * @param {string} workerVersion
 * @returns {string} the statement that stops it then
 */
function versionCheck(workerVersion) {
  const reason = "its file is from another version than the page's script";
  return `if (self.name !== "importances ${workerVersion}") throw new Error("${reason}");\n`;
}

// A chunk's name holds its hash, so those of an earlier build would not be overwritten.
for (const name of await readdir("dist")) {
  if (name.endsWith(".js")) await rm(`dist/${name}`);
}

/**
 * Bundles a platform's two workers, and then its scripts.
 * @param {Platform} platform
 * @param {Record<string, string>} entries
 * @returns {Promise<import("rolldown").OutputChunk[]>}
 */
async function bundlePlatform(platform, entries) {
  const usual = await bundleWorker(platform, platform);
  const withReaders = await bundleWorker(platform, `${platform}-formats`);
  const workerVersion = versionOf(engineVersion, usual.code, withReaders.code);
  const plugins = [scriptText("worker-text", usual.code), scriptText("formats-worker-text", withReaders.code)];
  if (platform === "browser") {
    await writeFile("dist/worker.js", versionCheck(workerVersion) + usual.code);
    await writeFile("dist/worker-formats.js", versionCheck(workerVersion) + withReaders.code);
    plugins.push(lazyParts(workerVersion), selfContainedEntry());
  }
  return [usual, withReaders, ...(await bundleEntries(platform, entries, plugins, workerVersion))];
}

const chunks = [
  ...(await bundlePlatform("browser", {
    index: "js/src/index.ts",
    elements: "js/src/elements/index.ts",
    parts: PARTS_ENTRY,
  })),
  ...(await bundlePlatform("node", { node: "js/src/index.ts", cli: "js/src/cli/main.ts" })),
];
await chmod("dist/cli.js", 0o755);

const bundledFiles = chunks.flatMap((chunk) => chunk.moduleIds);
await writeFile("dist/LICENSES.txt", licences(goroot, bundledFiles));
