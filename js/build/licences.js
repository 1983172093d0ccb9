// The licences of everything that the package bundles.

import { execFileSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

/**
 * @param {string} name
 * @param {string} folder
 * @returns {string}
 */
function entry(name, folder) {
  const file = readdirSync(folder).find((found) => /^licen[cs]e(\.\w+)?$/i.test(found));
  if (!file) throw new Error(`${name} has no licence file`);
  return `${name}\n${"=".repeat(name.length)}\n\n${readFileSync(join(folder, file), "utf8").trim()}\n`;
}

/**
 * @param {string} goroot
 * @returns {string}
 */
export function licences(goroot) {
  const env = { ...process.env, GOOS: "js", GOARCH: "wasm" };
  const format = "{{with .Module}}{{if not .Main}}{{.Path}}\t{{.Dir}}{{end}}{{end}}";
  const listed = execFileSync("go", ["list", "-deps", "-f", format, "./wasm"], { encoding: "utf8", env });
  const modules = [...new Set(listed.split("\n").filter(Boolean))].map(
    (line) => /** @type {[string, string]} */ (line.split("\t")),
  );
  const gonum = modules.find(([path]) => path.startsWith("gonum"))?.[1];
  // Gonum's incomplete gamma function comes from Cephes, under terms of its own.
  const cephes = readFileSync(`${gonum}/THIRD_PARTY_LICENSES/Cephes-LICENSE`, "utf8");
  return [
    entry("Importances", "."),
    entry("Go", goroot),
    ...modules.map(([path, folder]) => entry(path, folder)),
    `Cephes\n======\n\n${cephes.trim()}\n`,
    ...["lit", "lit-html", "lit-element", "@lit/reactive-element"].map((name) => entry(name, `node_modules/${name}`)),
  ].join("\n\n");
}
