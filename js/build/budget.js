// Prints what users download, gzipped, and fails if that is over budget.

import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/**
 * @param {string} what
 * @param {string[]} files
 * @param {number} limit in bytes
 */
function check(what, files, limit) {
  const size = files.reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0);
  const over = size > limit;
  console.log(
    `${what}: ${Math.round(size / 1000)} kB gzipped, ${over ? "OVER" : "within"} the budget of ${limit / 1000} kB`,
  );
  if (over) process.exitCode = 1;
}

check("wasm", ["importances.wasm"], 1_250_000);
