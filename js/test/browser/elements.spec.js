import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";
import { examples } from "../examples.js";
import { signalCsv } from "../tables.js";
import { seriousViolations } from "./axe.js";

const CHART = '<importances-chart src="penguins.csv" target="Species"></importances-chart>';

let server;
test.afterEach(() => server.close());

async function visit(page, body, routes = {}) {
  const script = '<script type="module" src="dist/elements.js"></script>';
  server = await serve({
    "/": { body: `<!doctype html><html lang="en"><title>Host</title>${script}<body>${body}` },
    "/dist/": "dist",
    "/site/": "site/dist",
    "/penguins.csv": { body: readFileSync("site/dist/samples/penguins.csv") },
    ...routes,
  });
  await page.goto(server.url);
}

const labels = (within) => within.locator("[part=label]");
const fetched = (name) => server.requests.filter((line) => line.includes(name)).length;

for (const [i, html] of examples("docs/elements.md", "html").entries()) {
  test(`example ${i + 1} of the docs draws`, async ({ page }) => {
    await visit(page, html);
    const within = html.includes("<iframe") ? page.frameLocator("iframe") : page;
    await expect(within.locator("figure, [aria-busy=false], [part=drop]")).toHaveCount(
      html.match(/<(importances|iframe)/g).length,
    );
    await expect(within.getByRole("alert")).toHaveCount(0);
    if (html.includes("teal")) await expect(page.locator("[part=bar]").first()).toHaveCSS("fill", "rgb(0, 128, 128)");
  });
}

test("a chart's attributes, text and data are live, and it fires events", async ({ page }) => {
  await visit(page, CHART);
  const chart = page.locator("importances-chart");
  await expect(labels(chart).first()).toHaveText(/^Flipper/);
  expect(await seriousViolations(page)).toEqual([]);
  const after = (change, argument) =>
    chart.evaluate(
      (element, [code, given]) =>
        new Promise((done) => {
          element.addEventListener("result", ({ detail }) => done(detail.features[0].name));
          element.addEventListener("error", ({ detail }) => done(detail.code));
          new Function(`return ${code}`)()(element, given);
        }),
      [String(change), argument],
    );
  expect(await after((e) => e.setAttribute("target", "Island"))).toBe("Species");
  expect(await after((e) => e.setAttribute("target", "Iland"))).toBe("unknown-column");
  await expect(chart.getByRole("alert")).toContainText('Did you mean "Island"');
  expect(await after((e) => e.setAttribute("src", "gone.csv"))).toBe("unreadable");
  await expect(chart.getByRole("alert")).toContainText("gone.csv could not be fetched: the server answered 404");
  expect(await after((e, text) => Object.assign(e, { src: "", target: "y", textContent: text }), signalCsv(200))).toBe(
    "signal",
  );
  expect(await after((e) => Object.assign(e, { data: { "<i>x": [1, 2, 8, 9], y: [..."aabb"] } }))).toBe("<i>x");
  await expect(labels(chart)).toHaveText(["<i>x"]);
});

test("ten charts wait for the viewport, share one engine, and move nothing", async ({ page }) => {
  let workers = 0;
  page.on("worker", () => workers++);
  await page.setViewportSize({ width: 800, height: 3400 });
  // Without helpers, any second worker would be a second chart's own.
  const chart = CHART.replace(">", ` options='{"workers": 1}'>`);
  await visit(page, `<div style="height: 6000px"></div>${chart.repeat(10)}<p>End</p>`);
  await expect(page.getByRole("status")).toHaveCount(10);
  const height = () => page.evaluate(() => document.body.scrollHeight);
  const before = await height();
  expect([fetched(".wasm"), fetched(".csv"), workers]).toEqual([0, 0, 0]);
  await page.getByText("End").scrollIntoViewIfNeeded();
  await expect(page.locator("figure")).toHaveCount(10);
  expect([fetched(".wasm"), workers, await height()]).toEqual([1, 1, before]);
});

test("a removed chart ends its work, and works again when put back", async ({ page }) => {
  await visit(page, '<importances-chart target="y" metric="relieff"></importances-chart>');
  const chart = await page.locator("importances-chart").elementHandle();
  await chart.evaluate(
    (element, data) =>
      new Promise((started) =>
        Object.assign(element, {
          data,
          options: { exact: true, workers: 1, onProgress: ({ stage }) => stage === "ReliefF" && started() },
        }),
      ),
    signalCsv(100_000, 12),
  );
  await chart.evaluate((element) => element.remove());
  await expect.poll(() => page.workers().length, { timeout: 4000 }).toBe(0);
  await chart.evaluate((element, data) => document.body.append(Object.assign(element, { data })), signalCsv(200));
  await expect(labels(page).first()).toHaveText("signal");
});

test("elements take the host's font and colour, and nothing else; and no global is set", async ({ page }) => {
  const text = "font: italic 40px/4 serif; text-transform: uppercase; white-space: pre";
  const colours = "color: rgb(240, 230, 220); background: black";
  await visit(page, `<div style="${text}; ${colours}">${CHART}</div>`);
  const label = labels(page).first();
  for (const [property, value] of [
    ["font-family", "serif"],
    ["fill", "rgb(240, 230, 220)"],
    ["text-transform", "none"],
    ["font-style", "normal"],
  ]) {
    await expect(label).toHaveCSS(property, value);
  }
  expect(await page.evaluate(() => [typeof Go, typeof fs, typeof process, document.styleSheets.length])).toEqual([
    "undefined",
    "undefined",
    "undefined",
    0,
  ]);
});

for (const font of ["serif", "monospace"]) {
  test(`a chart cuts names by their measured width: ${font}`, async ({ page }) => {
    const names = ["W".repeat(30), "顧客".repeat(15), "i".repeat(12)];
    const csv = `${names},y\n1,2,1,a\n2,1,2,a\n8,9,1,b\n9,8,2,b`;
    const style = `width: 360px; font-family: ${font}; --importances-font-size: 18px`;
    await visit(page, `<importances-chart target="y" style="${style}">${csv}</importances-chart>`);
    await expect(labels(page)).toHaveCount(3);
    expect((await labels(page).allTextContents()).sort()).toEqual([
      expect.stringMatching(/^W+…$/),
      names[2],
      expect.stringMatching(/^[顧客]+…$/),
    ]);
    const chart = await page.locator("importances-chart").boundingBox();
    for (const label of await labels(page).all()) expect((await label.boundingBox()).x).toBeGreaterThanOrEqual(chart.x);
  });
}

test("the site's page shows each element live beside its snippet", async ({ page }) => {
  await visit(page, "");
  await page.goto(`${server.url}/site/embed.html`);
  await expect(page.locator("pre").first()).toContainText(`${server.url}/site/dist/elements.js`);
  for (const [name, sign] of [
    ["chart", "figure"],
    ["lesson", "[aria-busy=false]"],
    ["explorer", "[part=drop]"],
  ]) {
    await page.locator(`importances-${name}`).scrollIntoViewIfNeeded();
    await expect(page.locator(`importances-${name}`).locator(sign)).toBeVisible();
  }
  expect((await page.request.get(`${server.url}/site/dist/elements.js`)).ok()).toBe(true);
});

const inline = (attributes, csv) => `<importances-chart target="y" ${attributes}>${csv}</importances-chart>`;
const tryAgain = (page) => page.getByRole("button", { name: "Try again", exact: true });

test("a property that is assigned to itself before the definition leaves its attribute in force", async ({ page }) => {
  await visit(page, `${CHART}<script>const e = document.body.firstChild; e.src = e.src; e.target = e.target</script>`);
  await expect(labels(page).first()).toHaveText(/^Flipper/);
});

test("elements have a width where their place fits its content, and still fit a phone", async ({ page }) => {
  const elements = [
    CHART,
    "<importances-lesson></importances-lesson>",
    "<importances-explorer></importances-explorer>",
  ];
  const places = (element) => `<div style="display: flex">${element}</div><table><td>${element}</table>
    <figure style="width: fit-content; margin: 0">${element}<figcaption>Short</figcaption></figure>`;
  await visit(page, elements.map(places).join(""));
  const widths = () => page.locator("[part=root]").evaluateAll((roots) => roots.map((root) => root.offsetWidth));
  await expect.poll(widths).toEqual(Array(9).fill(640));
  await page.setViewportSize({ width: 360, height: 700 });
  for (const width of await widths()) expect(width > 320 && width <= 344, `${width} px`).toBe(true);
});

test("figures that were never scrolled to are ready for a print", async ({ page }) => {
  await visit(page, `${CHART}<div style="height: 9000px"></div>${CHART}<importances-lesson></importances-lesson>`);
  await expect(page.locator("importances-chart figure")).toHaveCount(2);
  await expect(page.locator("importances-lesson [aria-busy=false]")).toHaveCount(1);
});

test("a print before anything has loaded says so, and the next has the figure", async ({ page }) => {
  await visit(page, `<div style="height: 9000px"></div>${CHART}`);
  await page.emulateMedia({ media: "print" });
  await expect(page.getByText("print again")).toBeVisible();
  await page.pdf();
  await expect(page.locator("figure")).toHaveCount(1);
});

test("an iframe takes options, and the docs' snippet fits a phone", async ({ page }) => {
  const snippet = examples("docs/elements.md", "html").find((html) => html.includes("<iframe"));
  const address = "/greek.csv&target=y&options={%22encoding%22:%22windows-1253%22}";
  // In Windows-1253, the bytes E1 and E2 are alpha and beta.
  const body = Buffer.from(signalCsv(200).replace("signal", "\xe1\xe2"), "latin1");
  await page.setViewportSize({ width: 360, height: 700 });
  await visit(page, snippet.replace(/\.\.\/samples[^"]+/, address), { "/greek.csv": { body } });
  await expect(labels(page.frameLocator("iframe")).first()).toHaveText("αβ");
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);
});

for (const file of ["importances.wasm", "penguins.csv"]) {
  test(`a hanging download is named, and can be tried again: ${file}`, async ({ page }) => {
    await page.clock.install();
    await page.route(`**/${file}`, () => {}, { times: 1 });
    await Promise.all([page.waitForRequest(`**/${file}`), visit(page, CHART)]);
    await page.clock.fastForward(31_000);
    await expect(page.getByRole("alert")).toContainText("nothing arrived for 30 seconds");
    await tryAgain(page).click();
    await expect(labels(page).first()).toHaveText(/^Flipper/);
  });
}

test("a cut download is named, and one button brings back every element", async ({ page }) => {
  const whole = readFileSync("dist/importances.wasm");
  const headers = { "content-length": whole.length, connection: "close" };
  const wasm = { body: whole.subarray(0, 100_000), headers };
  await visit(page, `${CHART}<importances-lesson></importances-lesson>`, { "/dist/importances.wasm": wasm });
  await expect(page.getByRole("alert")).toHaveText([/the download broke off/, /the download broke off/]);
  wasm.body = whole;
  await tryAgain(page).first().click();
  await expect(labels(page).first()).toHaveText(/^Flipper/);
  await expect(page.getByRole("alert")).toHaveCount(0);
});

test("the explorer keeps its file and carries on after the engine did not arrive", async ({ page }) => {
  await page.route("**/*.wasm", (route) => route.abort());
  await visit(page, "<importances-explorer></importances-explorer>");
  const file = { name: "signal.csv", mimeType: "text/csv", buffer: Buffer.from(signalCsv(200)) };
  await page.locator("input[type=file]").setInputFiles(file);
  await expect(page.getByRole("alert")).toContainText("could not be fetched");
  await page.unrouteAll();
  await tryAgain(page).click();
  await expect(page.getByText("noise1").filter({ visible: true }).first()).toBeVisible();
  await expect(tryAgain(page)).toHaveCount(0);
});

for (const chunk of ["define", "drawing"]) {
  test(`code that does not arrive is named, with a way to try again: ${chunk}`, async ({ page }) => {
    await page.route(`**/*${chunk}*.js`, (route) => route.abort());
    await visit(page, CHART);
    await expect(page.getByRole("alert")).toContainText("did not arrive");
    await page.unrouteAll();
    await page.getByRole("button", { name: "Reload the page" }).click();
    await expect(labels(page).first()).toHaveText(/^Flipper/);
  });
}

test("a chart that cannot be drawn as asked names the cause", async ({ page }) => {
  const cases = [
    ['metric="pearson"', /No column has a score by Pearson.*two/],
    ['options="{bins: 5}"', /options is not valid JSON/],
    ['options="[1]"', /must be an object/],
    ['show="pie"', /Choose from ranking, short-list, effects/],
    ['show="effects" metric="mi"', /Leave out the metric/],
  ];
  await page.setViewportSize({ width: 800, height: 2400 });
  await visit(page, cases.map(([attributes]) => CHART.replace(">", ` ${attributes}>`)).join(""));
  await expect(page.getByRole("alert")).toHaveText(cases.map(([, message]) => message));
});

test("both lists of excluded columns count, and a column without a score is named, not drawn", async ({ page }) => {
  const csv = "a,b,c,hue,y\n1,2,1,red,1.5\n2,1,2,blue,2.5\n8,9,4,green,4.1\n9,8,3,red,3.2\n7,7,6,blue,7.7";
  await visit(page, inline(`metric="pearson" exclude="a" options='{"exclude": ["b"]}'`, csv));
  await expect(labels(page)).toHaveText(["c"]);
  await expect(page.locator("[part=notes]")).toContainText(/No score by Pearson.*: hue\./);
});

for (const attributes of ["", 'metric="mi"', 'show="short-list"', 'show="effects"']) {
  test(`a leak shows before a smaller warning: ${attributes || "ranking"}`, async ({ page }) => {
    const [header, ...rows] = signalCsv(300).trim().split("\n");
    const lines = rows.map((row) => `${row},${row.endsWith("yes") ? "paid" : "unpaid"}`);
    await visit(page, inline(attributes, [`${header},status`, ...lines, "1,2"].join("\n")));
    await expect(page.locator("[part=notes] b")).toContainText("status");
    await expect(page.locator("[part=notes] summary")).toHaveText("1 more warning");
  });
}

test("a response or a stream outlasts a change, and null falls back on src", async ({ page }) => {
  await visit(page, CHART);
  const chart = page.locator("importances-chart");
  for (const kind of ["response", "stream"]) {
    await chart.evaluate(
      (element, [kind, csv]) => {
        const response = new Response(csv);
        Object.assign(element, { data: kind === "stream" ? response.body : response, target: "y", top: 3 });
      },
      [kind, signalCsv(200)],
    );
    await expect(labels(page)).toHaveText(["signal", /noise/, /noise/]);
    await chart.evaluate((element) => element.setAttribute("top", "1"));
    await expect(labels(page)).toHaveText(["signal"]);
  }
  await chart.evaluate((element) => Object.assign(element, { data: null, target: "Species" }));
  await expect(labels(page)).toHaveText([/^Flipper/]);
});

test("a chart has a key, and shows the short list or the effects", async ({ page }) => {
  await visit(page, inline("", signalCsv(400)));
  const chart = page.locator("importances-chart");
  await expect(chart.locator("[part=key] span")).toHaveText(["95% interval", "How far chance reaches"]);
  await chart.evaluate((element) => element.setAttribute("show", "short-list"));
  await expect(labels(chart)).toHaveText(["signal", "Together", "Unexplained"]);
  expect(await seriousViolations(page)).toEqual([]);
  await chart.evaluate((element) => element.setAttribute("show", "effects"));
  await expect(labels(chart)).toHaveText(["signal"]);
  await expect(chart.locator("li")).toContainText(await chart.evaluate(({ report }) => report.features[0].effect.text));
  expect(await seriousViolations(page)).toEqual([]);
});
