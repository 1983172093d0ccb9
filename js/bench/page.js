// Times the analysis page as a user meets it.

import { memoryGauge, peakDuring } from "./memory.js";
import { tablePath } from "./peers.js";
import { printRow, printTable } from "./print.js";
import { openTab } from "./tab.js";

/** @typedef {import("@playwright/test").Page} Page */

const COLD_LOADS = 5;
/** The time that a new browser gets to finish its own start. */
const BROWSER_START_MILLISECONDS = 1500;
/** The longest wait for a view's work. */
const VIEW_TIMEOUT_MILLISECONDS = 120_000;
const FILES_IN_TURN = 10;
const LESSONS = ["correlation", "entropy", "kl-divergence", "noise", "relief", "weighting", "playground"];

/** What is clicked to go through every view: a column's name, the metrics and one's heading, and the other steps. */
const VIEW_CONTROLS = [
  ".name",
  "text=All metrics",
  ".ranking th.number button",
  "nav button >> nth=2",
  "nav button >> nth=3",
  "nav button >> nth=0",
];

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
    const observer = new PerformanceObserver((list) => {
      for (const task of list.getEntries()) durations.push(task.duration);
    });
    observer.observe({ type: "longtask" });
    return durations;
  });
  await analyse(page, table);
  for (const control of VIEW_CONTROLS) {
    await page.locator("importances-explorer").locator(control).first().click();
    await page.mouse.wheel(0, 600);
    await page.locator("progress").waitFor({ state: "detached", timeout: VIEW_TIMEOUT_MILLISECONDS });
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
    // An odd number, so that one delay is the median.
    const nudges = 31;
    const delays = [];
    for (let nudge = 0; nudge < nudges; nudge++) {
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
    delays.sort((a, b) => a - b);
    return Math.round(delays[(nudges - 1) / 2] ?? 0);
  }, topic);
}

/**
 * Loads the analysis page in a new browser, and measures something there.
 * @template T
 * @param {(tab: import("./tab.js").Tab) => Promise<T>} measure
 * @param {number} [wait] the milliseconds between the browser's start and the load
 * @returns {Promise<T>}
 */
async function inFreshBrowser(measure, wait = 0) {
  const tab = await openTab();
  await tab.page.waitForTimeout(wait);
  await tab.page.goto(`${tab.url}/site/`, { waitUntil: "domcontentloaded" });
  return measure(tab).finally(tab.close);
}

/**
 * @param {string} browserState in words
 * @param {number} wait
 */
async function printColdLoad(browserState, wait) {
  const times = [];
  for (let run = 0; run < COLD_LOADS; run++) {
    times.push(await inFreshBrowser((tab) => analyse(tab.page, "small"), wait));
  }
  const best = Math.min(...times);
  printRow([`Cold load to the complete ranking of small, in a browser that ${browserState}`, `${best.toFixed(2)} s`]);
}

/** @param {string} table */
async function printLongestTask(table) {
  const longest = await inFreshBrowser((tab) => longestTask(tab.page, table));
  // Browsers report only the tasks of 50 ms or more.
  const result = longest > 0 ? `${longest} ms` : "under 50 ms";
  printRow([`Longest task on the page's thread, through every view of ${table}`, result]);
}

/** @param {import("./tab.js").Tab} tab */
async function printLessonDelays(tab) {
  const delays = [];
  for (const topic of LESSONS) delays.push(`${topic} ${await lessonDelay(tab.page, topic)}`);
  printRow(["From a move in a lesson to its new numbers", `${delays.join(", ")} ms`]);
}

/** @param {import("./tab.js").Tab} tab */
async function printPeakMemory(tab) {
  const gauge = await memoryGauge(tab.browser);
  const peaks = [];
  for (let file = 0; file < FILES_IN_TURN; file++) {
    const table = file % 2 === 0 ? "tall" : "mixed";
    peaks.push(await peakDuring(gauge, analyse(tab.page, table)));
  }
  printRow(["Peak memory for ten files of 40 MB in turn", `${peaks.join(", ")} MB`]);
}

export async function page() {
  // The table is made first, or a cold load would include its making.
  tablePath("small");
  printTable(["On the page", "Result"]);
  await printColdLoad("is running", BROWSER_START_MILLISECONDS);
  await printColdLoad("is still starting", 0);
  await printLongestTask("wide");
  await printLongestTask("million");
  await inFreshBrowser(printLessonDelays);
  await inFreshBrowser(printPeakMemory);
}
