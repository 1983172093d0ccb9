// Names a build of the engine by its hash, in a custom section at the end of the wasm. The scripts are built for
// that name, and refuse any other. Run by itself, this stamps the file that it is given.

import { createHash } from "node:crypto";
import { appendFileSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

/** js/src/runtime/platform/browser-version.ts looks for this section. */
const SECTION_NAME = "version";
const CUSTOM_SECTION_ID = 0;
/** With 64 bits, two builds will not share a name. */
const VERSION_DIGITS = 16;

/**
 * @param {...(string | Uint8Array)} contents
 * @returns {string}
 */
export function versionOf(...contents) {
  const hash = createHash("sha256");
  for (const content of contents) hash.update(content);
  return hash.digest("hex").slice(0, VERSION_DIGITS);
}

/**
 * @param {string} path of a stamped wasm
 * @returns {string}
 */
export function stampOf(path) {
  return readFileSync(path).subarray(-VERSION_DIGITS).toString();
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const path = String(process.argv[2]);
  const content = Buffer.from(SECTION_NAME + versionOf(readFileSync(path)));
  // Both lengths are below 128, so each takes one byte.
  appendFileSync(path, Buffer.from([CUSTOM_SECTION_ID, 1 + content.length, SECTION_NAME.length, ...content]));
}
