// Scores rankings on tables whose k relevant columns are known: the share of those among the top k.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runPeer } from "./peers.js";
import { printTable } from "./print.js";
import { groupByKind, meanRows } from "./summary.js";

/** The method was developed on seeds 0 to 9. */
const FIRST_SEED = "1000";
const TABLES_PER_KIND = "5";

export async function truth() {
  const folder = resolve(`.cache/truth-${FIRST_SEED}`);
  if (!existsSync(`${folder}/peers.json`)) {
    runPeer("truth_tables.py", folder, FIRST_SEED, TABLES_PER_KIND);
    writeFileSync(`${folder}/peers.json`, runPeer("truth_peers.py", folder));
  }
  /** @type {Record<string, string[]>} the relevant columns of each table */
  const relevantColumns = JSON.parse(readFileSync(`${folder}/truth.json`, "utf8"));
  /** @type {Record<string, Record<string, string[]>>} for each table, each peer's ranking */
  const peerRankings = JSON.parse(readFileSync(`${folder}/peers.json`, "utf8"));

  /** @type {import("./summary.js").Result[]} */
  const results = [];
  /** @type {string[]} */
  let methods = [];
  for (const [table, relevant] of Object.entries(relevantColumns)) {
    const rankings = {
      importance: await ourRanking(`${folder}/${table}`, "importance"),
      ...peerRankings[table],
      ReliefF: await ourRanking(`${folder}/${table}`, "relieff"),
    };
    methods = Object.keys(rankings);
    results.push({ table, scores: Object.values(rankings).map((ranking) => shareOnTop(relevant, ranking)) });
  }
  const groups = groupByKind(results);
  groups.set("all", results);
  printTable(["Kind of table", ...methods], meanRows(groups, 2));
}

/**
 * @param {string} path
 * @param {string} metric
 * @returns {Promise<string[]>} the columns, best first
 */
async function ourRanking(path, metric) {
  /** @type {typeof import("../src/index.js")} */
  const { rank } = await import(pathToFileURL("dist/node.js").href);
  const report = await rank(pathToFileURL(path), { target: "y", metrics: [metric] });
  return report.features.map(({ name }) => name);
}

/**
 * @param {string[]} relevant
 * @param {string[]} ranking
 * @returns {number}
 */
function shareOnTop(relevant, ranking) {
  const top = ranking.slice(0, relevant.length);
  return top.filter((name) => relevant.includes(name)).length / relevant.length;
}
