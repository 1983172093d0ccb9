import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { expectChart, JSON_DATA, test } from "./fixtures.js";
import { follow, headers } from "./recipes.js";

const WASM = "/importances/importances.wasm";
const STRICT = headers("A content security policy");
const without = (source) => ({ "Content-Security-Policy": STRICT["Content-Security-Policy"].replace(source, "") });
const problem = (page) => page.locator("importances-chart").getByRole("alert");

async function expectChartWithinPolicy(page, url) {
  await page.addInitScript(() => {
    window.violations = [];
    addEventListener("securitypolicyviolation", (event) => window.violations.push(event.violatedDirective));
  });
  await page.goto(url);
  await expectChart(page);
  expect(await page.evaluate(() => window.violations)).toEqual([]);
}

test.beforeEach(({ project }) => follow("A plain page", project));

test("a plain page draws, and gains no Go global", async ({ page, project, host }) => {
  await page.goto((await host({ "/": project })).url);
  await expectChart(page);
  expect(await page.evaluate(() => ["Go", "fs", "process"].filter((name) => name in window))).toEqual([]);
});

test("the script comes from a second origin", async ({ page, project, host }) => {
  const other = await host({ "/importances/": join(project, "importances") }, headers("Another origin"));
  const html = await readFile(join(project, "index.html"), "utf8");
  const body = html.replace('src="importances/', `src="${other.url}/importances/`);
  await page.goto(
    (await host({ "/": project, "/page": { body }, "/data.csv": { body: JSON_DATA } })).url.concat("/page"),
  );
  await expectChart(page);
  expect(other.requests).toContain(`GET ${WASM}`);
});

test("a strict policy is not violated", async ({ page, project, host }) => {
  await expectChartWithinPolicy(page, (await host({ "/": project }, STRICT)).url);
});

test("a policy without blob workers takes the worker's URL", async ({ page, project, host }) => {
  await follow("Without blob workers", project);
  const server = await host({ "/": project }, headers("Without blob workers"));
  await expectChartWithinPolicy(page, server.url);
  expect(server.requests).toContain("GET /importances/worker.js");
});

test("a policy that blocks blob workers is named in the element", async ({ page, project, host }) => {
  await page.goto((await host({ "/": project }, without("blob:"))).url);
  await expect(problem(page)).toContainText("allow blob: in the page's worker-src");
});

test("a policy that blocks wasm is named in the element", async ({ page, project, host }) => {
  await page.goto((await host({ "/": project }, without("'wasm-unsafe-eval'"))).url);
  await expect(problem(page)).toContainText("Add 'wasm-unsafe-eval' to its script-src");
});

for (const type of ["application/octet-stream", "text/plain"]) {
  test(`wasm sent as ${type} runs`, async ({ page, project, host }) => {
    const wasm = { body: await readFile(join(project, WASM)), headers: { "content-type": type } };
    await page.goto((await host({ "/": project, [WASM]: wasm })).url);
    await expectChart(page);
  });
}

test("a web page in place of the wasm is named in the element", async ({ page, project, host }) => {
  const sorry = { body: "<!doctype html><h1>Not found</h1>", headers: { "content-type": "text/html" } };
  const { url } = await host({ "/": project, [WASM]: sorry });
  await page.goto(url);
  await expect(problem(page)).toContainText(`The engine is not at ${url}${WASM}: the server sent a web page`);
});
