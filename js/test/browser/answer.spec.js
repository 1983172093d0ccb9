import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";
import { random } from "../tables.js";
import { seriousViolations } from "./axe.js";

let server;
test.beforeAll(async () => {
  server = await serve({ "/": "site/dist" });
});
test.afterAll(() => server.close());
test.beforeEach(({ page }) => page.goto(server.url));

const button = (page, name) => page.getByRole("button", { name }).first();
const headline = (page) => page.locator(".summary h2");
const rowOf = (page, name) =>
  page.getByRole("table", { name: "Ranking" }).locator("tr", { has: page.locator(`.name bdi:text-is("${name}")`) });

async function rank(page, header, count, row) {
  const draw = random(5);
  const rows = Array.from({ length: count }, (_, i) => row(draw, i).join(","));
  // Shuffled, since runs of like rows would be taken for time.
  const keyed = rows.map((text) => ({ text, key: draw() })).sort((a, b) => a.key - b.key);
  const buffer = Buffer.from(`${header}\n${keyed.map(({ text }) => text).join("\n")}\n`);
  await page.locator("input[type=file]").setInputFiles({ name: "table.csv", mimeType: "text/csv", buffer });
  await button(page, /^Rank against/).click();
  await expect(page.getByRole("table", { name: "Ranking" })).toBeVisible();
  await expect(page.getByRole("progressbar")).toHaveCount(0);
}

/** Exactly 60% leave on the monthly plan, and 10% on the yearly one. The fee mostly follows the plan. */
function rankPlans(page) {
  return rank(page, "SubscriptionPlan,fee,noise,churn", 2000, (draw, i) => {
    const monthly = i < 1000;
    const leaves = i % 10 < (monthly ? 6 : 1);
    const fee = (monthly ? 0.7 : 0) + draw();
    return [monthly ? "monthly" : "yearly", fee.toFixed(3), draw().toFixed(3), leaves ? "yes" : "no"];
  }).then(() => expect(headline(page)).toContainText("churn"));
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

test("the first screen says what matters, which way, by how much and how surely", async ({ page }) => {
  await rankPlans(page);
  // H(0.35) = 0.647 and (H(0.6) + H(0.1)) / 2 = 0.499, so the plan explains 23%.
  await expect(headline(page)).toHaveText("This table explains part of churn, through SubscriptionPlan.");
  await expect(page.locator(".summary p")).toContainText(/explains 2\d\.\d% .*95% interval/);
  await expect(page.locator(".effects")).toContainText(/60(\.0)?%.*10(\.0)?%.*Strong evidence/s);
  await expect(rowOf(page, "fee")).toContainText("covered by SubscriptionPlan");
  await expect(rowOf(page, "noise")).toContainText("Could be chance");
  expect(await saved(page, "Save SVG: The short list")).toMatch(/The short list.*churn.*95% interval.*Unexplained/s);
});

test("a weak column is called little", async ({ page }) => {
  // 56% against 44% removes 1% of the uncertainty.
  await rank(page, "arm,y", 6000, (draw) => {
    const treated = draw() < 0.5;
    return [treated ? "b" : "a", draw() < (treated ? 0.56 : 0.44) ? "yes" : "no"];
  });
  await expect(headline(page)).toHaveText("This table explains little of y.");
});

test("groups that hold the variation are the answer", async ({ page }) => {
  await rank(page, "patient_id,noise,y", 900, (draw, i) => {
    const patient = i % 30;
    return [`p${patient}`, draw().toFixed(3), (((patient * 7) % 30) + draw()).toFixed(3)];
  });
  await expect(headline(page)).toHaveText(/^\d+\.\d% of the variation in y lies between one patient_id and another/);
});

test("an opened column starts with rates, and the metrics are one lasting click away", async ({ page }) => {
  await rankPlans(page);
  await button(page, /^SubscriptionPlan/).click();
  const opened = page.getByRole("group", { name: "Why SubscriptionPlan" });
  await opened.getByText("Numbers").first().click();
  await expect(opened.getByRole("row", { name: /^monthly 1,000 60\.0% / })).toBeVisible();
  // 600 of the 700 who leave, and 400 of the 1,300 who stay: ln((6/7) / (4/13)) = 1.02.
  expect(await saved(page, "Save CSV: Weight of evidence")).toMatch(/monthly,1000,600,0\.6,1\.02/);
  await expect(opened).not.toContainText("nats");

  await button(page, "Entropy and KL").click();
  await expect(opened).toContainText("nats");
  await button(page, "Data").click();
  await button(page, "Ranking").click();
  await expect(page.getByRole("columnheader", { name: "Pearson correlation" })).toBeVisible();
});

test("the printed report has the answer and every metric", async ({ page }) => {
  await rankPlans(page);
  await button(page, "All metrics").click();
  const metrics = await page.getByRole("table", { name: "Ranking" }).locator("thead button").allTextContents();
  expect(metrics.length).toBeGreaterThan(5);
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.getByRole("table", { name: "Effects" })).toContainText("covered by SubscriptionPlan");
  for (const name of metrics) await expect(page.getByRole("columnheader", { name, exact: true })).toBeVisible();
});

for (const [colorScheme, width] of [
  ["light", 1000],
  ["dark", 320],
]) {
  test(`the answer is accessible, and nothing is clipped: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    await rankPlans(page);
    await button(page, /^SubscriptionPlan/).click();
    await expect(page.getByRole("table", { name: "Weight of evidence" })).toBeVisible();
    const overflow = () => page.getByRole("group", { name: "Scores" }).evaluate((e) => e.scrollWidth - e.clientWidth);
    expect(await overflow()).toBe(0);
    const name = await rowOf(page, "SubscriptionPlan").locator(".name bdi").boundingBox();
    expect(name.height).toBeLessThan(25);
    expect(await seriousViolations(page)).toEqual([]);
    if (width < 1000) return;
    await button(page, "All metrics").click();
    expect(await overflow()).toBe(0);
  });
}
