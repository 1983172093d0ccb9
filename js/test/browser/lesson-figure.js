// What the tests of the lessons share.

import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";

export const PHONE = { viewport: { width: 360, height: 800 }, hasTouch: true, isMobile: true };

/** Serves the site for one file's tests. */
export function lessonSite() {
  let server;
  test.beforeAll(async () => {
    server = await serve({ "/": "site/dist" });
  });
  test.afterAll(() => server.close());
  return {
    urlOf: (lesson) => `${server.url}/learn/${lesson}.html`,
    openFigure: (...where) => openFigure(server, ...where),
  };
}

/** Opens a lesson, and returns ways to work one of its figures. */
async function openFigure(server, page, lesson, topic = lesson) {
  await page.goto(`${server.url}/learn/${lesson}.html`);
  const element = page.locator(`importances-lesson[topic=${topic}]`);
  await element.scrollIntoViewIfNeeded();
  const settled = () => expect(element.locator("[aria-busy=false]")).toBeVisible();
  await settled();
  return {
    element,
    settled,
    /** Checks that the lesson's prose, hidden answers included, holds each of these. */
    quotes: async (...texts) => {
      const prose = (await page.locator("article").evaluate((article) => article.textContent)).replace(/\s+/g, " ");
      for (const text of texts) expect(prose).toContain(text);
    },
    shows: (label, text) => expect(element.getByRole("status", { name: label, exact: true })).toHaveText(text),
    press: (name) => element.getByRole("button", { name, exact: true }).click().then(settled),
    slider: (name) => element.getByRole("slider", { name, exact: true }),
    /** The numbers in the nth table row of a name. */
    row: async (name, nth = 0) =>
      (await element.getByRole("row", { name }).nth(nth).locator("td.number").allTextContents()).map(Number.parseFloat),
    /** The points as drawn, each [x, y, class], with y upward. */
    points: () =>
      element.locator(".scatter :is(.series-0, .series-1)").evaluateAll((marks) =>
        marks.map((mark) => {
          const [a, b, width = 0] = ["cx", "cy", "x", "y", "width"]
            .map((key) => mark.getAttribute(key))
            .filter(Boolean)
            .map(Number);
          return [a + width / 2, -b - width / 2, Number(width > 0)];
        }),
      ),
  };
}

export const sum = (values) => values.reduce((a, b) => a + b, 0);
export const entropy = (counts) =>
  sum(counts.filter(Boolean).map((n) => (n / sum(counts)) * Math.log2(sum(counts) / n)));

export function correlation(points, a = 0, b = 1) {
  const [x, y] = [a, b].map((i) => points.map((point) => point[i] - sum(points.map((p) => p[i])) / points.length));
  return sum(x.map((v, i) => v * y[i])) / Math.hypot(...x) / Math.hypot(...y);
}

/** Each axis scaled to its range. */
export function scaled(points) {
  const ranges = [0, 1].map((i) => Math.max(...points.map((p) => p[i])) - Math.min(...points.map((p) => p[i])));
  return points.map(([x, y, kind]) => [x / ranges[0], y / ranges[1], kind]);
}
