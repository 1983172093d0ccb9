// Builds the service worker, with the hash of each file that it may keep.

import { createHash } from "node:crypto";
import { readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join, sep } from "node:path";
import { versionOf } from "../../js/build/stamp.js";
import { oneScript } from "./script.js";
import { SINGLE_FILE } from "./single.js";

const SERVICE_WORKER = "sw.js";

/**
 * The single file and the package's copy would each double the download.
 * @param {string} path from the site's root
 * @returns {boolean}
 */
const isKept = (path) => path !== SINGLE_FILE && path !== SERVICE_WORKER && !path.startsWith("dist/");

/**
 * @param {string} folder of a site that is otherwise finished
 * @returns {Promise<string>} its version
 */
export async function writeServiceWorker(folder) {
  const paths = readdirSync(folder, { recursive: true, encoding: "utf8" })
    .map((path) => path.replaceAll(sep, "/"))
    .filter((path) => isKept(path) && statSync(join(folder, path)).isFile())
    .sort();
  /** @param {string} path */
  const sha256 = (path) =>
    createHash("sha256")
      .update(readFileSync(join(folder, path)))
      .digest("base64");
  const files = Object.fromEntries(paths.map((path) => [path, sha256(path)]));
  const build = { version: versionOf(JSON.stringify(files)), files };
  // Not minified: it is there to be read.
  const code = await oneScript(join(import.meta.dirname, "../src/service-worker.ts"), { format: "iife" });
  writeFileSync(join(folder, SERVICE_WORKER), `const BUILD = ${JSON.stringify(build, null, 2)};\n${code}`);
  return build.version;
}

/** @returns {import("vite").Plugin} */
export function offline() {
  return {
    name: "offline",
    async writeBundle({ dir }) {
      await writeServiceWorker(String(dir));
    },
  };
}
