// Builds the service worker, with the list of the files that it may keep.

import { createHash } from "node:crypto";
import { join } from "node:path";
import { oneScript } from "./script.js";
import { SINGLE_FILE } from "./single.js";

/** The hexadecimal digits of a version's name. With 64 bits, two builds will not share one. */
const VERSION_DIGITS = 16;

/**
 * Names a version by the hash of its files.
 * @param {(import("rolldown").OutputAsset | import("rolldown").OutputChunk)[]} files
 * @returns {string}
 */
function versionOf(files) {
  const hash = createHash("sha256");
  for (const file of files) {
    hash.update(file.fileName);
    hash.update(file.type === "asset" ? file.source : file.code);
  }
  return hash.digest("hex").slice(0, VERSION_DIGITS);
}

/**
 * @param {string} root
 * @returns {import("vite").Plugin}
 */
export function offline(root) {
  return {
    name: "offline",
    generateBundle: {
      order: "post",
      async handler(_, bundle) {
        // The single file would double the download.
        const kept = Object.values(bundle).filter(({ fileName }) => fileName !== SINGLE_FILE);
        const build = { version: versionOf(kept), files: kept.map(({ fileName }) => fileName) };
        // Not minified: it is there to be read.
        const code = await oneScript(join(root, "src/service-worker.ts"), { format: "iife" });
        const source = `const BUILD = ${JSON.stringify(build, null, 2)};\n${code}`;
        this.emitFile({ type: "asset", fileName: "sw.js", source });
      },
    },
  };
}
