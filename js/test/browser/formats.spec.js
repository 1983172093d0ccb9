import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";

const bytes = (name) => readFileSync(`js/test/testdata/${name}`);
const choose = (page, buffer) =>
  page.locator("input[type=file]").setInputFiles({ name: "file", mimeType: "text/plain", buffer });

const POLICY = "default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; connect-src 'self'; worker-src 'self'";

let server;
test.beforeAll(async () => {
  const strict = { body: "<title>Strict</title>", headers: { "content-security-policy": POLICY } };
  const plain = { body: "<title>Plain</title>" };
  server = await serve({
    "/": "site/dist",
    "/data/": "js/test/testdata",
    "/strict.html": strict,
    "/plain.html": plain,
  });
});
test.afterAll(() => server.close());

for (const edition of ["site offline", "single file"]) {
  test(`every format is read: ${edition}`, async ({ page, context }) => {
    const url = edition === "single file" ? pathToFileURL("site/dist/importances.html").href : server.url;
    await page.goto(url);
    if (edition === "site offline") await page.waitForFunction(() => navigator.serviceWorker.controller);
    await context.setOffline(true);
    for (const name of ["table.xlsx", "table.parquet", "table.jsonl"]) {
      await page.goto(url);
      await choose(page, bytes(name));
      await expect(page.getByText("80 rows, 6 columns")).toBeVisible();
    }
  });
}

test("another sheet can be chosen, and an empty one leaves a way back", async ({ page }) => {
  await page.goto(server.url);
  await choose(page, bytes("sheets.xlsx"));
  await page.getByText("How the file is read").click();
  const sheet = page.getByRole("combobox", { name: /^Sheet/ });
  await expect(sheet).toBeVisible();
  await expect(page.getByRole("combobox", { name: /^(Separator|Encoding)/ })).toHaveCount(0);
  await sheet.selectOption({ label: "Read me" });
  await expect(page.getByText("3 rows, 2 columns")).toBeVisible();
  await sheet.selectOption({ label: "Empty" });
  await expect(page.getByRole("alert")).toContainText("no rows");
  await sheet.selectOption({ label: "Automatic" });
  await expect(page.getByText("80 rows, 6 columns")).toBeVisible();
});

for (const worker of [undefined, "dist/worker.js"]) {
  test(`the readers load only for a file that needs them, with ${worker ?? "blob workers"}`, async ({ page }) => {
    const rows = async ([name, worker]) => {
      const { configure, open } = await import("/dist/index.js");
      configure({ worker });
      return (await open(await fetch(`/data/${name}`))).rows;
    };
    await page.goto(`${server.url}/${worker ? "strict.html" : "plain.html"}`);
    server.requests.length = 0;
    const readerRequests = () => server.requests.filter((request) => request.includes("formats"));
    expect(await page.evaluate(rows, ["table.csv", worker])).toBe(80);
    expect(readerRequests()).toEqual([]);
    expect(await page.evaluate(rows, ["table.parquet", worker])).toBe(80);
    expect(readerRequests()).toHaveLength(1);
  });
}

test("gzip with several members is not called damaged", async ({ page }) => {
  await page.goto(server.url);
  await choose(page, Buffer.concat([gzipSync(bytes("table.csv")), gzipSync(bytes("table.csv"))]));
  await expect(page.getByRole("alert")).toContainText("several parts joined together");
});

test("a value with a decimal comma can be named as missing", async ({ page }) => {
  const rows = Array.from({ length: 40 }, (_, i) => `${i % 4 === 0 ? "99,9" : `${2 * i},5`};${i % 2}`);
  await page.goto(server.url);
  await choose(page, Buffer.from(`temp;y\n${rows.join("\n")}\n`));
  await page.getByText("How the file is read").click();
  const form = page.getByRole("form", { name: "Also missing" });
  await form.getByRole("textbox").fill("99,9");
  await form.getByRole("button", { name: "Add" }).click();
  const temp = page.getByRole("row", { name: /temp/ });
  await expect(temp.getByRole("cell").last()).toHaveText("10");
  await form.getByRole("button", { name: "Remove 99,9" }).click();
  await expect(temp.getByRole("cell").last()).toHaveText("none");
});
