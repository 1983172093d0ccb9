// Times what nobody tuned for: awkward tables, very large ones, and the other ways in.

import { execFileSync } from "node:child_process";
import { appendFileSync, readFileSync, rmSync, statSync, writeFileSync } from "node:fs";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../build/browsers.js";
import { DEFAULT_REPORT, only } from "./jobs.js";
import { memoryGauge, peakDuring } from "./memory.js";
import { tablePath } from "./peers.js";
import { printRow, printTable, seconds } from "./print.js";
import { openTab, serveBench, timeTrial } from "./tab.js";

const AWKWARD = [
  "100-classes",
  "100k-levels",
  "all-ties",
  "few-values",
  "heavy-tails",
  "gaps",
  "sorted",
  "quoted",
  "17-digits",
];

export async function awkward() {
  const tab = await openTab();
  printTable(["Table", "Reading", "Trusted ranking", "With Relief", "Numeric target, with RReliefF"]);
  for (const table of ["tall", ...AWKWARD.map((variant) => `tall.${variant}`), "wider"]) {
    /** @type {import("./tab.js").Trial[]} */
    const trials = [
      {},
      { rank: DEFAULT_REPORT, whole: "partial" },
      { rank: DEFAULT_REPORT, whole: "complete" },
      { rank: { target: "amount", exclude: ["label"] }, whole: "complete" },
    ];
    const times = [];
    for (const trial of trials)
      times.push(seconds((await tab.time(tablePath(table), { ...trial, runs: trial.rank ? 1 : 2 })).seconds));
    printRow([table, ...times]);
  }
  await tab.close();
}

export async function sizes() {
  const tall = readFileSync(tablePath("tall"));
  const huge = ".cache/tables/huge.csv";
  writeFileSync(huge, tall);
  for (let copy = 1; copy < 116; copy++) appendFileSync(huge, tall.subarray(tall.indexOf("\n") + 1));
  printTable(["File", "Reading", "Peak memory", "Default report, from the file", "Peak memory"]);
  for (const path of [tablePath("tall"), tablePath("million"), huge]) {
    const cells = [`${Math.round(statSync(path).size / 1e6).toLocaleString("en-US")} MB`];
    for (const trial of [{}, { rank: DEFAULT_REPORT, whole: /** @type {const} */ ("complete") }]) {
      const tab = await openTab();
      const peak = await peakDuring(await memoryGauge(tab.browser), async () =>
        cells.push(seconds((await tab.time(path, { ...trial, runs: 1 })).seconds)),
      );
      cells.push(`${peak} MB`);
      await tab.close();
    }
    printRow(cells);
  }
  rmSync(huge);
}

/**
 * @param {string} program
 * @param {string[]} args
 * @returns {string} the best of three runs
 */
function timeCommand(program, ...args) {
  const times = [0, 1, 2].map(() => {
    const start = performance.now();
    execFileSync(program, args, { stdio: "ignore" });
    return (performance.now() - start) / 1000;
  });
  return seconds(Math.min(...times));
}

export async function interfaces() {
  /** @type {[string, import("./tab.js").Options][]} */
  const jobs = [
    ["small", DEFAULT_REPORT],
    ["tall", only("importance")],
    ["square", only("relieff")],
  ];
  printTable(["From the file, by way of", "small, default report", "tall, importance", "square, ReliefF"]);
  /** @param {(path: string, rank: import("./tab.js").Options) => Promise<string> | string} time */
  const row = async (time) => {
    const cells = [];
    for (const [table, rank] of jobs) cells.push(await time(tablePath(table), rank));
    return cells;
  };
  const tab = await openTab();
  printRow([
    "Chromium",
    ...(await row(async (path, rank) => seconds((await tab.time(path, { rank, whole: "complete" })).seconds))),
  ]);
  await tab.close();

  if (firefoxPath()) {
    const [server, firefox] = [
      await serveBench(),
      await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath() }),
    ];
    const page = await firefox.newPage();
    await page.goto(server.url);
    const cells = await row(async (path, rank) => {
      await (await page.$("input"))?.uploadFile(path);
      return seconds((await page.evaluate(timeTrial, { rank, whole: /** @type {const} */ ("complete") })).seconds);
    });
    printRow(["Firefox", ...cells]);
    await firefox.close();
    server.close();
  }

  const flags = ["--target", "label", "--exclude", "amount", "--metrics"];
  printRow([
    "The command, with its start",
    ...(await row((path, { metrics = [] }) =>
      timeCommand(process.execPath, "dist/cli.js", path, ...flags, metrics.join()),
    )),
  ]);
  execFileSync("go", ["build", "-o", ".cache/native", "./js/bench/native"]);
  printRow([
    "Go, natively",
    ...(await row((path, { metrics = [] }) => timeCommand(".cache/native", path, ...metrics))),
  ]);
}
