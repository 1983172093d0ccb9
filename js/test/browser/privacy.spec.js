import { readdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import axe from "axe-core";
import { signalCsv } from "../tables.js";
import { best, CACHED, releaseSite, saved, test } from "./site.js";

const SECRET = "confidential7431";
const SINGLE = pathToFileURL("site/dist/importances.html").href;

const builtFiles = () => readdir("site/dist", { recursive: true });

async function rankPrivateFile(page) {
  const buffer = Buffer.from(signalCsv(400).replace("signal", SECRET).replaceAll("yes", `${SECRET}-label`));
  await page.locator("input[type=file]").setInputFiles({ name: `${SECRET}.csv`, mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: /^Rank against/ }).click();
  await expect(best(page)).toContainText(SECRET);
}

function record(emitter, event) {
  const seen = [];
  emitter.on(event, (item) => seen.push(item));
  return seen;
}

test("under a sub-path, only the site's own files are requested, and nothing is sent", async ({
  page,
  context,
  host,
}) => {
  const server = await host({ "/some/where/": "site/dist" });
  const [requests, messages] = [record(context, "request"), record(page, "console")];
  await page.goto(`${server.url}/some/where/`);
  await rankPrivateFile(page);
  await saved(page);

  const own = ["", ...(await builtFiles())].map((file) => `/some/where/${file}`);
  for (const line of server.requests) expect(own.map((path) => `GET ${path}`)).toContain(line);
  for (const request of requests.filter((request) => !request.url().startsWith("blob:"))) {
    expect(own.map((path) => server.url + path)).toContain(request.url());
    expect([request.method(), request.postData()]).toEqual(["GET", null]);
    expect(JSON.stringify(request.headers())).not.toContain(SECRET);
  }
  expect(messages.filter((message) => message.type() === "error").map((message) => message.text())).toEqual([]);
});

test("nothing from the file is stored, or put in the URL", async ({ page, context, host }) => {
  const server = await host({ "/": "site/dist" });
  await page.goto(server.url);
  await saved(page);
  await rankPrivateFile(page);

  const { cached, ...rest } = await page.evaluate(async () => {
    const cached = [];
    for (const name of await caches.keys()) {
      const cache = await caches.open(name);
      for (const request of await cache.keys())
        cached.push([request.url, (await (await cache.match(request)).blob()).size]);
    }
    const [databases, keys] = [await indexedDB.databases(), localStorage.length + sessionStorage.length];
    return { cached, databases, keys, state: history.state, url: location.href };
  });
  expect(rest).toEqual({ databases: [], keys: 0, state: null, url: `${server.url}/` });
  expect(await context.cookies()).toEqual([]);
  expect(await page.title()).not.toContain(SECRET);
  expect(cached.length).toBeGreaterThan(0);
  for (const [url, size] of cached)
    expect((await readFile(`site/dist${url.slice(server.url.length)}`)).length).toBe(size);
});

test("works offline after one visit", async ({ page, context, host }) => {
  const server = await host({ "/tools/": "site/dist" });
  await page.goto(`${server.url}/tools/`);
  await saved(page);
  server.close();
  await context.setOffline(true);

  await page.goto(`${server.url}/tools/?sample=leak`);
  await expect(best(page)).toContainText("collections_status");
  await page.getByRole("link", { name: "Privacy" }).click();
  await page.frameLocator("iframe").getByRole("link", { name: "Analyse" }).click();
  await expect(best(page)).toContainText("collections_status");
  await rankPrivateFile(page);
});

test("picks up a new version without breaking an open tab", async ({ page, context, folder, host }) => {
  const server = await host({ "/": folder }, CACHED);
  await page.goto(server.url);
  await saved(page);
  const assets = await readdir(join(folder, "assets"));
  await page.evaluate(() =>
    navigator.serviceWorker.addEventListener("controllerchange", () => (window.updated = true)),
  );
  const version = await releaseSite(folder);

  // One visit fetches the new version, and the next page load shows it.
  const second = await context.newPage();
  await second.goto(server.url);
  await page.waitForFunction(() => window.updated, null, { polling: 100 });
  await second.reload();
  await expect(second.getByRole("heading", { level: 1 })).toContainText("Next: ");
  await rankPrivateFile(second);
  const oldEngine = `assets/${assets.find((name) => name.endsWith(".wasm"))}`;
  expect(await page.evaluate(async (url) => (await fetch(url, { cache: "no-store" })).status, oldEngine)).toBe(200);
  await rankPrivateFile(page);

  await page.close();
  await second.reload();
  await expect.poll(() => second.evaluate(() => caches.keys())).toEqual([expect.stringContaining(version)]);
});

test("the single file downloads, and runs from disk without a request", async ({ page, context, host }, info) => {
  const server = await host({ "/": "site/dist" });
  await page.goto(`${server.url}/privacy.html`);
  const download = page.waitForEvent("download");
  await page.getByRole("link", { name: "Download importances.html" }).click();
  const path = info.outputPath((await download).suggestedFilename());
  await (await download).saveAs(path);
  await page.close();

  const copy = await context.newPage();
  const [requests, messages] = [record(copy, "request"), record(copy, "console")];
  await copy.goto(pathToFileURL(path).href);
  await copy.getByRole("button", { name: /^Loan defaults/ }).click();
  await expect(best(copy)).toContainText("collections_status");
  await rankPrivateFile(copy);
  const urls = requests.map((request) => request.url()).filter((url) => !/^(blob|data):/.test(url));
  expect(urls).toEqual([pathToFileURL(path).href]);
  expect(messages.filter((message) => message.type() === "error").map((message) => message.text())).toEqual([]);
});

for (const edition of ["site", "single file"]) {
  test(`the engine's worker cannot reach another server: ${edition}`, async ({ page, host }) => {
    const server = await host({ "/": "site/dist" });
    const other = await host({ "/": { body: "<title>Other</title>" } }, { "access-control-allow-origin": "*" });
    await page.goto(edition === "site" ? server.url : SINGLE);
    await rankPrivateFile(page);

    const attempt = async (url) => {
      const violation = new Promise((seen) => self.addEventListener("securitypolicyviolation", seen));
      const response = await fetch(url).catch(() => undefined);
      return response ? "reached" : `${self.name}: ${(await violation).effectiveDirective}`;
    };
    expect(await page.workers()[0].evaluate(attempt, other.url)).toBe("importances: connect-src");
    expect(other.requests).toEqual([]);
    // The server was there to be reached.
    expect((await fetch(other.url)).ok).toBe(true);
  });
}

for (const colorScheme of ["light", "dark"]) {
  test(`axe finds nothing serious on the privacy page: ${colorScheme}`, async ({ page, host }) => {
    const server = await host({ "/": "site/dist" });
    await page.emulateMedia({ colorScheme });
    await page.goto(`${server.url}/privacy.html`);
    await page.evaluate(axe.source);
    const { violations } = await page.evaluate(() => window.axe.run());
    expect(violations.filter(({ impact }) => ["serious", "critical"].includes(impact))).toEqual([]);
  });
}
