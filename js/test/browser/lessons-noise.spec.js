// The lesson on chance, worked from what its figure shows.

import { expect, test } from "@playwright/test";
import { entropy, lessonSite, PHONE } from "./lesson-figure.js";

const { openFigure } = lessonSite();
test.use(PHONE);

test("noise wins by mutual information, and not by importance", async ({ page }) => {
  const figure = await openFigure(page, "noise");
  const clue = Number((Math.LN2 * (1 - entropy([4, 1]))).toFixed(3));
  expect([await figure.row("Row ID"), await figure.row("Row ID", 1), await figure.row(/^A real clue/)]).toEqual([
    [Number(Math.LN2.toFixed(3))],
    [0],
    [clue],
  ]);
  expect((await figure.row(/^Random label/))[0]).toBeLessThan(clue);
  await figure.slider("Levels of the label").fill("100");
  await figure.settled();
  expect((await figure.row(/^Random label/))[0]).toBeGreaterThan(clue);
  expect(await figure.row(/^Random label/, 1)).toEqual([0]);
  await figure.slider("Rows").fill("1000");
  await figure.press("30 more");
  // The lesson's formula gives 99 / 2000, and is a little low with only ten rows for each level.
  await expect(figure.element.getByRole("img")).toHaveAccessibleName(/^50 shuffles score around 0\.05\d/);
});

const STEPS = [/^Mutual information [\d.]/, "Less the mean", "Less 3 standard", "Importance, at least"];

test("the steps shown give the importance, and the text quotes them", async ({ page }) => {
  const figure = await openFigure(page, "noise");
  const columns = async () => {
    await figure.settled();
    const rows = await Promise.all(STEPS.map((name) => figure.row(name)));
    return [0, 1].map((column) => rows.map((row) => row[column]));
  };
  const [clue, label] = await columns();
  const byFormula = (levels, rows) => ((levels - 1) / (2 * rows)).toFixed(4);
  expect(clue[1]).toBe(Number(byFormula(2, 200)));
  await figure.quotes(
    `${clue[0]} − ${clue[1]} − ${clue[2]} = ${clue[3]} nats`,
    `1 / 400 = ${byFormula(2, 200)}`,
    `49 / 400 = ${byFormula(50, 200)}, and the true mean is ${label[1]}`,
    `${clue[3]} / ${Math.LN2.toFixed(4)} = ${((100 * clue[3]) / Math.LN2).toFixed(1)}%`,
  );
  await figure.slider("Rows").press("End");
  await figure.quotes(`${byFormula(50, 1000)} and ${(await columns())[1][1]}`);
  for (const [rows, levels] of [
    [40, 2],
    [40, 100],
    [120, 3],
    [500, 17],
    [1000, 2],
  ]) {
    await figure.slider("Rows").fill(String(rows));
    await figure.slider("Levels of the label").fill(String(levels));
    for (const [information, mean, deviations, importance] of await columns()) {
      expect(Math.abs(Math.max(information - mean - deviations, 0) - importance)).toBeLessThan(0.00021);
    }
  }
});
