// The site's sample tables, made at build time.

import { readFileSync } from "node:fs";
import { csvFormat, csvParse } from "d3-dsv";
import { churn, greenhouse, loans } from "./made-up.js";

/**
 * Reads a file of the package vega-datasets, whose datapackage.json must state its licence.
 * @param {string} name
 * @param {string} licence the one that the sample's credit names
 * @returns {string}
 */
function published(name, licence) {
  const folder = new URL("../../node_modules/vega-datasets/", import.meta.url);
  /** @type {{ resources: { path: string, licenses?: { name: string }[] }[] }} */
  const { resources } = JSON.parse(readFileSync(new URL("datapackage.json", folder), "utf8"));
  const stated = resources.find(({ path }) => path === name)?.licenses?.[0]?.name;
  if (stated !== licence) throw new Error(`The licence of ${name} is ${stated}, not ${licence}.`);
  return readFileSync(new URL(`data/${name}`, folder), "utf8");
}

/** @returns {import("vite").Plugin} which writes a file for each id in src/samples.ts */
export function sampleFiles() {
  return {
    name: "samples",
    generateBundle() {
      const tables = {
        penguins: JSON.parse(published("penguins.json", "CC0-1.0")),
        countries: csvParse(published("gapminder-health-income.csv", "CC-BY-4.0")),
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
