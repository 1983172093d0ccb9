// A page that embeds the package, while a deploy replaces all of the package's files.

import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { stampOf } from "../../build/stamp.js";
import { CACHED, editFiles, renameFiles, test } from "./site.js";

const CHART = '<importances-chart src="samples/penguins.csv" target="Species"></importances-chart>';
const SCRIPT = '<!doctype html><meta charset="utf-8"><script type="module" src="dist/elements.js"></script>';
const GAP = '<div style="height: 5000px"></div>';
const PAGES = {
  "/far": { body: SCRIPT + GAP + CHART },
  "/near": { body: SCRIPT + CHART },
};
const NEXT_STAMP = "0123456789abcdef";

const chart = (page) => page.locator("importances-chart");
const expectDrawn = (page) => expect(chart(page)).toContainText("Flipper Length");

async function open(page, url) {
  await page.goto(url);
  await page.evaluate(() => customElements.whenDefined("importances-chart").then(() => {}));
}

/** Replaces the engine and every script that has a hash in its name. */
async function releasePackage(site) {
  const dist = join(site, "dist");
  const wasm = join(dist, "importances.wasm");
  const stamp = stampOf(wasm);
  await writeFile(wasm, Buffer.concat([(await readFile(wasm)).subarray(0, -stamp.length), Buffer.from(NEXT_STAMP)]));
  await editFiles(dist, (text) => text.replaceAll(stamp, NEXT_STAMP));
  const chunks = (await readdir(dist)).filter((name) => name.startsWith("browser-"));
  await renameFiles(dist, dist, chunks);
}

test("an open page draws a chart that it reaches after a deploy", async ({ page, folder, host }) => {
  await open(page, `${(await host({ "/": folder, ...PAGES })).url}/far`);
  await releasePackage(folder);
  await chart(page).scrollIntoViewIfNeeded();
  await expectDrawn(page);
});

test("a fresh page draws, though its script is the old one from the cache", async ({ page, folder, host }) => {
  const server = await host({ "/": folder, ...PAGES }, CACHED);
  await open(page, `${server.url}/far`);
  await releasePackage(folder);
  await open(page, `${server.url}/near`);
  await expectDrawn(page);
  expect(server.requests).toContainEqual(expect.stringContaining("parts.js"));
});

test("new scripts pass over an old engine that a cache still serves", async ({ page, folder, host }) => {
  await releasePackage(folder);
  const server = await host({ "/": folder, ...PAGES });
  await page.route(`${server.url}/dist/importances.wasm`, (route) => route.fulfill({ path: "dist/importances.wasm" }));
  await open(page, `${server.url}/near`);
  await expectDrawn(page);
  expect(server.requests).toContain(`GET /dist/importances.wasm?version=${NEXT_STAMP}`);
});

test("old scripts refuse a new engine, and work after a reload", async ({ page, folder, host }) => {
  const server = await host({ "/": folder, ...PAGES }, CACHED);
  await open(page, `${server.url}/far`);
  const rank = () =>
    page.evaluate(async () => {
      const { rank } = await import("/dist/index.js");
      const report = rank(await fetch("samples/penguins.csv"), { target: "Species" });
      return report.then(({ features }) => features[0].name).catch(({ message }) => message);
    });
  await page.evaluate(() => import("/dist/index.js").then(() => {}));
  await releasePackage(folder);
  expect(await rank()).toMatch(/another version.*Load the page again/);
  await page.reload();
  expect(await rank()).toContain("Flipper Length");
});

test("a worker's file of another build is refused", async ({ page, folder, host }) => {
  const path = join(folder, "dist/worker.js");
  await writeFile(path, (await readFile(path, "utf8")).replace(/importances \w+/, `importances ${NEXT_STAMP}`));
  await open(page, `${(await host({ "/": folder, ...PAGES })).url}/far`);
  await page.evaluate(async () => (await import("/dist/index.js")).configure({ worker: "/dist/worker.js" }));
  await chart(page).scrollIntoViewIfNeeded();
  await expect(chart(page).getByRole("alert")).toContainText("another version");
});

test("no script imports one whose name has no hash", async () => {
  for (const name of (await readdir("dist")).filter((name) => name.startsWith("browser-"))) {
    expect((await readFile(join("dist", name), "utf8")).match(/(from|import)"\.\/(?!browser-)[^"]*/g), name).toBeNull();
  }
});
