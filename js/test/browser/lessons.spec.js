// Expected values are worked here from the textbook formulas, on what the figures visibly hold.

import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";
import { signalCsv } from "../tables.js";
import { seriousViolations } from "./axe.js";

const PAGES = [
  "correlation",
  "entropy",
  "kl-divergence",
  "mutual-information",
  "noise",
  "relief",
  "using",
  "playground",
];

let server;
test.beforeAll(async () => {
  server = await serve({ "/": "site/dist" });
});
test.afterAll(() => server.close());
test.use({ hasTouch: true });

/** Opens a lesson, and returns ways to work one of its figures. */
async function openFigure(page, lesson, topic = lesson) {
  await page.goto(`${server.url}/learn/${lesson}.html`);
  const element = page.locator(`importances-lesson[topic=${topic}]`);
  await element.scrollIntoViewIfNeeded();
  const settled = () => expect(element.locator("[aria-busy=false]")).toBeVisible();
  await settled();
  return {
    element,
    settled,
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

const sum = (values) => values.reduce((a, b) => a + b, 0);
const entropy = (counts) => sum(counts.filter(Boolean).map((n) => (n / sum(counts)) * Math.log2(sum(counts) / n)));

function correlation(points, a = 0, b = 1) {
  const [x, y] = [a, b].map((i) => points.map((point) => point[i] - sum(points.map((p) => p[i])) / points.length));
  return sum(x.map((v, i) => v * y[i])) / Math.hypot(...x) / Math.hypot(...y);
}

/** Each axis scaled to its range. */
function scaled(points) {
  const ranges = [0, 1].map((i) => Math.max(...points.map((p) => p[i])) - Math.min(...points.map((p) => p[i])));
  return points.map(([x, y, kind]) => [x / ranges[0], y / ranges[1], kind]);
}

function reliefRatio(drawn, k, smoothing, axis) {
  const points = scaled(drawn);
  const difference = (a, b) => Math.abs(a[axis] - b[axis]);
  const smoothingTerm =
    (smoothing * sum(points.flatMap((a) => points.map((b) => difference(a, b))))) / points.length ** 2;
  const terms = points.flatMap((p) => {
    const distance = (q) => Math.hypot(p[0] - q[0], p[1] - q[1]);
    const others = points.filter((q) => q !== p).sort((a, b) => distance(a) - distance(b));
    const [hits, misses] = [true, false].map((same) => others.filter((q) => (q[2] === p[2]) === same));
    return hits
      .slice(0, k)
      .map((hit, i) => (difference(p, misses[i]) + smoothingTerm) / (difference(p, hit) + smoothingTerm));
  });
  return sum(terms) / points.length;
}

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

test("noise", async ({ page }) => {
  const figure = await openFigure(page, "noise");
  const clue = Number((Math.LN2 * (1 - entropy([4, 1]))).toFixed(3));
  expect([await figure.row("Row ID"), await figure.row("Row ID", 1), await figure.row("A real clue")]).toEqual([
    [Number(Math.LN2.toFixed(3))],
    [0],
    [clue],
  ]);
  expect((await figure.row("Random label"))[0]).toBeLessThan(clue);
  await figure.slider("Levels of the label").fill("100");
  await figure.settled();
  expect((await figure.row("Random label"))[0]).toBeGreaterThan(clue);
  expect(await figure.row("Random label", 1)).toEqual([0]);
  await figure.slider("Rows").fill("1000");
  await figure.press("30 more");
  // The lesson's formula gives 99 / 2000, and is a little low with only ten rows for each level.
  await expect(figure.element.getByRole("img")).toHaveAccessibleName(/^50 shuffles score around 0\.05\d/);
});

test("Relief", async ({ page }) => {
  const figure = await openFigure(page, "relief");
  const agrees = async (k, smoothing) => {
    await figure.settled();
    const [shown, points] = [await figure.row("Relief ratio"), await figure.points()];
    for (const axis of [0, 1]) expect(shown[axis] / reliefRatio(points, k, smoothing, axis)).toBeCloseTo(1, 2);
    return shown;
  };
  await figure.element.getByRole("application").press("Shift+ArrowRight");
  await figure.slider("K").fill("3");
  const [x] = await agrees(3, 1);
  await figure.element.getByRole("application").press("Shift+Space");
  expect(Number(await figure.element.getByRole("status", { name: "Sum so far, x" }).textContent()) / 20).toBeCloseTo(
    x,
    2,
  );
  await figure.press("Play");
  await expect(figure.element.getByText("Point 3 of 20", { exact: true })).toBeVisible();
  await figure.press("Pause");

  await figure.slider("K").fill("2");
  await figure.press("XOR");
  expect([await figure.row("Correlation"), await figure.row("Mutual information")].flat()).toEqual([0, 0, 0, 0]);
  expect(Math.min(...(await figure.row("Relief ratio")))).toBeGreaterThan(2.5);
  await figure.press("A tiny difference");
  const swamped = await agrees(2, 0);
  expect(swamped[1]).toBeGreaterThan(swamped[0]);
  await figure.slider("Smoothing").fill("1");
  const smoothed = await agrees(2, 1);
  expect(smoothed[0]).toBeGreaterThan(smoothed[1]);
});

test("choosing", async ({ page }) => {
  // Sales of 0 to 4 occur 1, 2, 2, 2, 1 times in 8. Heat leaves 1.5 bits of those 2.25; heat and wind leave 1.
  const figure = await openFigure(page, "using", "choosing");
  await figure.shows("Uncertainty removed together", "33.3%");
  await figure.element.getByLabel("No wind").check();
  await figure.shows("Uncertainty removed together", "55.6%");
  await figure.press("Three by CMIM");
  await figure.shows("Uncertainty removed together", "100%");
});

test("weighting", async ({ page }) => {
  const figure = await openFigure(page, "using", "weighting");
  const points = scaled(await figure.points());
  const accuracy = (weight) => {
    const right = points.filter((p) => {
      const distance = (q) => Math.abs(p[0] - q[0]) + weight * Math.abs(p[1] - q[1]);
      return (
        points
          .filter((q) => q !== p)
          .sort((a, b) => distance(a) - distance(b))
          .slice(0, 5)
          .filter((q) => q[2] === p[2]).length >= 3
      );
    });
    return `${Number(((100 * right.length) / points.length).toFixed(1))}%`;
  };
  expect(Number.parseFloat(accuracy(1))).toBeLessThan(70);
  for (const weight of [1, 0.4]) {
    await figure.slider("Weight of y").fill(String(weight));
    await figure.shows("Accuracy", accuracy(weight));
  }
  await figure.press("Take it from the scores");
  await figure.shows("Accuracy", "100%");
});

test("sampling", async ({ page }) => {
  const figure = await openFigure(page, "using", "sampling");
  await figure.shows("Chance that a draw is useful", "10%");
  await figure.press("By importance");
  // Nine tenths go by weight, nearly all to the two useful columns, which also get 2/20 of the last tenth.
  await figure.shows("Chance that a draw is useful", /^(91|90(\.\d)?|8[89](\.\d)?)%$/);
  await figure.shows("Splits with a useful column", "10 of 10");
});

test("playground", async ({ page }) => {
  const figure = await openFigure(page, "playground");
  const agrees = async () => {
    await figure.settled();
    expect((await figure.row("Pearson"))[0]).toBeCloseTo(correlation(await figure.points(), 0, 2), 2);
  };
  await figure.press("XOR");
  expect(Math.max(...(await figure.row(/^Mutual information/)))).toBeLessThan(0.01);
  expect(Math.min(...(await figure.row("Importance")))).toBeGreaterThan(85);
  await expect(figure.element).toContainText("only together");

  await figure.press("Blank");
  for (const [brush, left] of [
    ["● Circles", 40],
    ["■ Squares", 150],
  ]) {
    await figure.press(brush);
    const { x, y } = await figure.element.getByRole("application").boundingBox();
    await page.mouse.move(x + left, y + 40);
    await page.mouse.down();
    await page.mouse.move(x + left + 80, y + 250, { steps: 12 });
    await page.mouse.up();
  }
  expect((await figure.points()).length).toBeGreaterThan(20);
  await agrees();

  await figure.element
    .locator("input[type=file]")
    .setInputFiles({ name: "own.csv", mimeType: "text/csv", buffer: Buffer.from(signalCsv(500)) });
  await expect(figure.element).toContainText("Circles: no. Squares: yes.");
  expect(await figure.points()).toHaveLength(200);
  await agrees();
});

test("the playground's verdicts use a file's own names, even with one column on both axes", async ({ page }) => {
  const figure = await openFigure(page, "playground");
  // The class is the XOR of the two columns' halves. They are named y and x, the other way round from the axes.
  const rows = Array.from({ length: 196 }, (_, i) => {
    const [across, up] = [i % 14, Math.floor(i / 14)];
    return `${across},${up},${across < 7 === up < 7 ? "same" : "other"}`;
  });
  const buffer = Buffer.from(`y,x,label\n${rows.join("\n")}`);
  await figure.element.locator("input[type=file]").setInputFiles({ name: "own.csv", mimeType: "text/csv", buffer });
  await expect(figure.element).toContainText('y: only together with "x". x: only together with "y".');
  await figure.element.getByRole("combobox", { name: "Up" }).selectOption("y");
  await expect(figure.element).toContainText("y: no evidence. y again: no evidence.");
});

test("every lesson is accessible and fits a phone, in both themes", async ({ page }) => {
  await page.setViewportSize({ width: 360, height: 800 });
  for (const [i, lesson] of PAGES.entries()) {
    await page.emulateMedia({ colorScheme: i % 2 ? "dark" : "light" });
    await page.goto(`${server.url}/learn/${lesson}.html`);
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
    await page.goto(`${server.url}/learn/${lesson}.html`);
    await expect(page.locator(".formula math").first()).toBeVisible();
    await page.getByText("Reveal").click();
    await expect(page.locator(".predict details p")).toBeVisible();
  }
});
