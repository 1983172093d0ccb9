// The site's sample tables, made at build time.

import { readFileSync } from "node:fs";

/**
 * @param {Record<string, unknown>[]} rows
 * @returns {string}
 */
function toCsv(rows) {
  const names = Object.keys(rows[0] ?? {});
  /** @param {unknown} value */
  const cell = (value) => (/[",\n]/.test(String(value)) ? `"${String(value).replaceAll('"', '""')}"` : (value ?? ""));
  return [names, ...rows.map((row) => names.map((name) => row[name]))]
    .map((cells) => `${cells.map(cell).join(",")}\n`)
    .join("");
}

/**
 * @param {string} name
 * @returns {Record<string, unknown>[]}
 */
function published(name) {
  return JSON.parse(readFileSync(new URL(`../node_modules/vega-datasets/data/${name}.json`, import.meta.url), "utf8"));
}

/** @returns {Record<string, string>} each file's text, by its name */
export function samples() {
  return { "penguins.csv": toCsv(published("penguins")) };
}
