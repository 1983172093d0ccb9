// The site's sample tables, made at build time.

import { readFileSync } from "node:fs";
import { csvFormat } from "d3-dsv";
import { churn, greenhouse, loans } from "./made-up.js";

/**
 * Reads a table of the package vega-datasets.
 * @param {string} name
 * @returns {Record<string, unknown>[]}
 */
function published(name) {
  const file = new URL(`../../node_modules/vega-datasets/data/${name}.json`, import.meta.url);
  return JSON.parse(readFileSync(file, "utf8"));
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
      for (const [id, rows] of Object.entries(tables)) {
        this.emitFile({ type: "asset", fileName: `samples/${id}.csv`, source: `${csvFormat(rows)}\n` });
      }
    },
  };
}
