// The lesson on using importances, worked from what its figures show.

import { expect, test } from "@playwright/test";
import { entropy, lessonSite, PHONE, scaled } from "./lesson-figure.js";

const { openFigure } = lessonSite();
test.use(PHONE);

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
  await figure.shows("Voted right", "48 of 48");
});

test("the selectors' numbers in the text", async ({ page }) => {
  const figure = await openFigure(page, "using", "choosing");
  const nats = (counts) => Math.LN2 * entropy(counts);
  const sales = nats([1, 2, 2, 2, 1]);
  // Heat leaves the sum of two coins, wind leaves four equal outcomes, and both together leave one coin.
  const [heat, wind, both] = [
    [1, 2, 1],
    [1, 1, 1, 1],
    [1, 1],
  ].map((left) => sales - nats(left));
  const text = (value) => value.toFixed(3).replace("-", "−");
  await expect(figure.element).toContainText(`they tell ${text(heat)} of the ${text(sales)} nats`);
  for (const name of ["Hot in °F", "Hot in kelvin", "No wind"]) await figure.element.getByLabel(name).press("Space");
  await expect(figure.element).toContainText(`they tell ${text(both)} of`);
  await figure.quotes(
    `they tell ${text(heat)}, so the second adds nothing`,
    `they tell ${text(both)}, so the wind adds about ${(both - heat).toFixed(2)}`,
    `The wind gets ${text(Math.min(wind, both - heat))}, and a thermometer 0.`,
    `The wind gets ${text(both)}, and a thermometer ${text(heat)}`,
    `keeps ${text(wind)}`,
    `${text(heat)} − ${text(Math.LN2)} = ${text(heat - Math.LN2)}`,
  );
  await figure.press("Three by JMI");
  await figure.shows("Uncertainty removed together", "100%");
});

test("sampling", async ({ page }) => {
  const figure = await openFigure(page, "using", "sampling");
  const agrees = async (expected) => {
    const fractions = (await figure.element.getByText("All three are useless").textContent()).match(/[\d.]+\/[\d.]+/g);
    const allUseless = fractions.map((text) => text.split("/")).reduce((product, [a, b]) => (product * a) / b, 1);
    expect(allUseless).toBeCloseTo(expected, 5);
    await figure.shows("Chance that a split gets a useful column", `${(100 * (1 - expected)).toFixed(1)}%`);
  };
  const evenly = (18 / 20) * (17 / 19) * (16 / 18);
  await agrees(evenly);
  await figure.quotes((100 * (1 - evenly)).toFixed(1), "0.5%", `other ${100 - 18 * 0.5}%`);
  await figure.press("By importance");
  await expect(figure.element).toContainText("useful with a chance of 91%");
  await agrees(0.09 * (0.085 / 0.995) * (0.08 / 0.99));
  await figure.shows("Splits with a useful column", "10 of 10");
});
