// Measures the time and the memory that very large files take.

import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import { DEFAULT_REPORT } from "./jobs.js";
import { memoryGauge, peakDuring } from "./memory.js";
import { tablePath } from "./peers.js";
import { printRow, printTable, seconds } from "./print.js";
import { openTab } from "./tab.js";

const HUGE_PATH = ".cache/tables/huge.csv";
/** This many copies of tall make 5 GB, which is more than WebAssembly can address. */
const HUGE_COPIES = 116;

export async function sizes() {
  writeHugeTable();
  printTable(["File", "Reading", "Peak memory", "Default report, from the file", "Peak memory"]);
  for (const path of [tablePath("tall"), tablePath("million"), HUGE_PATH]) {
    const megabytes = Math.round(statSync(path).size / 1e6);
    const reading = await measure(path, {});
    const report = await measure(path, { rank: DEFAULT_REPORT, fromFileTo: "complete" });
    printRow([`${megabytes.toLocaleString("en-US")} MB`, ...reading, ...report]);
  }
  rmSync(HUGE_PATH);
}

function writeHugeTable() {
  const tall = readFileSync(tablePath("tall"));
  const withoutHeader = tall.subarray(tall.indexOf("\n") + 1);
  writeFileSync(HUGE_PATH, tall);
  for (let copy = 1; copy < HUGE_COPIES; copy++) appendFileSync(HUGE_PATH, withoutHeader);
}

/**
 * Runs a trial once, in a new browser.
 * @param {string} path
 * @param {import("./trial.js").Trial} trial
 * @returns {Promise<string[]>} the cells for its time and its peak memory
 */
async function measure(path, trial) {
  const tab = await openTab();
  const gauge = await memoryGauge(tab.browser);
  const timing = tab.time(path, { ...trial, runs: 1 });
  const peak = await peakDuring(gauge, timing);
  await tab.close();
  return [seconds((await timing).seconds), `${peak} MB`];
}
