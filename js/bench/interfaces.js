// Times the same jobs in each way of running the engine.

import { execFileSync } from "node:child_process";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../build/browsers.js";
import { DEFAULT_REPORT, singleMetric } from "./jobs.js";
import { tablePath } from "./peers.js";
import { printRow, printTable, seconds } from "./print.js";
import { openTab, serveBench, timeInPage } from "./tab.js";

/** @typedef {import("./trial.js").Options} Options */

/** @type {{ table: string, what: string, rank: Options }[]} */
const JOBS = [
  { table: "small", what: "default report", rank: DEFAULT_REPORT },
  { table: "tall", what: "importance", rank: singleMetric("importance") },
  { table: "square", what: "ReliefF", rank: singleMetric("relieff") },
];

const PROGRAM_RUNS = 3;
const NATIVE_PROGRAM = ".cache/native";

export async function interfaces() {
  printTable(["From the file, by way of", ...JOBS.map(({ table, what }) => `${table}, ${what}`)]);
  await inChromium();
  if (firefoxPath()) await inFirefox();
  await withCommand();
  await natively();
}

async function inChromium() {
  const tab = await openTab();
  await printTimes("Chromium", async (path, rank) => {
    const timing = await tab.time(path, { rank, fromFileTo: "complete" });
    return timing.seconds;
  });
  await tab.close();
}

async function inFirefox() {
  const server = await serveBench();
  const firefox = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath() });
  const page = await firefox.newPage();
  await page.goto(server.url);
  await printTimes("Firefox", async (path, rank) => {
    const input = await page.$("input");
    await input?.uploadFile(path);
    const timing = await page.evaluate(timeInPage, { rank, fromFileTo: /** @type {const} */ ("complete") });
    return timing.seconds;
  });
  await firefox.close();
  server.close();
}

async function withCommand() {
  await printTimes("The command, with its start", (path, { metrics = [] }) => {
    const flags = ["--target", "label", "--exclude", "amount", "--metrics", metrics.join(",")];
    return timeProgram(process.execPath, ["dist/cli.js", path, ...flags]);
  });
}

async function natively() {
  execFileSync("go", ["build", "-o", NATIVE_PROGRAM, "./js/bench/native"]);
  await printTimes("Go, natively", (path, { metrics = [] }) => timeProgram(NATIVE_PROGRAM, [path, ...metrics]));
}

/**
 * Prints a row with the time of each job.
 * @param {string} name
 * @param {(path: string, rank: Options) => Promise<number> | number} time gives seconds
 */
async function printTimes(name, time) {
  const cells = [name];
  for (const { table, rank } of JOBS) cells.push(seconds(await time(tablePath(table), rank)));
  printRow(cells);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {number} the seconds of its best run
 */
function timeProgram(program, args) {
  let best = Number.POSITIVE_INFINITY;
  for (let run = 0; run < PROGRAM_RUNS; run++) {
    const start = performance.now();
    execFileSync(program, args, { stdio: "ignore" });
    best = Math.min(best, (performance.now() - start) / 1000);
  }
  return best;
}
