// A browser tab in which the package is timed through its public API.

import { chromium } from "@playwright/test";
import { chromiumPath } from "../build/browsers.js";
import { serve } from "../build/serve.js";

/**
 * @typedef {import("../src/index.js").Options} Options
 *
 * What to time: `open` alone, or `rank` on a table that is already open.
 * @typedef {object} Trial
 * @property {Options} [rank]
 * @property {Options} [before] a ranking that comes first, and is not timed
 * @property {boolean} [labels] reads every feature as labels
 * @property {"partial" | "complete"} [whole] times from the file to that report instead
 * @property {"selection" | "best" | "pair"} [answer] what to compare, if not the scores
 * @property {number} [runs] at most; 5 by default
 *
 * @typedef {{ seconds: number, answer: number[] }} Timing
 */

/**
 * Runs in the tab. Each run opens the table anew, so that no run finds the work of the last.
 * @param {Trial} trial
 * @returns {Promise<Timing>}
 */
export async function timeTrial(trial) {
  /** @type {typeof import("../src/index.js")} */
  const { open, rank } = await import(`${location.origin}/dist/index.js`);
  const file = /** @type {File} */ (document.querySelector("input")?.files?.[0]);
  const header = trial.labels ? (await file.slice(0, 1e6).text()).split("\n")[0] : "";
  const categorical = header?.split(",").filter((name) => name.startsWith("x"));
  /** @type {number[]} */
  const times = [];
  /** @type {number[]} */
  let answer = [];
  while (times.length < (trial.runs ?? 5) && times.reduce((sum, time) => sum + time, 0) < 5) {
    await rank("x,y\n1,0\n2,1\n", { target: "y" }); // so that the engine is loaded
    await new Promise((settled) => setTimeout(settled, 100));
    let start = performance.now();
    const table = await open(file, { categorical });
    answer = [table.rows, table.columns.length];
    if (trial.before) await table.rank(trial.before);
    if (trial.rank && !trial.whole) start = performance.now();
    /** @type {import("../src/index.js").Report | undefined} */
    const report = await new Promise((done, failed) => {
      if (trial.rank)
        table.rank({ ...trial.rank, onPartial: trial.whole === "partial" ? done : undefined }).then(done, failed);
      else done(undefined);
    });
    times.push((performance.now() - start) / 1000);
    table.close();
    if (!report) continue;
    const place = (/** @type {string} */ name) => Number(name.slice(1));
    const { features, selection, metrics } = report;
    const paired = features.filter(({ partner }) => partner).slice(0, 2);
    answer = {
      selection: selection.map(place),
      best: features
        .filter(({ partner }) => !partner)
        .slice(0, 1)
        .map(({ name }) => place(name)),
      pair: paired.map(({ name }) => place(name)).sort((a, b) => a - b),
      scores: features
        .toSorted((a, b) => place(a.name) - place(b.name))
        .map(({ scores }) => scores[metrics[0]?.id ?? ""] ?? Number.NaN),
    }[trial.answer ?? "scores"];
  }
  return { seconds: Math.min(...times), answer };
}

export function serveBench() {
  return serve({ "/": { body: '<!doctype html><input type="file">' }, "/dist/": "dist", "/site/": "site/dist" });
}

export async function openTab() {
  const server = await serveBench();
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
