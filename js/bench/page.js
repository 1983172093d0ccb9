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

/**
 * Nudges a lesson's first control again and again, and gives the median milliseconds until its numbers are new.
 * @param {Page} page
 * @param {string} topic
 * @returns {Promise<number>}
 */
function lessonDelay(page, topic) {
  return page.evaluate(async (topic) => {
    const lesson = Object.assign(document.createElement("importances-lesson"), { topic });
    const result = () => new Promise((done) => lesson.addEventListener("result", done, { once: true }));
    document.body.prepend(lesson);
    await result();
    const delays = [];
    for (let nudge = 0; nudge < 31; nudge++) {
      await new Promise(requestAnimationFrame);
      const control = lesson.shadowRoot?.querySelector("svg[tabindex], input[type=range]");
      const start = performance.now();
      control?.dispatchEvent(
        control.localName === "svg" ? new KeyboardEvent("keydown", { key: "ArrowUp" }) : new Event("input"),
      );
      await result();
      delays.push(performance.now() - start);
    }
    lesson.remove();
    return Math.round(delays.sort((a, b) => a - b)[15] ?? 0);
  }, topic);
}

export async function page() {
  printTable(["On the page", "Result"]);
  /**
   * @template T
   * @param {(page: Page, gauge: () => number) => Promise<T>} measure
   * @param {number} [wait] the milliseconds that the browser gets to finish its own start
   * @returns {Promise<T>}
   */
  async function inFreshBrowser(measure, wait = 0) {
    const tab = await openTab();
    await tab.page.waitForTimeout(wait);
    await tab.page.goto(`${tab.url}/site/`, { waitUntil: "domcontentloaded" });
    /** @type {(() => number) | undefined} */
    let gauge;
    void memoryGauge(tab.browser).then((ready) => {
      gauge = ready;
    });
    return measure(tab.page, () => gauge?.() ?? 0).finally(tab.close);
  }

  tablePath("small");
  for (const [wait, browser] of /** @type {const} */ ([
    [1500, "is running"],
    [0, "is still starting"],
  ])) {
    const cold = [];
    for (let run = 0; run < 5; run++) cold.push(await inFreshBrowser((page) => analyse(page, "small"), wait));
    printRow([
      `Cold load to the complete ranking of small, in a browser that ${browser}`,
      `${Math.min(...cold).toFixed(2)} s`,
    ]);
  }

  for (const table of ["wide", "million"]) {
    const longest = await inFreshBrowser((page) => longestTask(page, table));
    printRow([
      `Longest task on the page's thread, through every view of ${table}`,
      longest > 0 ? `${longest} ms` : "under 50 ms",
    ]);
  }

  const delays = await inFreshBrowser(async (page) => {
    const list = [];
    for (const topic of ["correlation", "entropy", "kl-divergence", "noise", "relief", "weighting", "playground"]) {
      list.push(`${topic} ${await lessonDelay(page, topic)}`);
    }
    return list;
  });
  printRow(["From a move in a lesson to its new numbers", `${delays.join(", ")} ms`]);

  const peaks = await inFreshBrowser(async (page, gauge) => {
    const list = [];
    for (let file = 0; file < 10; file++)
      list.push(await peakDuring(gauge, () => analyse(page, file % 2 ? "mixed" : "tall")));
    return list;
  });
  printRow(["Peak memory for ten files of 40 MB in turn", `${peaks.join(", ")} MB`]);
}
