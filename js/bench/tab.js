// A browser tab in which the package is timed through its public API.

import { chromium } from "@playwright/test";
import { chromiumPath } from "../build/browsers.js";
import { serve } from "../build/serve.js";

/**
 * What to time: `open` alone, or `rank` on a table that is already open.
 * @typedef {object} Trial
 * @property {import("../src/index.js").Options} [open]
 * @property {import("../src/index.js").Options} [rank]
 * @typedef {{ seconds: number, answer: number[] }} Timing
 */

/**
 * Runs in the tab. Each run opens the table anew, so that no run finds the work of the last.
 * @param {Trial} trial
 * @returns {Promise<Timing>}
 */
async function timeTrial(trial) {
  /** @type {typeof import("../src/index.js")} */
  const { open } = await import(`${location.origin}/dist/index.js`);
  const file = /** @type {File} */ (document.querySelector("input")?.files?.[0]);
  /** @type {number[]} */
  const times = [];
  /** @type {number[]} */
  let answer = [];
  while (times.length < 5 && times.reduce((sum, time) => sum + time, 0) < 5) {
    await new Promise((settled) => setTimeout(settled, 100));
    let start = performance.now();
    const table = await open(file, trial.open);
    answer = [table.rows, table.columns.length];
    if (trial.rank) start = performance.now();
    const report = trial.rank && (await table.rank(trial.rank));
    times.push((performance.now() - start) / 1000);
    if (report) {
      const scores = new Map(report.features.map(({ name, scores }) => [name, scores[report.metrics[0]?.id ?? ""]]));
      answer = table.columns.filter((name) => scores.has(name)).map((name) => scores.get(name) ?? Number.NaN);
    }
    table.close();
  }
  return { seconds: Math.min(...times), answer };
}

export async function openTab() {
  const server = await serve({
    "/": { body: '<!doctype html><input type="file">' },
    "/dist/": "dist",
    "/site/": "site/dist",
  });
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  const page = await browser.newPage();
  await page.goto(server.url);
  return {
    browser,
    page,
    url: server.url,
    /**
     * @param {string} path
     * @param {Trial} trial
     * @returns {Promise<Timing>}
     */
    async time(path, trial) {
      await page.setInputFiles("input", path);
      return page.evaluate(timeTrial, trial);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
