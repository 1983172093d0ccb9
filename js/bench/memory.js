// Measures a browser's memory from outside.

import { execFileSync } from "node:child_process";

/** The time between two readings. Each starts a process, so more of them would slow the work that is measured. */
const INTERVAL_MILLISECONDS = 200;

/**
 * Gives a gauge of the resident megabytes of the largest process that renders a page, which holds its workers too.
 * @param {import("@playwright/test").Browser} browser
 * @returns {Promise<() => number>}
 */
export async function memoryGauge(browser) {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  return () => {
    const listing = execFileSync("ps", ["-o", "rss=", "-p", ids.join(",")], { encoding: "utf8" });
    const kilobytes = listing.split("\n").map(Number);
    return Math.max(...kilobytes) / 1000;
  };
}

/**
 * Waits for some work, and gives the most that a gauge showed meanwhile.
 * @param {() => number} gauge
 * @param {Promise<unknown>} work
 * @returns {Promise<number>}
 */
export async function peakDuring(gauge, work) {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, gauge());
  }, INTERVAL_MILLISECONDS);
  await work.finally(() => clearInterval(timer));
  return Math.round(Math.max(peak, gauge()));
}
