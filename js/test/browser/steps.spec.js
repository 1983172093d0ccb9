// What the explorer keeps while the user moves about: the analysis, the focus and the scroll position.

import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";
import { signalCsv } from "../tables.js";

let server;
test.beforeAll(async () => {
  server = await serve({ "/in/": "site/dist" });
});
test.afterAll(() => server.close());
test.beforeEach(async ({ page }) => {
  await page.goto(`${server.url}/in/`);
  await expect(page.getByText("Drop a table here")).toBeVisible();
});

const button = (page, name) => page.getByRole("button", { name }).first();
const ranking = (page) => page.getByRole("table", { name: "Ranking" });

async function analyse(page, text) {
  const file = { name: "mine.csv", mimeType: "text/csv", buffer: Buffer.from(text) };
  await page.locator("input[type=file]").setInputFiles(file);
  await button(page, /^Rank against/).click();
  await expect(ranking(page)).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
}

test("the analysis outlives a visit to the lessons, and a move in the document", async ({ page }) => {
  await analyse(page, signalCsv(200));
  const visit = page.frameLocator("iframe");
  await page.getByRole("link", { name: "Learn" }).click();
  await visit.locator("a[href*='entropy']").first().click();
  await expect(page).toHaveURL(/#\/learn\/entropy.html$/);
  await expect(visit.getByRole("slider").first()).toBeVisible();
  await visit.getByRole("link", { name: "Analyse" }).click();
  await expect(page.locator("iframe")).toHaveCount(0);
  for (const frames of [1, 1, 0]) {
    await page.goBack();
    await expect(page.locator("iframe")).toHaveCount(frames);
  }
  await page.getByRole("link", { name: "Analyse" }).click();
  await page.locator("importances-explorer").evaluate((explorer) => document.body.append(explorer));
  await button(page, "Relations").click();
  await expect(page.locator("figure").first()).toBeVisible();
});

test("a change of kind keeps the focus and the place in the list", async ({ page }) => {
  await analyse(page, signalCsv(100, 35));
  await button(page, "Data").click();
  const kind = page.getByLabel("Kind of noise30", { exact: true });
  await kind.focus();
  const before = await kind.boundingBox();
  await kind.selectOption("numeric");
  await expect(page.getByRole("progressbar")).toHaveCount(0);
  await expect(kind).toBeFocused();
  expect((await kind.boundingBox()).y).toBeCloseTo(before.y, -1);
});

test("a remedy passes the focus to its Undo, or to the control to choose with", async ({ page }) => {
  const rows = Array.from({ length: 200 }, (_, i) => `u${i},0${1 + (i % 9)}/02/2020,${i % 2}`);
  await analyse(page, `id,day,y\n${rows.join("\n")}\n`);
  for (const folded of await page.getByText(/more notes?$/).all()) await folded.click();
  await button(page, "Rank it anyway").click();
  await expect(button(page, "Undo: Rank it anyway")).toBeFocused();
  await page.keyboard.press("Enter");
  await expect(button(page, /^Undo/)).toHaveCount(0);
  await button(page, "Data").click();
  await button(page, "Change how it is read").click();
  await expect(page.getByRole("combobox", { name: "Dates" })).toBeFocused();
});

test("every chosen column can be seen, and a double click drops one", async ({ page }) => {
  await analyse(page, signalCsv(100, 35));
  await button(page, /^Export/).click();
  const method = page.getByRole("combobox", { name: "Choose" });
  await method.selectOption({ label: "The best few" });
  await page.getByLabel("How many").fill("30");
  await page.keyboard.press("Enter");
  const chosen = page.getByRole("group", { name: "Chosen columns" });
  await expect(chosen.getByRole("button", { name: "Show more" })).toBeVisible();
  await expect(page.getByLabel("How many")).toBeFocused();
  await button(chosen, "Show more").click();
  await expect(chosen.getByRole("button")).toHaveCount(30);
  await chosen.getByRole("button").nth(25).dblclick();
  await expect(chosen.getByRole("button")).toHaveCount(29);
  await expect(method).toHaveValue("Picked by hand");
});

test("a paste into the page's own text is left alone, and a file dropped beside the box is opened", async ({
  page,
}) => {
  await page.evaluate(() => {
    const editor = Object.assign(document.createElement("div"), { contentEditable: "true" });
    const paragraph = document.body.appendChild(editor).appendChild(document.createElement("p"));
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", "a,y\n1,2\n");
    paragraph.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
  });
  await expect(page.getByText("Drop a table here")).toBeVisible();
  const dataTransfer = await page.evaluateHandle(() => new DataTransfer());
  await dataTransfer.evaluate((dropped) => dropped.items.add(new File(["a,y\n1,2\n3,4\n"], "stray.csv")));
  await page.locator("footer").dispatchEvent("drop", { dataTransfer });
  await expect(page.getByText("stray.csv")).toBeVisible();
});

test("Copy says whether it worked", async ({ page, context }) => {
  await analyse(page, signalCsv(200));
  await button(page, /^Export/).click();
  await button(page, /scikit-learn/).click();
  await context.grantPermissions(["clipboard-write", "clipboard-read"]);
  await button(page, "Copy").click();
  await expect(page.getByText("Copied.")).toBeVisible();
  await page.evaluate(() => {
    navigator.clipboard.writeText = () => Promise.reject(new DOMException("Denied", "NotAllowedError"));
  });
  await button(page, "Copy").click();
  await expect(page.getByText("The browser did not allow copying.")).toBeVisible();
});
