// Times the package in Chromium beside its native peers, and checks that their answers agree.

import { OWN_RELIEFF, rowOf, wantedRows } from "./jobs.js";
import { runPeer, tablePath } from "./peers.js";
import { printRow, printTable, seconds } from "./print.js";
import { openTab } from "./tab.js";

/**
 * @typedef {import("./jobs.js").Job} Job
 * @typedef {import("./tab.js").Tab} Tab
 * @typedef {import("./trial.js").Timing} Timing
 */

/** How many numbers of two answers that differ are printed. */
const SHOWN_NUMBERS = 20;

export async function speed() {
  const tab = await openTab();
  printTable(["Job", "Table", "Importances", "Peer", "Peer's time", "Ratio"]);
  for (const { job, table, trial } of wantedRows()) {
    const theirs = await timePeer(tab, job, table);
    const ours = await tab.time(tablePath(table), trial);
    const ratio = theirs.seconds / ours.seconds;
    const shownRatio = ratio.toFixed(ratio < 1 ? 2 : 1);
    printRow([job.name, table, seconds(ours.seconds), job.peer, seconds(theirs.seconds), shownRatio]);

    if (job.checkOn) await checkOnVariant(tab, job, `${table}.${job.checkOn}`);
    else if (job.script) checkAnswers(job, ours.answer, theirs.answer);
  }
  await tab.close();
}

/**
 * @param {Tab} tab
 * @param {Job} job
 * @param {string} table
 * @returns {Promise<Timing>}
 */
async function timePeer(tab, job, table) {
  if (!job.script) return tab.time(tablePath(OWN_RELIEFF.table), OWN_RELIEFF.trial);
  const [script = "", ...args] = job.script;
  return JSON.parse(runPeer(script, ...args, tablePath(table)));
}

/**
 * @param {Tab} tab
 * @param {Job} job
 * @param {string} variant
 */
async function checkOnVariant(tab, job, variant) {
  const theirs = await timePeer(tab, job, variant);
  const { trial } = rowOf(job, variant);
  const ours = await tab.time(tablePath(variant), { ...trial, runs: 1 });
  checkAnswers(job, ours.answer, theirs.answer);
}

/**
 * Makes the benchmark fail at its end if the answers differ.
 * @param {Job} job
 * @param {number[]} ours
 * @param {number[]} theirs
 */
function checkAnswers(job, ours, theirs) {
  const agree = job.agree ?? ((a, b) => Math.abs(a - b) <= (job.tolerance ?? 0));
  const allAgree = theirs.every((value, index) => agree(Number(ours[index]), value));
  if (allAgree && ours.length === theirs.length) return;
  console.error("The answers differ:");
  console.error(`  ours   ${ours.slice(0, SHOWN_NUMBERS)}`);
  console.error(`  theirs ${theirs.slice(0, SHOWN_NUMBERS)}`);
  process.exitCode = 1;
}
