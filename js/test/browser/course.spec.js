// Each figure's result is worked out again from the numbers that it shows, by its lesson's formula, on a phone.
// Each number in a lesson's text is worked out too, and looked for in its sentence.

import { readFile } from "node:fs/promises";
import { expect, test } from "@playwright/test";
import { metrics } from "../../../dist/node.js";
import { serve } from "../../build/serve.js";
import { seriousViolations } from "./axe.js";

const PHONE = { width: 360, height: 800 };

let server;
test.beforeAll(async () => {
  server = await serve({ "/": "site/dist" });
});
test.afterAll(() => server.close());
test.use({ hasTouch: true, viewport: PHONE });

const sum = (values) => values.reduce((a, b) => a + b, 0);
const mean = (values) => sum(values) / values.length;
const shares = (counts) => counts.map((n) => n / sum(counts));
const entropy = (counts) => sum(shares(counts).map((p) => (p ? p * Math.log2(1 / p) : 0)));
const klTerms = (p, q) => shares(p).map((share, i) => (share ? share * Math.log2(share / shares(q)[i]) : 0));
const centred = (values) => values.map((value) => value - mean(values));
const dot = (a, b) => sum(a.map((value, i) => value * b[i]));
const squares = (values) => dot(centred(values), centred(values));
const pearson = (x, y) => dot(centred(x), centred(y)) / Math.sqrt(squares(x) * squares(y));
const ranks = (values) => values.map((a) => 0.5 + sum(values.map((b) => (1 + Math.sign(a - b)) / 2)));
const fixed = (value) => value.toFixed(3).replace("-0.000", "0.000");

/** Opens a lesson, and returns ways to read and work one of its figures. */
async function figureOf(page, lesson, topic = lesson) {
  await page.goto(`${server.url}/learn/${lesson}.html`);
  const element = page.locator(`importances-lesson[topic=${topic}]`);
  await element.scrollIntoViewIfNeeded();
  const settled = () => expect(element.locator("[aria-busy=false]")).toBeVisible();
  await settled();
  const output = (name) => element.getByRole("status", { name, exact: true });
  const control = (role, name) => element.getByRole(role, { name, exact: true });
  const cells = (name) =>
    element
      .getByRole("row")
      .filter({ has: page.getByRole("rowheader", { name, exact: true }) })
      .locator("td.number")
      .allTextContents();
  return {
    element,
    cells,
    row: async (name) => (await cells(name)).map(Number.parseFloat),
    bars: async (title) => (await control("group", title).locator(".fill").allTextContents()).map(Number),
    value: async (name) => Number(await output(name).textContent()),
    shows: (name, value) => expect(output(name)).toHaveText(typeof value === "number" ? fixed(value) : value),
    tap: (role, name, position) => control(role, name).tap({ position }).then(settled),
    async keys(role, name, ...keys) {
      for (const key of keys) await control(role, name).press(key);
      await settled();
    },
  };
}

/** A tag that checks that the lesson has a phrase. Fractions in it get three decimals. */
function textOf(page) {
  return (words, ...values) => {
    const written = values.map((value) =>
      Number.isInteger(value) || typeof value === "string" ? value : fixed(value),
    );
    const phrase = String.raw({ raw: words }, ...written).replace(/-(?=\d)/g, "−");
    return expect(page.locator("article")).toContainText(phrase);
  };
}

test("every metric's lesson has a passage with the metric's id", async () => {
  for (const { id, lesson } of await metrics()) {
    const html = await readFile(`site/dist/learn/${lesson}.html`, "utf8");
    expect.soft(html.includes(` id="${id}"`), `${lesson}.html#${id}`).toBe(true);
  }
});

test("the index lists as many lessons as it says, and the two on overlap and dependence fit a phone", async ({
  page,
}) => {
  await page.goto(`${server.url}/learn/index.html`);
  await expect(page.locator(".course a")).toHaveCount(10);
  await textOf(page)`Ten short lessons`;
  for (const [lesson, first, second] of [
    ["adding", "adding", "held-out"],
    ["dependence", "groups", "drift"],
  ]) {
    await figureOf(page, lesson, first);
    const last = page.locator(`[topic=${second}]`);
    await last.scrollIntoViewIfNeeded();
    await expect(last.locator("[aria-busy=false]")).toBeVisible();
    expect(await seriousViolations(page)).toEqual([]);
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.width);
  }
});

test("correlation: the words and the bar follow the points", async ({ page }) => {
  const figure = await figureOf(page, "correlation");
  const drawn = async () => {
    const places = await figure.element
      .locator("circle.series-0")
      .evaluateAll((dots) => dots.map(({ cx, cy }) => [cx.baseVal.value, -cy.baseVal.value]));
    return pearson(...[0, 1].map((axis) => places.map((place) => place[axis])));
  };
  await figure.shows("Correlation", await drawn());
  await expect(figure.element).toContainText("No line fits better than a flat one.");
  await figure.element.getByRole("application").press("Shift+ArrowDown");
  await figure.shows("Correlation", await drawn());
  await expect(figure.element).toContainText("A rising line fits barely better than a flat one.");

  await figure.tap("button", "One outlier");
  await textOf(page)`it is ${await drawn()}`;
  const [bar, scale] = await Promise.all(
    [".signed .meter", ".signed"].map((s) => figure.element.locator(s).boundingBox()),
  );
  expect(bar.width / (scale.width / 2)).toBeCloseTo(await drawn(), 1);

  await figure.tap("button", "sin against cos");
  expect(await drawn()).toBeCloseTo(0, 5);
  await figure.keys("slider", "Share of the period sampled", "Home", ...Array(15).fill("ArrowRight"));
  await textOf(page)`Over a quarter it is about ${(await drawn()).toFixed(1)}`;
});

test("Pearson and Spearman", async ({ page }) => {
  const figure = await figureOf(page, "correlation", "spearman");
  const says = textOf(page);
  const agrees = async () => {
    const [x, y] = [await figure.row("x"), await figure.row("y")];
    await figure.shows("Pearson", pearson(x, y));
    await figure.shows("Spearman", pearson(ranks(x), ranks(y)));
    return [x, y];
  };
  const [x, y] = await agrees();
  await says`The means are ${mean(x)} and ${mean(y)}`;
  await says`${dot(centred(x), centred(y))}/${squares(x)}×${squares(y)} = ${pearson(x, y)}`;
  await says`are ${ranks(y).join(", ")}, and they give ${fixed(pearson(ranks(x), ranks(y)))}`;
  for (const key of ["End", "Home", "ArrowRight"]) {
    await figure.keys("slider", "y of point E", key);
    await agrees();
  }
  await figure.tap("slider", "y of point E", { x: 85, y: 10 });
  expect((await agrees())[1][4]).toBeGreaterThan(5);
});

test("the correlation ratio, AUC and Cramér's V", async ({ page }) => {
  const figure = await figureOf(page, "correlation", "two-classes");
  const says = textOf(page);
  const agrees = async () => {
    const [failed, passed] = [await figure.row("Failed"), await figure.row("Passed")];
    const between = squares([failed, passed].flatMap((hours) => hours.map(() => mean(hours))));
    const total = squares([...failed, ...passed]);
    const wins = passed.flatMap((a) => failed.map((b) => (1 + Math.sign(a - b)) / 2));
    await figure.shows("Correlation ratio", Math.sqrt(between / total));
    await figure.shows("AUC", mean(wins));
    return { failed, passed, between, total, wins };
  };
  const { failed, passed, between, total, wins } = await agrees();
  await says`failed after ${mean(failed)} hours of study on average, and three passed after ${mean(passed)}`;
  await says`The mean of all is ${mean([...failed, ...passed])}`;
  await says`${between}/${total} = ${Math.sqrt(between / total)}`;
  await says`In ${sum(wins)} of the ${wins.length} pairs`;
  await says`AUC is ${mean(wins)}`;
  await figure.keys("slider", "Hours of the third who passed", "ArrowLeft");
  await agrees();
  await figure.keys("slider", "Hours of the third who passed", "End");
  expect((await agrees()).wins).toEqual(wins);

  const chiSquared = sum([30, 20, 20, 30].map((seen) => (seen - 25) ** 2 / 25));
  await says`${chiSquared}/100 = ${Math.sqrt(chiSquared / 100)}`;
});

test("entropy", async ({ page }) => {
  const figure = await figureOf(page, "entropy");
  const says = textOf(page);
  const agrees = async () => {
    const days = await figure.bars("Days");
    const questions = shares(days).map((p) => (p ? fixed(Math.log2(1 / p)) : "∞"));
    expect(await figure.cells("Questions")).toEqual(questions);
    await figure.shows("Entropy H(y)", entropy(days));
    return days;
  };
  const days = await agrees();
  await says`In ${sum(days)} days, Ana cycled to work on ${days[0]}, walked on ${days[1]}`;
  await says`${entropy(days).toFixed(2)} on average`;
  await figure.keys("slider", "Days: Walk", "ArrowUp");
  await agrees();
  await figure.tap("button", "Anything goes");
  await says`it rises to ${entropy(await agrees())}`;
  await figure.keys("slider", "Days: Car", "Home");
  await says`take ${entropy(await agrees())} questions a day`;
  await says`in ${3 ** 5} ways, and 8 questions can tell ${2 ** 8} apart: that is already ${String(8 / 5)} a day`;
  await figure.tap("button", "Certain");
  await says`Leave only one, and it is ${entropy(await agrees())}`;
  await says`One bit is ${Math.LN2} nats`;
});

test("conditional entropy", async ({ page }) => {
  const figure = await figureOf(page, "entropy", "conditional-entropy");
  const says = textOf(page);
  const agrees = async () => {
    const [dry, wet] = [await figure.bars("Dry days"), await figure.bars("Wet days")];
    const all = dry.map((days, way) => days + wet[way]);
    const remaining = dot(shares([sum(dry), sum(wet)]), [entropy(dry), entropy(wet)]);
    await figure.shows("Before: H(y)", entropy(all));
    await figure.shows("Knowing the weather: H(y|f)", remaining);
    return { dry, wet, all, remaining };
  };
  const { dry, wet, all, remaining } = await agrees();
  expect(all).toEqual([16, 8, 4, 4]);
  await says`Of Ana’s ${sum(all)} days, ${sum(dry)} were dry`;
  await says`Here ${remaining} of the ${entropy(all).toFixed(2)} bits remain`;
  await says`Wet days alone have ${entropy(wet)} bits`;
  await figure.keys("slider", "Wet days: Bus", "End");
  await agrees();
  await figure.tap("button", "It tells nothing");
  expect((await agrees()).remaining).toBe(await figure.value("Before: H(y)"));
});

test("KL divergence", async ({ page }) => {
  const figure = await figureOf(page, "kl-divergence");
  const says = textOf(page);
  const counts = async () => [await figure.bars("P, what happens"), await figure.bars("Q, the forecast")];
  const [p, q] = await counts();
  const [forward, reverse] = [klTerms(p, q), klTerms(q, p)];
  expect(await figure.cells("P‖Q")).toEqual(forward.map(fixed));
  expect(await figure.cells("Q‖P")).toEqual(reverse.map(fixed));
  expect([(await figure.row("P"))[3], (await figure.row("Q"))[3]]).toEqual([100 / 5, 100 / 40]);
  await figure.shows("KL(P‖Q)", sum(forward));
  await figure.shows("KL(Q‖P)", sum(reverse));
  await says`costs ${Math.log2(p[3] / q[3])} extra questions on a fifth of the days: ${forward[3].toFixed(1)} bits`;
  await says`The price is ${sum(forward)} bits`;
  await says`is the forecast, and it is ${sum(reverse)}`;
  await says`is just ${reverse[3]}, and the cost comes from sun, now more common than forecast: ${reverse[0]}`;
  await figure.keys("slider", "Q, the forecast: Snow", "Home");
  const withoutSnow = sum(klTerms(...(await counts()).reverse()));
  await figure.shows("KL(P‖Q)", "∞");
  await figure.shows("KL(Q‖P)", withoutSnow);
  await says`only rises to ${withoutSnow}`;
});

test("information value", async ({ page }) => {
  const figure = await figureOf(page, "kl-divergence", "information-value");
  const says = textOf(page);
  const agrees = async () => {
    const [defaulted, repaid] = [await figure.bars("Defaulted"), await figure.bars("Repaid")];
    const [a, b] = [shares(defaulted), shares(repaid)];
    const weights = defaulted.map((loans, i) => {
      const extra = loans && repaid[i] ? 0 : 0.5;
      return Math.log((loans + extra) / sum(defaulted) / ((repaid[i] + extra) / sum(repaid)));
    });
    const terms = weights.map((weight, i) => (a[i] - b[i]) * weight);
    expect(await figure.cells("Weight ln(a/b)")).toEqual(weights.map(fixed));
    expect(await figure.cells("(a − b) × weight")).toEqual(terms.map(fixed));
    await figure.shows("Information value", sum(terms));
    return { a, b, weights, terms };
  };
  const { a, b, weights, terms } = await agrees();
  await says`Low incomes have ${100 * a[0]}% and ${100 * b[0]}%`;
  await says`= ${weights[0]}, which is above 0`;
  await says`${terms[0]} + ${terms[1]} + ${terms[2]} = ${Math.LN2 * sum([...klTerms(a, b), ...klTerms(b, a)])}`;
  await figure.keys("slider", "Repaid: Middle", "End");
  await agrees();
  await figure.keys("slider", "Repaid: Low", "Home");
  await agrees();
});

test("mutual information and its ratios", async ({ page }) => {
  const figure = await figureOf(page, "mutual-information");
  const says = textOf(page);
  const agrees = async () => {
    const days = (await figure.element.locator(".slider b").allTextContents()).map(Number);
    const [dryBike, wetBike, dryBus, wetBus] = days;
    const weather = entropy([dryBike + dryBus, wetBike + wetBus]);
    const way = entropy([dryBike + wetBike, dryBus + wetBus]);
    const information = weather + way - entropy(days);
    for (const name of ["Sum over the cells", "H(y) − H(y|f)", "KL between the pictures"])
      await figure.shows(name, information);
    return { weather, way, information, dates: Math.log2(sum(days)) };
  };
  const { weather, way, information, dates } = await agrees();
  await says`the weather tells ${information} of the ${way} bits`;
  await says`${information} / ${weather} = ${information / weather}`;
  await says`${way} / ${dates} = ${way / dates}`;
  await says`again gets ${(2 * information) / (weather + way)}`;
  await says`2 × ${way} / (${dates} + ${way}) = ${(2 * way) / (dates + way)}`;
  await says`is about 6, which gives ${Math.log(3 / 6 / 0.5)}.`;
  await says`is 3, which gives ${Math.log(3 / 3 / 0.5)} nats`;
  await figure.keys("slider", "Wet days by bike", "End");
  await agrees();
  await figure.tap("button", "Unrelated");
  await agrees();
});

test("what columns add sums to what they tell together", async ({ page }) => {
  const figure = await figureOf(page, "adding");
  const says = textOf(page);
  const together = () => figure.value("Together, on held-out rows");
  const [cheap, small, balcony, door] = await Promise.all(["Cheap", "Small", "Balcony", "Odd door"].map(figure.row));
  // The flats were made to sell 5%, 35%, 65% or 95% of the time. 800 of them measure that to about 0.02 nats.
  const left = mean([0.05, 0.35, 0.65, 0.95].map((p) => entropy([p, 1 - p])));
  expect(await together()).toBeCloseTo(Math.LN2 * (1 - left), 1);
  await figure.shows("Together, on held-out rows", cheap[1] + balcony[1]);
  expect([(await figure.cells("Small"))[1], (await figure.cells("Odd door"))[1]]).toEqual([
    "covered by Cheap",
    "nothing",
  ]);
  await says`Small tells ${small[0]} nats, about three times the balcony’s ${balcony[0]}`;
  await says`${cheap[1]} + ${balcony[1]} = ${await together()} nats`;
  await says`sums to ${cheap[0] + small[0] + balcony[0] + door[0]}`;

  await figure.tap("checkbox", "Cheap");
  const [standIn, rest] = [(await figure.row("Small"))[1], (await figure.row("Balcony"))[1]];
  await figure.shows("Together, on held-out rows", standIn + rest);
  await says`and adds ${standIn}. The total falls to ${await together()}`;
  for (const name of ["Small", "Balcony"]) await figure.keys("checkbox", name, "Space");
  await figure.shows("Together, on held-out rows", 0);
});

test("coins raise a score on its own rows only", async ({ page }) => {
  const figure = await figureOf(page, "adding", "held-out");
  const names = ["All there is to know", "All columns, own rows", "Short list, held out"];
  const scores = async () => (await Promise.all(names.map(figure.row))).flat();
  const [all, own, heldOut] = await scores();
  await textOf(page)`seems to tell ${own} of the ${all} nats`;
  await textOf(page)`which tells ${heldOut}`;
  await textOf(page)`make ${(2 ** 10).toLocaleString("en-US")} combinations`;
  await expect(figure.element).toContainText("The short list: Cheap and Balcony");
  await figure.keys("slider", "Columns of coin tosses", "Home");
  for (const score of (await scores()).slice(1)) expect(Math.abs(score - heldOut)).toBeLessThan(0.01);
});

/** Counts the noise columns whose q is shown below 0.05, by row and with the allowance, and checks the read-outs. */
async function falseAlarms(figure, allowance) {
  const areReal = async (name) => (await figure.cells(name)).map((q) => Number(q.replace("<", "")) < 0.05);
  expect(await areReal("Discount")).toEqual([true, true]);
  const noise = await Promise.all([..."ABCDE"].map((letter) => areReal(`Noise ${letter}`)));
  const alarms = [0, 1].map((column) => noise.filter((row) => row[column]).length);
  await figure.shows("False alarms by row", `${alarms[0]} of 5`);
  await figure.shows(`False alarms ${allowance}`, `${alarms[1]} of 5`);
  return alarms;
}

test("repeated customers make noise look real", async ({ page }) => {
  const figure = await figureOf(page, "dependence", "groups");
  expect(await falseAlarms(figure, "by customer")).toEqual([5, 0]);
  await textOf(page)`a thousand rows are worth ${1000 / (1 + (100 - 1) * 1)}.`;
  await figure.keys("slider", "Customers", "ArrowRight", "ArrowRight", "ArrowRight");
  await expect(figure.element).toContainText("Customers: 100");
  expect(await falseAlarms(figure, "by customer")).toEqual([5, 0]);
  await figure.keys("slider", "Customers", "End");
  expect(await falseAlarms(figure, "by customer")).toEqual([0, 0]);
});

test("drifting series make noise look real", async ({ page }) => {
  const figure = await figureOf(page, "dependence", "drift");
  expect(await falseAlarms(figure, "by period")).toEqual([5, 0]);
  const line = () => figure.element.locator(".heavy").getAttribute("d");
  const before = await line();
  await figure.tap("button", "Draw new data");
  expect(await line()).not.toBe(before);
  expect(await falseAlarms(figure, "by period")).toEqual([5, 0]);
});
