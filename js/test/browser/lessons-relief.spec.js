// The Relief lesson, worked from what its figure shows.

import { expect, test } from "@playwright/test";
import { rank } from "../../../dist/node.js";
import { greenhouse } from "../../../site/build/made-up.js";
import { lessonSite, PHONE, scaled, sum } from "./lesson-figure.js";

const { openFigure } = lessonSite();
test.use(PHONE);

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

const mean = (values) => (values.length > 0 ? sum(values) / values.length : 0);

/** ReliefF or MultiSURF, by which of the other points, nearest first, count as hits or as misses. */
function subtractingScore(drawn, axis, neighboursAmong) {
  const points = scaled(drawn);
  const terms = points.map((p) => {
    const others = points
      .filter((q) => q !== p)
      .map((q) => ({ q, distance: Math.abs(p[0] - q[0]) + Math.abs(p[1] - q[1]), isHit: q[2] === p[2] }))
      .sort((a, b) => a.distance - b.distance);
    const difference = (hits) => mean(neighboursAmong(others, hits).map(({ q }) => Math.abs(p[axis] - q[axis])));
    return difference(false) - difference(true);
  });
  return mean(terms);
}

const twoNearest = (others, hits) => others.filter(({ isHit }) => isHit === hits).slice(0, 2);

function withinRadius(others, hits) {
  const centre = mean(others.map(({ distance }) => distance));
  const deviation = Math.sqrt(mean(others.map(({ distance }) => (distance - centre) ** 2)));
  return others.filter(({ isHit, distance }) => isHit === hits && distance < centre - deviation / 2);
}

/** Steps through every point, checks each term against the numbers beside it, and gives the sums for x and y. */
async function sumsByHand(figure, work) {
  const sums = [0, 0];
  const { length } = await figure.points();
  for (let point = 0; point < length; point++) {
    await expect(figure.element.getByText(`Point ${point + 1} of ${length}`, { exact: true })).toBeVisible();
    for (const [i, text] of (await figure.element.locator(".steps td").allTextContents()).entries()) {
      const numbers = text.match(/-?[\d.]+/g).map(Number);
      const shown = numbers.pop();
      const term = work(numbers);
      expect(Math.abs(term - shown)).toBeLessThan(0.001 + 0.006 * Math.abs(shown));
      sums[i % 2] += term;
    }
    await figure.element.getByRole("application").press("Space");
  }
  return sums;
}

const quotient = (numbers) => sum(numbers.slice(0, numbers.length / 2)) / sum(numbers.slice(numbers.length / 2));

test("the terms shown add up to the Relief ratio and to ReliefF", async ({ page }) => {
  const figure = await openFigure(page, "relief");
  for (const preset of ["x decides", "XOR", "A tiny difference"]) {
    await figure.press(preset);
    const { length } = await figure.points();
    await figure.press("Relief ratio");
    const [ratios, reliefF] = [await figure.row(/^Relief ratio/), await figure.row(/^ReliefF/)];
    const quotients = await sumsByHand(figure, quotient);
    await figure.press("ReliefF");
    const differences = await sumsByHand(figure, ([miss, hit]) => miss - hit);
    for (const axis of [0, 1]) {
      expect(quotients[axis] / length / ratios[axis]).toBeCloseTo(1, 2);
      expect(Math.abs(differences[axis] / (2 * length) - reliefF[axis])).toBeLessThan(0.0006);
    }
  }
});

test("the numbers in the text are those of the figure and of the formulas", async ({ page }) => {
  const figure = await openFigure(page, "relief");
  const points = await figure.points();
  const [x, y] = [0, 1].map((axis) => reliefRatio(points, 2, 1, axis));
  const excess = (await figure.row("Relief excess")).map((value) => value.toFixed(3));
  const reliefF = subtractingScore(points, 0, twoNearest);
  const multiSurf = [0, 1].map((axis) => subtractingScore(points, axis, withinRadius).toFixed(3));
  expect(await figure.row("MultiSURF")).toEqual(multiSurf.map(Number));
  const [misses, hits] = [0.8 * 0.5 + 0.2 * 0.1, 0.2 * 0.5 + 0.8 * 0.1];
  await figure.quotes(
    `${(20 * x).toFixed(2)} / 20 = ${x.toFixed(3)}`,
    `y scores ${y.toFixed(3)}`,
    `${excess[0]} for x and ${excess[1]} for y`,
    `${(40 * reliefF).toFixed(2)} / 40 = ${reliefF.toFixed(3)}`,
    `${multiSurf[0]} for x, and ${multiSurf[1].replace("-", "−")} for y`,
    `${misses.toFixed(2)} and the hits’ is ${hits.toFixed(2)}, so the column scores ${(misses - hits).toFixed(2)}`,
  );
  await figure.press("XOR");
  expect(Math.min(...(await figure.row(/^ReliefF/)))).toBeGreaterThan(0.2);
  expect(Math.min(...(await figure.row("Relief excess")))).toBeGreaterThan(1);
  const playground = await openFigure(page, "playground");
  await playground.press("XOR");
  expect(Math.min(...(await playground.row(/^ReliefF/)))).toBeGreaterThan(0.17);
});

test("in the tomato data, ReliefF misses the pair that importance ranks first", async () => {
  const { features } = await rank(greenhouse(), { target: "yield_kg" });
  const firstTwo = Object.fromEntries(features.slice(0, 2).map(({ name, scores }) => [name, scores.relieff]));
  expect(firstTwo).toEqual({ soil: 0, variety: 0 });
});

test("the ratio follows the points, K and the smoothing", async ({ page }) => {
  const figure = await openFigure(page, "relief");
  const agrees = async (k, smoothing) => {
    await figure.settled();
    const [shown, points] = [await figure.row(/^Relief ratio/), await figure.points()];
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
  await figure.press("Play");
  expect(await figure.element.getByText(/^Point [12] of 20$/).count()).toBe(0);
  await figure.press("Pause");

  await figure.slider("K").fill("2");
  await figure.press("XOR");
  expect([await figure.row("Correlation"), await figure.row("Mutual information")].flat()).toEqual([0, 0, 0, 0]);
  expect(Math.min(...(await figure.row(/^Relief ratio/)))).toBeGreaterThan(2.5);
  await figure.press("A tiny difference");
  const swamped = await agrees(2, 0);
  expect(swamped[1]).toBeGreaterThan(swamped[0]);
  await figure.slider("Smoothing").fill("1");
  const smoothed = await agrees(2, 1);
  expect(smoothed[0]).toBeGreaterThan(smoothed[1]);
});

test("a small class lowers K openly, and a lost class can be added again", async ({ page }) => {
  const figure = await openFigure(page, "relief");
  const plot = figure.element.getByRole("application");
  // Circles and squares alternate, so this removes every square.
  for (let square = 0; square < 10; square++) for (const key of ["Space", "Delete"]) await plot.press(key);
  await expect(figure.element).toContainText("at least two circles and two squares");
  await figure.press("■ Squares");
  for (const key of ["Enter", "Shift+ArrowRight", "Enter", "Shift+ArrowUp"]) await plot.press(key);
  await expect(figure.element).toContainText("One class has only 2 points, so K is 1 for now.");
  await figure.settled();
  expect((await figure.row(/^Relief ratio/))[0]).toBeCloseTo(reliefRatio(await figure.points(), 1, 1, 0), 2);
});
