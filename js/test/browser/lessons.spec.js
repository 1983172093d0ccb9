// Expected values are worked here from the textbook formulas, on what the figures visibly hold.

import { expect, test } from "@playwright/test";
import { seriousViolations } from "./axe.js";
import { correlation, entropy, lessonSite } from "./lesson-figure.js";

const PAGES = [
  "correlation",
  "entropy",
  "kl-divergence",
  "mutual-information",
  "noise",
  "relief",
  "adding",
  "dependence",
  "using",
  "playground",
];

const { openFigure, urlOf } = lessonSite();
test.use({ hasTouch: true });

test("correlation, by mouse, touch and keys", async ({ page }) => {
  const figure = await openFigure(page, "correlation");
  const agrees = async () => figure.shows("Correlation", correlation(await figure.points()).toFixed(3));
  await figure.shows("Correlation", "0.000");
  const { x, y } = await figure.element.locator(".series-0").first().boundingBox();
  await page.mouse.move(x + 5, y + 5);
  await page.mouse.down();
  await page.mouse.move(x + 5, y + 200, { steps: 4 });
  await page.mouse.up();
  expect(correlation(await figure.points())).toBeGreaterThan(0.1);
  await agrees();
  await page.touchscreen.tap(x + 120, y);
  expect(await figure.points()).toHaveLength(22);
  await agrees();
  for (const key of ["Delete", "Space", "Shift+ArrowDown", "Enter"])
    await figure.element.getByRole("application").press(key);
  await agrees();

  // The square's 16 points have squares summing to 0.05 on each axis, and the outlier adds 0.745² × 16/17.
  await figure.press("One outlier");
  await figure.shows("Correlation", (0.5224 / 0.5724).toFixed(3));
  await expect(page.locator(".predict")).toContainText((0.5224 / 0.5724).toFixed(3));
  await figure.press("sin against cos");
  await figure.shows("Correlation", "0.000");
  for (const [period, expected] of [
    ["25", /^-0\.9/],
    ["75", /^-?0\.[1-9]/],
  ]) {
    await figure.slider("Share of the period sampled").fill(period);
    await figure.shows("Correlation", expected);
    await agrees();
  }
});

test("entropy, by keys and touch", async ({ page }) => {
  const figure = await openFigure(page, "entropy");
  await figure.shows("Entropy H(y)", "1.750");
  await figure.slider("Days: Walk").press("ArrowUp");
  await figure.shows("Entropy H(y)", entropy([16, 9, 4, 4]).toFixed(3));
  await figure
    .slider("Days: Car")
    .locator("..")
    .tap({ position: { x: 20, y: 2 } });
  await figure.shows("Entropy H(y)", entropy([16, 9, 4, 20]).toFixed(3));
});

test("conditional entropy", async ({ page }) => {
  const figure = await openFigure(page, "entropy", "conditional-entropy");
  await figure.shows("Knowing the weather: H(y|f)", "1.406");
  await figure.slider("Wet days: Bus").fill("12");
  await figure.shows("Knowing the weather: H(y|f)", (0.4 * entropy([12, 4]) + 0.6 * entropy([4, 4, 12, 4])).toFixed(3));
  await figure.press("It tells nothing");
  await figure.shows("Knowing the weather: H(y|f)", "1.750");
});

test("KL divergence", async ({ page }) => {
  const figure = await openFigure(page, "kl-divergence");
  await figure.shows("KL(P‖Q)", (0.4 * Math.log2(16 / 23) + 0.2 * 3).toFixed(3));
  await figure.shows("KL(Q‖P)", "0.226");
  await figure.slider("Q, the forecast: Snow").press("ArrowDown");
  await figure.shows("KL(P‖Q)", "∞");
  await figure.shows(
    "KL(Q‖P)",
    ((23 / 39) * Math.log2(23 / 39 / 0.4) + (16 / 39) * Math.log2(8 / 39 / 0.2)).toFixed(3),
  );
});

test("mutual information", async ({ page }) => {
  const figure = await openFigure(page, "mutual-information");
  await figure.slider("Wet days by bike").fill("25");
  const expected = (entropy([60, 55]) + entropy([75, 40]) - entropy([50, 10, 25, 30])).toFixed(3);
  for (const label of ["Sum over the cells", "H(y) − H(y|f)", "KL between the pictures"])
    await figure.shows(label, expected);
});

test("every lesson is accessible and fits a phone, in both themes", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  for (const [i, lesson] of PAGES.entries()) {
    await page.emulateMedia({ colorScheme: i % 2 ? "dark" : "light" });
    await page.goto(urlOf(lesson));
    for (const element of await page.locator("importances-lesson").all()) {
      await element.scrollIntoViewIfNeeded();
      await expect(element.locator("[aria-busy=false]")).toBeVisible();
    }
    expect(await seriousViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
  }
});

test("the text, the formulas and the answers read without JavaScript", async ({ browser }) => {
  const page = await (await browser.newContext({ javaScriptEnabled: false })).newPage();
  for (const lesson of PAGES) {
    await page.goto(urlOf(lesson));
    await expect(page.locator(".formula math").first()).toBeVisible();
    await page.getByText("Reveal").click();
    await expect(page.locator(".predict details p")).toBeVisible();
  }
});
