// Prints what users download, gzipped, and fails if that is over budget.

import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/**
 * @param {string} what
 * @param {string[]} files
 * @param {number} limit in bytes
 */
function check(what, files, limit) {
  const size = [...new Set(files)].reduce((sum, file) => sum + gzipSync(readFileSync(`dist/${file}`)).length, 0);
  const over = size > limit;
  console.log(
    `${what}: ${Math.round(size / 1000)} kB gzipped, ${over ? "OVER" : "within"} the budget of ${limit / 1000} kB`,
  );
  if (over) process.exitCode = 1;
}

/**
 * A script with all that it imports at once.
 * @param {string} file
 * @returns {string[]}
 */
function withImports(file) {
  const imports = readFileSync(`dist/${file}`, "utf8").matchAll(/(?:from|import)"\.\/([^"]+)"/g);
  return [file, ...[...imports].flatMap(([, name]) => withImports(String(name)))];
}

/** @param {string} name */
const chunk = (name) => withImports(String(readdirSync("dist").find((file) => file.startsWith(`browser-${name}-`))));

const first = [...withImports("elements.js"), ...chunk("define")];
check("wasm", ["importances.wasm"], 1_450_000);
check("a chart, before it nears the viewport", first, 30_000);
check("a chart, in all", [...first, ...chunk("drawing"), "importances.wasm"], 1_550_000);
