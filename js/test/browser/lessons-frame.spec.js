// What every figure does on a phone: scrolling, dragging, resetting and holding its place.

import { readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { lessonSite, PHONE } from "./lesson-figure.js";

const { openFigure, urlOf } = lessonSite();
test.use({ ...PHONE, serviceWorkers: "block" });

const LESSONS = readdirSync("site/learn")
  .map((file) => file.replace(".html", ""))
  .filter((lesson) => lesson !== "index");

/** Puts a finger on the middle of an element, and moves it. Gives how far the page scrolled. */
async function swipe(page, locator, across, down) {
  await locator.evaluate((element) => element.scrollIntoView({ block: "center", behavior: "instant" }));
  const { x, y, width, height } = await locator.boundingBox();
  const before = await page.evaluate(() => scrollY);
  const session = await page.context().newCDPSession(page);
  const touch = (type, touchPoints) => session.send("Input.dispatchTouchEvent", { type, touchPoints });
  const at = (share) => [{ x: x + width / 2 + share * across, y: y + height / 2 + share * down }];
  await touch("touchStart", at(0));
  for (let step = 1; step <= 10; step++) await touch("touchMove", at(step / 10));
  // A finger that rests before it lifts does not fling the page on.
  await page.waitForTimeout(200);
  await touch("touchEnd", []);
  return (await page.evaluate(() => scrollY)) - before;
}

test("a swipe over a plot scrolls, a picked point drags, and Reset undoes it", async ({ page }) => {
  const figure = await openFigure(page, "relief");
  const first = await figure.points();
  const square = figure.element.locator(".series-1").first();
  expect(await swipe(page, square, 0, -100)).toBeGreaterThan(50);
  expect(await figure.points()).toEqual(first);
  await square.tap();
  expect(await swipe(page, square, 0, 60)).toBe(0);
  expect((await figure.points())[1][1]).toBeLessThan(first[1][1] - 30);
  await figure.element.getByRole("button", { name: "Reset" }).press("Enter");
  await expect.poll(figure.points).toEqual(first);
  await expect(figure.element.getByRole("button", { name: "Reset" })).toBeFocused();
});

test("a sideways stroke paints", async ({ page }) => {
  const figure = await openFigure(page, "playground");
  await figure.press("Blank");
  await swipe(page, figure.element.getByRole("application"), 120, 20);
  expect((await figure.points()).length).toBeGreaterThan(3);
});

test("a swipe over a bar scrolls, and its top drags", async ({ page }) => {
  const figure = await openFigure(page, "entropy");
  const bar = figure.element.locator(".track").last();
  const count = await bar.locator("input").inputValue();
  expect(await swipe(page, bar, 0, -100)).toBeGreaterThan(50);
  await expect(bar.locator("input")).toHaveValue(count);
  expect(await swipe(page, bar.locator(".grip"), 0, -50)).toBe(0);
  expect(Number(await bar.locator("input").inputValue())).toBeGreaterThan(Number(count));
});

test("a press on empty space moves no point", async ({ page }) => {
  const figure = await openFigure(page, "using", "weighting");
  const first = await figure.points();
  await figure.element.getByRole("application").hover({ position: { x: 8, y: 8 } });
  await page.mouse.down();
  await figure.element.getByRole("application").hover({ position: { x: 30, y: 10 } });
  await page.mouse.up();
  expect(await figure.points()).toEqual(first);
});

for (const width of [360, 1280]) {
  test(`every figure has its height before any script runs, at ${width} pixels`, async ({ page }) => {
    await page.setViewportSize({ width, height: 800 });
    for (const lesson of LESSONS) {
      await page.route("**/*.js", (route) => route.abort());
      await page.goto(urlOf(lesson));
      const figures = await page.locator("importances-lesson").all();
      const held = await Promise.all(figures.map((figure) => figure.boundingBox()));
      await page.unrouteAll();
      await page.reload();
      for (const [i, figure] of figures.entries()) {
        await figure.scrollIntoViewIfNeeded();
        await expect(figure.locator("[aria-busy=false]")).toBeVisible();
        const growth = (await figure.boundingBox()).height - held[i].height;
        // Fonts differ between machines, so one line of text may wrap differently.
        expect.soft(Math.abs(growth), await figure.getAttribute("topic")).toBeLessThan(24);
      }
    }
  });
}
