// Times the analysis page as a user meets it.

import { memoryGauge, peakDuring } from "./memory.js";
import { tablePath } from "./peers.js";
import { printRow, printTable } from "./print.js";
import { openTab } from "./tab.js";

/** @typedef {import("@playwright/test").Page} Page */

/**
 * Opens a file and takes the suggested target, from inside the page so that driving it costs no time.
 * @param {Page} page
 * @param {string} table
 * @returns {Promise<number>} the seconds from the start of the page's loading until the ranking is complete
 */
async function analyse(page, table) {
  await page.locator("input[type=file]").setInputFiles(tablePath(table));
  return page.evaluate(
    () =>
      new Promise((done) => {
        const explorer = /** @type {Element} */ (document.querySelector("importances-explorer"));
        explorer.addEventListener("result", () => done(performance.now() / 1000), { once: true });
        const timer = setInterval(() => {
          const suggested = /** @type {HTMLElement | null | undefined} */ (
            explorer.shadowRoot?.querySelector(".lead .primary")
          );
          if (suggested) clearInterval(timer);
          suggested?.click();
        }, 4);
      }),
  );
}

/**
 * Goes through every view, and gives the longest task on the page's thread in milliseconds.
 * @param {Page} page
 * @param {string} table
 * @returns {Promise<number>}
 */
async function longestTask(page, table) {
  const tasks = await page.evaluateHandle(() => {
    /** @type {number[]} */
    const durations = [];
    new PerformanceObserver((list) => durations.push(...list.getEntries().map(({ duration }) => duration))).observe({
      type: "longtask",
    });
    return durations;
  });
  await analyse(page, table);
  for (const control of [
    ".name",
    ".ranking th.number button",
    "nav button >> nth=2",
    "nav button >> nth=3",
    "nav button >> nth=0",
  ]) {
    await page.locator("importances-explorer").locator(control).first().click();
    await page.mouse.wheel(0, 600);
    await page.locator("progress").waitFor({ state: "detached", timeout: 120_000 });
  }
  return Math.round(Math.max(0, ...(await tasks.jsonValue())));
}

export async function page() {
  printTable(["On the page", "Result"]);
  /**
   * @template T
   * @param {(page: Page, gauge: () => number) => Promise<T>} measure
   * @returns {Promise<T>}
   */
  async function inFreshBrowser(measure) {
    const tab = await openTab();
    await tab.page.goto(`${tab.url}/site/`, { waitUntil: "domcontentloaded" });
    /** @type {(() => number) | undefined} */
    let gauge;
    void memoryGauge(tab.browser).then((ready) => {
      gauge = ready;
    });
    return measure(tab.page, () => gauge?.() ?? 0).finally(tab.close);
  }

  tablePath("small");
  const cold = [];
  for (let run = 0; run < 5; run++) cold.push(await inFreshBrowser((page) => analyse(page, "small")));
  printRow(["Cold load to the complete ranking of small", `${Math.min(...cold).toFixed(2)} s`]);

  for (const table of ["wide", "million"]) {
    const longest = await inFreshBrowser((page) => longestTask(page, table));
    printRow([
      `Longest task on the page's thread, through every view of ${table}`,
      longest > 0 ? `${longest} ms` : "under 50 ms",
    ]);
  }

  const peaks = await inFreshBrowser(async (page, gauge) => {
    const list = [];
    for (let file = 0; file < 10; file++)
      list.push(await peakDuring(gauge, () => analyse(page, file % 2 ? "mixed" : "tall")));
    return list;
  });
  printRow(["Peak memory for ten files of 40 MB in turn", `${peaks.join(", ")} MB`]);
}
