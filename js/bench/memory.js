import { execFileSync } from "node:child_process";

/**
 * The resident megabytes of the largest process that renders a page, which holds the page's workers too.
 * @param {import("@playwright/test").Browser} browser
 * @returns {Promise<() => number>}
 */
export async function memoryGauge(browser) {
  const { processInfo } = await (await browser.newBrowserCDPSession()).send("SystemInfo.getProcessInfo");
  const ids = processInfo.filter(({ type }) => type === "renderer").map(({ id }) => id);
  return () =>
    Math.max(
      ...execFileSync("ps", ["-o", "rss=", "-p", ids.join(",")], { encoding: "utf8" })
        .split("\n")
        .map(Number),
    ) / 1000;
}

/**
 * Runs some work, and gives the most that a gauge showed meanwhile.
 * @param {() => number} gauge
 * @param {() => Promise<unknown>} work
 * @returns {Promise<number>}
 */
export async function peakDuring(gauge, work) {
  let peak = 0;
  const timer = setInterval(() => {
    peak = Math.max(peak, gauge());
  }, 200);
  await work().finally(() => clearInterval(timer));
  return Math.round(Math.max(peak, gauge()));
}
