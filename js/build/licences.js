// The licences of everything that the package bundles. Both lists come from the build, so none can be forgotten.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/** @typedef {{ name: string, folder: string }} Dependency */

const LICENCE_FILE = /^licen[cs]e(\.\w+)?$/i;
/** Matches the folder of the innermost npm package in a path, and captures the package's name. */
const NPM_PACKAGE = /^.*\/node_modules\/((?:@[^/]+\/)?[^/]+)/;

const BORROWED_DECOMPRESSORS = `In hyparquet-compressors, under the MIT licence above:
gzip from fflate, copyright 2023 Arjun Barrett, and Brotli from brotli.js, copyright 2015 Devon Govett.
Brotli is also copyright 2013 Google Inc., under this licence`;

/**
 * @param {string} goroot
 * @param {string[]} bundledFiles the paths of the modules in the package's scripts
 * @returns {string}
 */
export function licences(goroot, bundledFiles) {
  const modules = goModules();
  const gonum = modules.find(({ name }) => name.startsWith("gonum"));
  const goSide = [{ name: "Importances", folder: "." }, { name: "Go", folder: goroot }, ...modules];
  return [
    ...goSide.map(licenceOf),
    // Gonum's incomplete gamma function comes from Cephes, under terms of its own.
    section("Cephes", `${gonum?.folder}/THIRD_PARTY_LICENSES/Cephes-LICENSE`),
    ...npmPackages(bundledFiles).map(licenceOf),
    // The Parquet decompressors adapt two works with notices of their own. TypeScript's copy of the licence is plain.
    section(BORROWED_DECOMPRESSORS, "node_modules/typescript/LICENSE"),
  ].join("\n\n");
}

/** @returns {Dependency[]} the modules that the engine imports */
function goModules() {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}";
  const listed = execFileSync("go", ["list", "-deps", "-f", format, "./wasm"], { encoding: "utf8", env });
  // A module is listed once for each of its packages.
  const lines = new Set(listed.split("\n").filter(Boolean));
  return Array.from(lines, (line) => {
    const [name = "", folder = ""] = line.split("\t");
    return { name, folder };
  });
}

/**
 * @param {string[]} files
 * @returns {Dependency[]} the packages that the files belong to, in order of name
 */
function npmPackages(files) {
  /** @type {Map<string, Dependency>} */
  const byFolder = new Map();
  for (const file of files) {
    const [folder, name] = NPM_PACKAGE.exec(file.replaceAll("\\", "/")) ?? [];
    if (folder && name) byFolder.set(folder, { name, folder });
  }
  return [...byFolder.values()].sort((a, b) => a.name.localeCompare(b.name, "en"));
}

/**
 * @param {Dependency} dependency
 * @returns {string}
 */
function licenceOf({ name, folder }) {
  const file = readdirSync(folder).find((found) => LICENCE_FILE.test(found));
  if (!file) throw new Error(`${name} has no licence file`);
  return section(name, join(folder, file));
}

/**
 * @param {string} heading
 * @param {string} path of the text
 * @returns {string}
 */
function section(heading, path) {
  const underline = "=".repeat(heading.length - heading.lastIndexOf("\n") - 1);
  return `${heading}\n${underline}\n\n${readFileSync(path, "utf8").trim()}\n`;
}
