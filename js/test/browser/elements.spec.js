import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";
import { examples } from "../examples.js";
import { signalCsv } from "../tables.js";
import { seriousViolations } from "./axe.js";

const CHART = '<importances-chart src="penguins.csv" target="Species"></importances-chart>';

let server;
test.afterEach(() => server.close());

async function visit(page, body) {
  const script = '<script type="module" src="dist/elements.js"></script>';
  server = await serve({
    "/": { body: `<!doctype html><html lang="en"><title>Host</title>${script}<body>${body}` },
    "/dist/": "dist",
    "/site/": "site/dist",
    "/penguins.csv": { body: readFileSync("site/dist/samples/penguins.csv") },
  });
  await page.goto(server.url);
}

const labels = (within) => within.locator("[part=label]");
const fetched = (name) => server.requests.filter((line) => line.includes(name)).length;

for (const [i, html] of examples("docs/elements.md", "html").entries()) {
  test(`example ${i + 1} of the docs draws`, async ({ page }) => {
    await visit(page, html);
    const within = html.includes("<iframe") ? page.frameLocator("iframe") : page;
    await expect(within.locator("figure, [aria-busy=false], [part=drop]")).toHaveCount(
      html.match(/<(importances|iframe)/g).length,
    );
    await expect(within.getByRole("alert")).toHaveCount(0);
    if (html.includes("teal")) await expect(page.locator("[part=bar]").first()).toHaveCSS("fill", "rgb(0, 128, 128)");
  });
}

test("a chart's attributes, text and data are live, and it fires events", async ({ page }) => {
  await visit(page, CHART);
  const chart = page.locator("importances-chart");
  await expect(labels(chart).first()).toHaveText(/^Flipper/);
  expect(await seriousViolations(page)).toEqual([]);
  const after = (change, argument) =>
    chart.evaluate(
      (element, [code, given]) =>
        new Promise((done) => {
          element.addEventListener("result", ({ detail }) => done(detail.features[0].name));
          element.addEventListener("error", ({ detail }) => done(detail.code));
          new Function(`return ${code}`)()(element, given);
        }),
      [String(change), argument],
    );
  expect(await after((e) => e.setAttribute("target", "Island"))).toBe("Species");
  expect(await after((e) => e.setAttribute("target", "Iland"))).toBe("unknown-column");
  await expect(chart.getByRole("alert")).toContainText('Did you mean "Island"');
  expect(await after((e) => e.setAttribute("src", "gone.csv"))).toBe("unreadable");
  await expect(chart.getByRole("alert")).toContainText("gone.csv could not be fetched: the server answered 404");
  expect(await after((e, text) => Object.assign(e, { src: "", target: "y", textContent: text }), signalCsv(200))).toBe(
    "signal",
  );
  expect(await after((e) => Object.assign(e, { data: { "<i>x": [1, 2, 8, 9], y: [..."aabb"] } }))).toBe("<i>x");
  await expect(labels(chart)).toHaveText(["<i>x"]);
});

test("ten charts wait for the viewport, share one engine, and move nothing", async ({ page }) => {
  let workers = 0;
  page.on("worker", () => workers++);
  await page.setViewportSize({ width: 800, height: 3400 });
  await visit(page, `<div style="height: 6000px"></div>${CHART.repeat(10)}<p>End</p>`);
  await expect(page.getByRole("status")).toHaveCount(10);
  const height = () => page.evaluate(() => document.body.scrollHeight);
  const before = await height();
  expect([fetched(".wasm"), fetched(".csv"), workers]).toEqual([0, 0, 0]);
  await page.getByText("End").scrollIntoViewIfNeeded();
  await expect(page.locator("figure")).toHaveCount(10);
  expect([fetched(".wasm"), workers, await height()]).toEqual([1, 1, before]);
});

test("a removed chart ends its work, and works again when put back", async ({ page }) => {
  await visit(page, '<importances-chart target="y" metric="relieff"></importances-chart>');
  const chart = await page.locator("importances-chart").elementHandle();
  await chart.evaluate(
    (element, data) =>
      new Promise((started) =>
        Object.assign(element, {
          data,
          options: { exact: true, workers: 1, onProgress: ({ stage }) => stage === "ReliefF" && started() },
        }),
      ),
    signalCsv(100_000, 12),
  );
  await chart.evaluate((element) => element.remove());
  await expect.poll(() => page.workers().length, { timeout: 4000 }).toBe(0);
  await chart.evaluate((element, data) => document.body.append(Object.assign(element, { data })), signalCsv(200));
  await expect(labels(page).first()).toHaveText("signal");
});

test("elements take the host's font and colour, and nothing else; and no global is set", async ({ page }) => {
  const text = "font: italic 40px/4 serif; text-transform: uppercase; white-space: pre";
  const colours = "color: rgb(240, 230, 220); background: black";
  await visit(page, `<div style="${text}; ${colours}">${CHART}</div>`);
  const label = labels(page).first();
  for (const [property, value] of [
    ["font-family", "serif"],
    ["fill", "rgb(240, 230, 220)"],
    ["text-transform", "none"],
    ["font-style", "normal"],
  ]) {
    await expect(label).toHaveCSS(property, value);
  }
  expect(await page.evaluate(() => [typeof Go, typeof fs, typeof process, document.styleSheets.length])).toEqual([
    "undefined",
    "undefined",
    "undefined",
    0,
  ]);
});

for (const font of ["serif", "monospace"]) {
  test(`a chart cuts names by their measured width: ${font}`, async ({ page }) => {
    const names = ["W".repeat(30), "顧客".repeat(15), "i".repeat(12)];
    const csv = `${names},y\n1,2,1,a\n2,1,2,a\n8,9,1,b\n9,8,2,b`;
    const style = `width: 360px; font-family: ${font}; --importances-font-size: 18px`;
    await visit(page, `<importances-chart target="y" style="${style}">${csv}</importances-chart>`);
    await expect(labels(page)).toHaveCount(3);
    expect((await labels(page).allTextContents()).sort()).toEqual([
      expect.stringMatching(/^W+…$/),
      names[2],
      expect.stringMatching(/^[顧客]+…$/),
    ]);
    const chart = await page.locator("importances-chart").boundingBox();
    for (const label of await labels(page).all()) expect((await label.boundingBox()).x).toBeGreaterThanOrEqual(chart.x);
  });
}

test("the site's page shows each element live beside its snippet", async ({ page }) => {
  await visit(page, "");
  await page.goto(`${server.url}/site/embed.html`);
  await expect(page.locator("pre").first()).toContainText(`${server.url}/site/dist/elements.js`);
  for (const [name, sign] of [
    ["chart", "figure"],
    ["lesson", "[aria-busy=false]"],
    ["explorer", "[part=drop]"],
  ]) {
    await page.locator(`importances-${name}`).scrollIntoViewIfNeeded();
    await expect(page.locator(`importances-${name}`).locator(sign)).toBeVisible();
  }
  expect((await page.request.get(`${server.url}/site/dist/elements.js`)).ok()).toBe(true);
});
