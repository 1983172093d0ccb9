import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";
import { random, signalCsv } from "../tables.js";
import { seriousViolations } from "./axe.js";

let server;
test.beforeAll(async () => {
  server = await serve({ "/": "site/dist" });
});
test.afterAll(() => server.close());
test.beforeEach(({ page }) => page.goto(server.url));

const button = (page, name) => page.getByRole("button", { name }).first();
const ranked = (page) => page.getByRole("table", { name: "Ranking" }).locator(".name bdi");
const idle = (page) => expect(page.getByRole("progressbar")).toHaveCount(0);
const choose = (page, text, name = "table.csv") =>
  page.locator("input[type=file]").setInputFiles({ name, mimeType: "text/csv", buffer: Buffer.from(text) });

async function rankFile(page, text) {
  await choose(page, text);
  await button(page, /^Rank against/).click();
  await expect(ranked(page).first()).toBeVisible();
  await idle(page);
}

async function saved(page, name) {
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, name).click()]);
  return readFileSync(await download.path(), "utf8");
}

/** y depends on `main`, and on `a` and `b` together; `copy` leaks it. */
function story() {
  const draw = random(3);
  const rows = Array.from({ length: 900 }, (_, id) => {
    const [main, a, b, noise] = [draw(), draw(), draw(), draw()];
    const y = 3 * main + (a > 0.5 === b > 0.5) + draw() / 2;
    return [`u${id}`, ...[main, a, b, noise, 2 * y, y].map((value) => value.toFixed(4))].join(",");
  });
  return `id,main,a,b,noise,copy,y\n${rows.join("\n")}\n`;
}

test("from a file to a decision", async ({ page }) => {
  await rankFile(page, story());
  await expect(page.getByRole("heading", { name: "copy tells the most about y, but it may be a leak." })).toBeFocused();
  await button(page, 'Leave out "copy"').click();
  await expect(ranked(page)).toHaveText(["main", /^[ab]$/, /^[ab]$/, "noise", "id"]);

  await button(page, /^a only together with "b"/).click();
  await expect(page.getByText("Together with b", { exact: true })).toBeVisible();
  await page.getByText("All metrics").first().click();
  await button(page, "Pearson correlation").click();
  await button(page, "Pearson correlation").click();
  await expect(ranked(page).nth(3)).toHaveText("main");
  await page.getByRole("searchbox", { name: "Filter columns" }).fill("NOI");
  await expect(ranked(page)).toHaveText(["noise"]);

  await button(page, "Relations").click();
  await page.locator("figure", { hasText: "Working together" }).getByText("Numbers").click();
  await expect(page.getByRole("table", { name: "Working together" }).getByRole("rowheader").first()).toHaveText(
    /^(a and b|b and a)$/,
  );

  await button(page, /^Export/).click();
  await expect(page.getByText("What weights do for a model of nearest rows").first()).toBeVisible();
  const cut = (line) => line.split(",").filter((_, i) => [1, 2, 3, 6].includes(i));
  expect(await saved(page, "Save the table")).toBe(`\ufeff${story().trim().split("\n").map(cut).join("\n")}\n`);
  expect(await saved(page, "Save the clean table")).toMatch(/^\ufeff.*main.*,holdout__fold\n/);
  expect(JSON.parse(await saved(page, "Report as JSON")).settings.exclude).toEqual(["copy"]);
  expect(await saved(page, "Chart as SVG")).toMatch(/^<svg .*>main</s);
  await page.getByRole("combobox", { name: "Choose" }).selectOption({ label: "Best together (JMI)" });
  await page.getByLabel("How many").fill("1");
  await page.keyboard.press("Enter");
  await expect(page.getByRole("heading", { name: "1 of 5 columns chosen" })).toBeVisible();
  await button(page, "pandas and scikit-learn").click();
  await expect(page.getByLabel("Code")).toHaveValue(/"main"/);

  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(page.getByText("Chosen: main")).toBeVisible();
});

test("the file is read again for a kind, but not for a target or a setting", async ({ page }) => {
  await page.evaluate(() => {
    const { set } = Object.getOwnPropertyDescriptor(Worker.prototype, "onmessage");
    window.stages = [];
    Object.defineProperty(Worker.prototype, "onmessage", {
      set(handler) {
        this.addEventListener("message", ({ data }) => window.stages.push(data.stage));
        set.call(this, handler);
      },
    });
  });
  const reads = () => page.evaluate(() => window.stages.splice(0).includes("Reading"));
  await rankFile(page, signalCsv(3000, 30));
  expect(await reads()).toBe(true);
  await page.getByText("Target and settings").click();
  await page.getByLabel("Bins").fill("4");
  await page.getByLabel("Gain ratio", { exact: true }).check();
  await expect(page.getByRole("columnheader", { name: "Gain ratio" })).toBeVisible();
  await expect(page.getByRole("columnheader", { name: "Importance" })).toBeVisible();
  await page.getByRole("group", { name: "Possible targets" }).getByText("signal").click();
  await expect(ranked(page).first()).toHaveText("y");
  await idle(page);
  expect(await reads()).toBe(false);
  await button(page, "Data").click();
  await page.getByLabel("Kind of noise1", { exact: true }).selectOption("categorical");
  await expect.poll(reads).toBe(true);
});

test("a bad file is explained, and a good one follows", async ({ page }) => {
  await choose(page, "PK\x03\x04 a workbook");
  await expect(page.getByRole("alert")).toContainText("The workbook is damaged");
  await choose(page, "a,b,y\n1,2,u\n3,4\n5,6,v\n7,8,u\n");
  await expect(page.getByRole("alert")).toContainText("line 3 has 2");
  await page.getByLabel("Rows of the wrong length").selectOption({ label: "Fill as missing" });
  await expect(page.getByText("4 rows, 3 columns")).toBeVisible();
  await rankFile(page, signalCsv(300));
  await expect(page.getByRole("alert")).toHaveCount(0);
  await expect(ranked(page).first()).toHaveText("signal");
});

test("a note's button carries out its remedy, or opens the settings where only the user knows", async ({ page }) => {
  const rows = Array.from({ length: 200 }, (_, i) => {
    const size = i === 7 ? "oops" : i % 9;
    const ambiguousDate = `0${1 + (i % 9)}/02/2020`;
    return `u${i},${size},${ambiguousDate},${i % 2}`;
  });
  await choose(page, `id,size,day,y\n${rows.join("\n")}\n`);
  await button(page, "Read as labels").click();
  await expect(page.getByLabel("Kind of size")).toHaveValue("categorical");
  await button(page, /^Rank against/).click();
  await button(page, "Rank it anyway").click();
  await idle(page);
  await expect(button(page, /^id /)).not.toContainText("set aside");
  await button(page, "Change how it is read").click();
  await expect(page.getByRole("combobox", { name: "Dates" })).toBeVisible();
});

test("a sample that was cancelled while it loaded can be run again", async ({ page }) => {
  await page.locator("importances-explorer").evaluate((explorer, text) => {
    const file = new Promise((resolve) => {
      window.deliver = () => resolve(new Blob([text]));
    });
    explorer.samples = [{ id: "slow", title: "Slow", about: "", credit: "", target: "y", load: () => file }];
  }, signalCsv(300));
  await button(page, "Slow").click();
  await button(page, "Cancel").click();
  await page.evaluate(() => window.deliver());
  await button(page, "Run again").click();
  await expect(ranked(page).first()).toHaveText("signal");
});

test("encodings are offered with a preview", async ({ page }) => {
  await choose(page, Buffer.from("\xe3\xee\xf0\xee\xe4,y\n1,a\n2,a\n8,b\n9,b\n", "latin1"));
  await button(page, /Cyrillic.*город/).click();
  await button(page, "Rank against y").click();
  await expect(ranked(page)).toHaveText(["город"]);
});

test("a table can be pasted", async ({ page }) => {
  await page.getByText("Or paste a table").click();
  await page.getByRole("textbox").fill("x\ty\n1\ta\n2\ta\n8\tb");
  await button(page, "Read it").click();
  await expect(page.getByText("3 rows, 2 columns")).toBeVisible();
});

test("quick scores come first, and Relief can be cancelled or overtaken by another file", async ({ page }) => {
  await choose(page, signalCsv(40_000, 30));
  await button(page, /^Rank against/).click();
  await expect(page.getByRole("status")).toHaveText("Relief…");
  await expect(ranked(page).first()).toHaveText("signal");
  await button(page, "Cancel").click();
  await expect(page.getByRole("status")).toHaveText("Cancelled.");

  await button(page, "Run again").click();
  await expect(page.getByRole("status")).toHaveText("Relief…");
  const dataTransfer = await page.evaluateHandle(() => {
    const dropped = new DataTransfer();
    dropped.items.add(new File(["other,y\n1,a\n2,a\n8,b\n9,b\n"], "second.csv"));
    return dropped;
  });
  await page.getByRole("navigation", { name: "Steps" }).dispatchEvent("drop", { dataTransfer });
  await button(page, "Rank against y").click();
  await idle(page);
  await expect(ranked(page)).toHaveText(["other"]);
});

test("names and labels stay text", async ({ page }) => {
  const [markup, formula] = ["<img src=x onerror=alert(1)></svg>", "=cmd|'/c calc'!A1"];
  const rows = Array.from(
    { length: 60 },
    (_, i) => `${i % 3 ? "<b>x</b>" : "<i>"},${(i * 7) % 11},${i % 3 ? "<script>" : "&amp;"}`,
  );
  await rankFile(page, `${markup},${formula},y\n${rows.join("\n")}`);
  await expect(ranked(page)).toHaveText([markup, formula]);
  await ranked(page).first().click();
  const chart = await saved(page, /^Save SVG: y by/);
  const tags = await page.evaluate(
    (text) => [
      ...new Set(
        Array.from(
          new DOMParser().parseFromString(text, "image/svg+xml").querySelectorAll("*"),
          (node) => node.localName,
        ),
      ),
    ],
    chart,
  );
  expect(tags.sort()).toEqual(["g", "rect", "svg", "text", "title"]);
  await expect(page.locator("importances-explorer").locator("img, script, i")).toHaveCount(0);
  await button(page, /^Export/).click();
  expect(await saved(page, "Scores as CSV")).not.toMatch(/(^|,)"?=/m);
});

for (const [colorScheme, width] of [
  ["light", 1200],
  ["dark", 360],
]) {
  test(`every screen is accessible and fits: ${colorScheme}, ${width} px`, async ({ page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize({ width, height: 800 });
    const check = async () => {
      await idle(page);
      expect(await seriousViolations(page)).toEqual([]);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(width);
    };
    await check();
    await choose(page, story().replace("noise", "a_very_long_name_".repeat(6)));
    await page.getByText("How the file is read").click();
    await check();
    await button(page, /^Rank against/).click();
    await button(page, /^a only together/).click();
    await page.getByText("Target and settings").click();
    await check();
    for (const step of ["Relations", /^Export/]) {
      await button(page, step).click();
      await expect(page.locator("figure").first()).toBeVisible();
      await check();
    }
  });
}
