// Measures false alarms and power on tables whose rows depend on each other, or whose effect equal bins would hide.

import { existsSync, readdirSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runPeer } from "./peers.js";
import { printTable } from "./print.js";
import { groupByKind, meanRows } from "./summary.js";

/** The method was developed on seeds 0 to 19. */
const FIRST_SEED = "1000";
const TABLES_PER_KIND = "100";
const SIGNIFICANT = 0.05;

export async function evidence() {
  const folder = resolve(`.cache/evidence-${FIRST_SEED}`);
  if (!existsSync(folder)) runPeer("evidence_tables.py", folder, FIRST_SEED, TABLES_PER_KIND);
  /** @type {typeof import("../src/index.js")} */
  const { rank } = await import(pathToFileURL("dist/node.js").href);

  /** @type {import("./summary.js").Result[]} */
  const results = [];
  for (const table of readdirSync(folder)) {
    const report = await rank(pathToFileURL(`${folder}/${table}`), { target: "y", metrics: ["importance"] });
    results.push({ table, scores: [percentFound(report, "noise"), percentFound(report, "true")] });
  }
  printTable(["Kind of table", "Noise columns found, %", "True columns found, %"], meanRows(groupByKind(results), 1));
}

/**
 * @param {import("../src/index.js").Report} report
 * @param {string} prefix of the names of some columns
 * @returns {number}
 */
function percentFound({ features }, prefix) {
  const named = features.filter(({ name }) => name.startsWith(prefix));
  const found = named.filter(({ q }) => q !== null && q < SIGNIFICANT);
  return (100 * found.length) / named.length;
}
