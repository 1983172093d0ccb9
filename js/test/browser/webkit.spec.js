// WebKitGTK, which shares its engine with Safari. It is driven by plain WebDriver calls.

import { spawn } from "node:child_process";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { test as base, expect } from "@playwright/test";
import { hasWebKit } from "../../build/browsers.js";
import { serve } from "../../build/serve.js";
import { signalCsv } from "../tables.js";

const SINGLE = pathToFileURL("site/dist/importances.html").href;

/** An address on which nothing listens. */
async function freeAddress() {
  const server = await serve({});
  server.close();
  return new URL(server.url);
}

const test = base.extend({
  tab: async ({ headless: _ }, use) => {
    const address = await freeAddress();
    const command = ["--auto-servernum", "WebKitWebDriver", `--port=${address.port}`];
    // It gets a process group of its own, so that the display and the browser end with it.
    const driver = spawn("xvfb-run", command, { detached: true, stdio: "ignore" });
    async function post(path, body) {
      const response = await fetch(new URL(path, address), { method: "POST", body: JSON.stringify(body) });
      const { value } = await response.json();
      if (!response.ok) throw new Error(value.message);
      return value;
    }
    try {
      await expect(() => fetch(new URL("status", address))).toPass();
      const { sessionId } = await post("session", { capabilities: {} });
      await use({
        goto: (url) => post(`session/${sessionId}/url`, { url }),
        evaluate: (action, ...args) =>
          post(`session/${sessionId}/execute/sync`, { script: `return (${action})(...arguments)`, args }),
      });
    } finally {
      process.kill(-driver.pid);
    }
  },
});

test.skip(!hasWebKit(), "No WebKit was found. Install webkit2gtk-driver, xvfb and xauth.");

/** Waits until the explorer holds the words, in the first match of a selector if one is given. */
function expectText(tab, words, selector = "") {
  const read = (selector) => {
    const root = document.querySelector("importances-explorer")?.shadowRoot;
    return (selector ? root?.querySelector(selector) : root)?.textContent ?? "";
  };
  return expect.poll(() => tab.evaluate(read, selector), { timeout: 30_000 }).toContain(words);
}

async function chooseFile(tab, bytes) {
  await expectText(tab, "Loan defaults");
  await tab.evaluate((base64) => {
    const chosen = new DataTransfer();
    chosen.items.add(new File([Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0))], "table"));
    const input = document.querySelector("importances-explorer").shadowRoot.querySelector("input[type=file]");
    input.files = chosen.files;
    input.dispatchEvent(new Event("change"));
  }, bytes.toString("base64"));
}

test("WebKit ranks a sample, and downloads the engine once", async ({ tab }) => {
  // Nothing here may be cached, so an offline copy would rightly fetch the engine again.
  const server = await serve({ "/": "site/dist", "/sw.js": { body: "" } });
  await tab.goto(`${server.url}/?sample=leak`);
  await expectText(tab, "collections_status", "tbody th[scope=row]");
  server.close();
  expect(server.requests.filter((request) => request.includes(".wasm"))).toHaveLength(1);
});

test("WebKit reads samples and every format in the single file", async ({ tab }) => {
  await tab.goto(`${SINGLE}?sample=leak`);
  await expectText(tab, "collections_status", "tbody th[scope=row]");
  const typed = ["xlsx", "parquet", "json"].map((ending) => readFileSync(`js/test/testdata/table.${ending}`));
  for (const bytes of [gzipSync(signalCsv(400)), ...typed]) {
    await tab.goto(SINGLE);
    await chooseFile(tab, bytes);
    await expectText(tab, "Rank against");
  }
});
