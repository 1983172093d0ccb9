// Runs every snippet in its library, and measures what weights and probabilities add on held-out rows.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runPeer } from "./peers.js";
import { printTable } from "./print.js";
import { runSnippets } from "./snippets.js";
import { groupByKind, meanRows } from "./summary.js";

/** @typedef {typeof import("../src/index.js")} Package */

export async function uses() {
  /** @type {Package} */
  const importances = await import(pathToFileURL("dist/node.js").href);
  const folder = resolve(".cache/uses");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  /** @type {{ awkward: import("./snippets.js").Case[], noisy: string[] }} */
  const { awkward, noisy } = JSON.parse(runPeer("uses_tables.py", folder));
  await runSnippets(importances, folder, awkward);
  await compareModels(importances, folder, noisy);
}

/**
 * @param {Package} importances
 * @param {string} folder
 * @param {string[]} tables named KIND-SEED
 */
async function compareModels({ rank, scoresCsv }, folder, tables) {
  const stems = tables.map((table) => `${folder}/${table}`);
  for (const stem of stems) {
    const report = await rank(pathToFileURL(`${stem}-train.csv`), { target: "y" });
    writeFileSync(`${stem}-scores.csv`, scoresCsv(report));
  }
  const neighbours = accuracies("uses_neighbours.py", stems);
  const forest = accuracies("uses_forest.R", stems);
  const results = tables.map((table, index) => ({
    table,
    scores: [...(neighbours[index] ?? []), ...(forest[index] ?? [])],
  }));
  const models = ["kNN", "kNN, weighted", "ranger", "ranger, our probabilities"];
  printTable(["Kind of table", ...models], meanRows(groupByKind(results), 3));
}

/**
 * @param {string} script
 * @param {string[]} stems the tables' paths, without their endings
 * @returns {number[][]} for each table, the model's accuracy without and with our numbers
 */
function accuracies(script, stems) {
  const printed = runPeer(script, ...stems);
  const lines = printed.trim().split("\n");
  return lines.map((line) => line.trim().split(" ").map(Number));
}
