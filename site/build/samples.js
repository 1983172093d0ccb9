// The site's sample tables, made at build time.

import { readFileSync } from "node:fs";
import { churn, greenhouse, loans } from "./made-up.js";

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
  return JSON.parse(
    readFileSync(new URL(`../../node_modules/vega-datasets/data/${name}.json`, import.meta.url), "utf8"),
  );
}

/** @returns {import("vite").Plugin} which writes a file for each id in src/samples.ts */
export function sampleFiles() {
  return {
    name: "samples",
    generateBundle() {
      const tables = {
        penguins: published("penguins"),
        cars: published("cars"),
        leak: loans(),
        identifier: churn(),
        interaction: greenhouse(),
      };
      for (const [id, rows] of Object.entries(tables))
        this.emitFile({ type: "asset", fileName: `samples/${id}.csv`, source: toCsv(rows) });
    },
  };
}
