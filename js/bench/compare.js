// Times this build beside other builds of the package, on the rows of the speed table. The builds take turns, so that
// a change in the machine's load reaches them all alike.

import { existsSync } from "node:fs";
import { join } from "node:path";
import { wantedRows } from "./jobs.js";
import { tablePath } from "./peers.js";
import { printRow, printTable, seconds } from "./print.js";
import { openTab } from "./tab.js";
import { MAX_RUNS, MAX_SECONDS } from "./trial.js";

/**
 * @typedef {import("./jobs.js").Row} Row
 * @typedef {import("./tab.js").Tab} Tab
 */

/** Even a slow row gets a second round, since the first may run code that the browser has yet to optimise. */
const MIN_ROUNDS = 2;

export async function compare() {
  const others = otherBuilds();
  /** @type {Tab[]} */
  const tabs = [];
  for (const folder of [".", ...others]) tabs.push(await openTab(join(folder, "dist")));

  printTable(["Job", "Table", "This build", ...others.flatMap((folder) => [folder, "Its time over ours"])]);
  for (const row of distinct(wantedRows())) {
    const [ours = Number.NaN, ...theirs] = await bestTimes(tabs, row);
    const comparisons = theirs.flatMap((time) => [seconds(time), (time / ours).toFixed(2)]);
    printRow([row.job.name, row.table, seconds(ours), ...comparisons]);
  }
  for (const tab of tabs) await tab.close();
}

/** @returns {string[]} the folders in the variable AGAINST */
function otherBuilds() {
  const folders = (process.env.AGAINST ?? "").split(" ").filter(Boolean);
  if (folders.length === 0) throw new Error("Set AGAINST to one or more folders that each have a built dist/.");
  for (const folder of folders) {
    if (!existsSync(join(folder, "dist/index.js"))) throw new Error(`${folder} has no dist/index.js. Build it first.`);
  }
  return folders;
}

/**
 * Keeps one of the rows that differ only in their peer.
 * @param {Row[]} rows
 * @returns {Row[]}
 */
function distinct(rows) {
  const byName = new Map(rows.map((row) => [`${row.job.name}, ${row.table}`, row]));
  return [...byName.values()];
}

/**
 * @param {Tab[]} tabs one for each build
 * @param {Row} row
 * @returns {Promise<number[]>} each build's best time in seconds
 */
async function bestTimes(tabs, { table, trial }) {
  const builds = tabs.map((tab) => ({ tab, best: Number.POSITIVE_INFINITY }));
  let secondsPerBuild = 0;
  for (let round = 0; round < MAX_RUNS; round++) {
    if (round >= MIN_ROUNDS && secondsPerBuild >= MAX_SECONDS) break;
    // Every other round goes backwards, so that no build is always the first.
    const order = round % 2 === 0 ? builds : builds.toReversed();
    for (const build of order) {
      const timing = await build.tab.time(tablePath(table), { ...trial, runs: 1 });
      build.best = Math.min(build.best, timing.seconds);
      secondsPerBuild += timing.seconds / builds.length;
    }
  }
  return builds.map(({ best }) => best);
}
