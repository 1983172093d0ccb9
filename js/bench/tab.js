// A browser tab in which trials are timed.

import { chromium } from "@playwright/test";
import { chromiumPath } from "../build/browsers.js";
import { serve } from "../build/serve.js";

/**
 * @typedef {import("./trial.js").Trial} Trial
 * @typedef {import("./trial.js").Timing} Timing
 *
 * @typedef {object} Tab
 * @property {import("@playwright/test").Browser} browser
 * @property {import("@playwright/test").Page} page
 * @property {string} url
 * @property {(path: string, trial: Trial) => Promise<Timing>} time
 * @property {() => Promise<void>} close
 */

/**
 * Serves a page with a file input, the package and the site.
 * @param {string} dist the folder of the package's build
 * @returns {Promise<import("../build/serve.js").Server>}
 */
export function serveBench(dist = "dist") {
  return serve({
    "/": { body: '<!doctype html><input type="file">' },
    "/bench/": "js/bench",
    "/dist/": dist,
    "/site/": "site/dist",
  });
}

/**
 * The browser's driver sends this function to the page, and runs it there.
 * @param {Trial} trial
 * @returns {Promise<Timing>}
 */
export async function timeInPage(trial) {
  /** @type {typeof import("./trial.js")} */
  const { timeTrial } = await import(`${location.origin}/bench/trial.js`);
  return timeTrial(trial);
}

/**
 * Opens that page in a new Chromium.
 * @param {string} [dist]
 * @returns {Promise<Tab>}
 */
export async function openTab(dist) {
  const server = await serveBench(dist);
  const browser = await chromium.launch({ executablePath: chromiumPath() });
  const page = await browser.newPage();
  await page.goto(server.url);
  return {
    browser,
    page,
    url: server.url,
    async time(path, trial) {
      await page.setInputFiles("input", path);
      return page.evaluate(timeInPage, trial);
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}
