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
    results.push({ table, scores: percentsOf(report) });
  }
  const headings = ["Noise found", "True found", "True on the short list", "Lists with noise"];
  printTable(["Kind of table", ...headings], meanRows(groupByKind(results), 1));
}

/**
 * @param {import("../src/index.js").Report} report
 * @returns {number[]} in the order of the headings
 */
function percentsOf({ features, selection }) {
  const noise = features.filter(({ name }) => name.startsWith("noise"));
  const real = features.filter(({ name }) => name.startsWith("true"));
  /** @param {import("../src/index.js").Feature} feature */
  const isFound = ({ q }) => q !== null && q < SIGNIFICANT;
  /** @param {import("../src/index.js").Feature} feature */
  const isListed = ({ name }) => selection.includes(name);
  const shares = [
    noise.filter(isFound).length / noise.length,
    real.filter(isFound).length / real.length,
    real.filter(isListed).length / real.length,
    noise.some(isListed) ? 1 : 0,
  ];
  return shares.map((share) => 100 * share);
}
