// The playground, worked from what it shows.

import { expect, test } from "@playwright/test";
import { signalCsv } from "../tables.js";
import { correlation, lessonSite } from "./lesson-figure.js";

const { openFigure } = lessonSite();

test("playground", async ({ page }) => {
  const figure = await openFigure(page, "playground");
  const agrees = async () => {
    await figure.settled();
    expect((await figure.row("Pearson"))[0]).toBeCloseTo(correlation(await figure.points(), 0, 2), 2);
  };
  await figure.press("XOR");
  expect(Math.max(...(await figure.row(/^Mutual information/)))).toBeLessThan(0.01);
  expect(Math.min(...(await figure.row(/^Importance \d/)))).toBeGreaterThan(85);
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

test("the share is the importance over the entropy, and the text quotes it", async ({ page }) => {
  const figure = await openFigure(page, "playground");
  const ofX = async (name) => (await figure.row(name))[0];
  for (const preset of ["Ring", "XOR", "Noise", "Halves"]) {
    await figure.press(preset);
    const byHand = (100 * (await ofX("Importance, in nats"))) / (await ofX("The class's entropy"));
    expect(Math.abs(byHand - (await ofX(/^Importance \d/)))).toBeLessThan(0.15);
  }
  // Four of the five bins hold one class, and the middle one is a fair coin.
  expect(await ofX(/^Mutual information/)).toBeCloseTo(0.8 * Math.LN2, 1);
  const information = await ofX(/^Mutual information/);
  await figure.quotes(
    `${information} nats, or ${((100 * information) / Math.LN2).toFixed(1)}%`,
    `its importance is ${await ofX(/^Importance \d/)}%`,
  );
});

test("a refused file has no points or scores, and a file can be chosen twice", async ({ page }) => {
  const figure = await openFigure(page, "playground");
  const input = figure.element.locator("input[type=file]");
  const choose = (name, buffer) => input.setInputFiles({ name, mimeType: "text/csv", buffer });
  await choose("old.csv", Buffer.from("a,b,class\n1,2,café\n3,4,thé\n5,1,café\n", "latin1"));
  await expect(figure.element).toContainText("Save the file as “CSV UTF-8”");
  await figure.press("■ Squares");
  expect([await figure.points(), await figure.element.locator("td").count()]).toEqual([[], 0]);
  await choose("own.csv", Buffer.from(signalCsv(500)));
  await expect(figure.element).toContainText("own.csv");
  // A browser reports a choice only if it differs from what the input holds.
  await expect(input).toHaveValue("");
});

test("a full plot says so", async ({ page }) => {
  const figure = await openFigure(page, "playground");
  await figure.element.getByRole("application").focus();
  for (let point = 80; point <= 300; point++) await page.keyboard.press("Enter");
  await expect(figure.element).toContainText("The plot is full at 300 points.");
  expect(await figure.points()).toHaveLength(300);
});
