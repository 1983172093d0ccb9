// Runs every snippet in its library, and measures what weights and probabilities add on held-out rows.

import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runPeer } from "./peers.js";
import { printTable } from "./print.js";

/** @typedef {typeof import("../src/index.js")} Package */

export async function uses() {
  /** @type {Package} */
  const importances = await import(pathToFileURL("dist/node.js").href);
  const folder = resolve(".cache/uses");
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  /** @type {{ awkward: string[], noisy: string[] }} */
  const { awkward, noisy } = JSON.parse(runPeer("uses_tables.py", folder));
  await runSnippets(importances, folder, awkward);
  await compareModels(importances, folder, noisy);
}

/**
 * Throws if a snippet does not run, or its model does not predict.
 * @param {Package} importances
 * @param {string} folder
 * @param {string[]} tables
 */
async function runSnippets({ rank, snippet, SNIPPETS }, folder, tables) {
  /** @type {Record<"python" | "r", string[]>} */
  const jobs = { python: [], r: [] };
  for (const table of tables) {
    const file = `${folder}/${table}.csv`;
    const report = await rank(pathToFileURL(file), { target: 'the "target" [y]' });
    for (const [id, { language }] of Object.entries(SNIPPETS)) {
      const script = `${folder}/${table}-${id}.${language === "r" ? "R" : "py"}`;
      writeFileSync(script, snippet(report, /** @type {keyof typeof SNIPPETS} */ (id)));
      jobs[language].push(file, script);
    }
  }
  runPeer("uses_snippets.py", ...jobs.python);
  runPeer("uses_snippets.R", ...jobs.r);
  console.log(`\nAll ${Object.keys(SNIPPETS).length} snippets ran on each of: ${tables.join(", ")}.`);
}

/**
 * @param {Package} importances
 * @param {string} folder
 * @param {string[]} tables named KIND-SEED
 */
async function compareModels({ rank, scoresCsv }, folder, tables) {
  const stems = tables.map((table) => `${folder}/${table}`);
  for (const stem of stems) {
    writeFileSync(`${stem}-scores.csv`, scoresCsv(await rank(pathToFileURL(`${stem}-train.csv`), { target: "y" })));
  }
  /** @param {string} script @returns {number[][]} each table's accuracy without and with our numbers */
  const accuracies = (script) =>
    runPeer(script, ...stems)
      .trim()
      .split("\n")
      .map((line) => line.trim().split(" ").map(Number));
  const [neighbours, forest] = [accuracies("uses_neighbours.py"), accuracies("uses_forest.R")];

  /** @type {Map<string, number[][]>} */
  const kinds = new Map();
  for (const [i, table] of tables.entries()) {
    const kind = table.replace(/-.*/, "").replaceAll("_", " ");
    kinds.set(kind, [...(kinds.get(kind) ?? []), [...(neighbours[i] ?? []), ...(forest[i] ?? [])]]);
  }
  const models = ["kNN", "kNN, weighted", "ranger", "ranger, our probabilities"];
  printTable(
    ["Kind of table", ...models],
    [...kinds].map(([kind, runs]) => [
      kind,
      ...models.map((_, i) => (runs.reduce((sum, run) => sum + (run[i] ?? Number.NaN), 0) / runs.length).toFixed(3)),
    ]),
  );
}
