// Stock Firefox, which Playwright cannot drive.

import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import puppeteer from "puppeteer-core";
import { firefoxPath } from "../../build/browsers.js";
import { serve } from "../../build/serve.js";
import { signalCsv } from "../tables.js";

const test = base.extend({
  tab: async ({ headless }, use) => {
    const browser = await puppeteer.launch({ browser: "firefox", executablePath: firefoxPath(), headless });
    await use(await browser.newPage());
    await browser.close();
  },
});

test.skip(!firefoxPath(), "No Firefox was found. Install it, or set FIREFOX to its path.");

/** Waits for an element of the explorer whose text starts with the given words. */
function find(tab, selector, words = "") {
  const search = (selector, words) =>
    [...(document.querySelector("importances-explorer")?.shadowRoot?.querySelectorAll(selector) ?? [])].find(
      (element) => element.textContent.trim().startsWith(words) && !element.disabled,
    );
  return tab.waitForFunction(search, { polling: 100 }, selector, words);
}

async function expectFirst(tab, name) {
  const first = async () => (await find(tab, "tbody th[scope=row]")).evaluate((cell) => cell.textContent);
  await find(tab, "[aria-current=step]", "Ranking");
  await expect.poll(first).toContain(name);
}

test("Firefox ranks a local file", async ({ tab }, info) => {
  const server = await serve({ "/": "site/dist" });
  const path = info.outputPath("private.csv");
  await writeFile(path, signalCsv(400));
  await tab.goto(server.url);
  await (await find(tab, "input[type=file]")).uploadFile(path);
  await (await find(tab, "button", "Rank against")).click();
  await expectFirst(tab, "signal");
  server.close();
});

test("Firefox ranks a sample in the single file", async ({ tab }) => {
  await tab.goto(pathToFileURL("site/dist/importances.html").href);
  await (await find(tab, "button", "Loan defaults")).click();
  await expectFirst(tab, "collections_status");
});

test("Firefox reads other formats, and names what is wrong with joined gzip", async ({ tab }, info) => {
  const joined = info.outputPath("joined.gz");
  await writeFile(joined, Buffer.concat([gzipSync(signalCsv(50)), gzipSync(signalCsv(50))]));
  const cases = [
    ["js/test/testdata/table.xlsx", "button", "Rank against"],
    ["js/test/testdata/table.parquet", "button", "Rank against"],
    [joined, "[role=alert]", "The gzip file has several parts"],
  ];
  for (const [path, selector, words] of cases) {
    await tab.goto(pathToFileURL("site/dist/importances.html").href);
    await (await find(tab, "input[type=file]")).uploadFile(path);
    expect(await (await find(tab, selector, words)).evaluate((element) => element.textContent)).toContain(words);
  }
});
