import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { DATA, expectChart, test } from "./fixtures.js";
import { generatorEnv, hasMaterial, hasSphinx } from "./generators.js";
import { follow, write } from "./recipes.js";

test.describe("MkDocs Material", () => {
  test.skip(!hasMaterial(), "mkdocs and mkdocs-material are not installed");
  let server;

  test.beforeEach(async ({ page, project, host }) => {
    await write(project, "docs/data.csv", DATA);
    await follow("MkDocs Material", project, generatorEnv);
    const site = join(project, "site");
    const sitemap = {
      body: await readFile(join(site, "sitemap.xml"), "utf8"),
      headers: { "content-type": "text/xml" },
    };
    server = await host({ "/": site, "/sitemap.xml": sitemap });
    // Instant navigation takes only the links that the sitemap lists.
    sitemap.body = sitemap.body.replaceAll("https://example.org", server.url);
    await page.goto(server.url);
    await expectChart(page);
  });

  test("instant navigation draws there and back, with one download", async ({ page }) => {
    const metric = () => page.locator("importances-chart").evaluate((chart) => chart.metric);
    const loaded = await page.evaluate(() => performance.timeOrigin);
    await page.getByRole("link", { name: "See the figures" }).click();
    await expect.poll(metric).toBe("mi");
    await expectChart(page);
    await page.goBack();
    await expect.poll(metric).toBe("importance");
    await expectChart(page);
    expect(await page.evaluate(() => performance.timeOrigin)).toBe(loaded);
    expect(server.requests.filter((request) => request.endsWith(".wasm"))).toHaveLength(1);
  });

  test("hotkeys do not fire from the elements' fields", async ({ page }) => {
    const search = page.getByRole("textbox", { name: "Search" });
    await page.goto(`${server.url}/figures/`);
    await page.locator("importances-explorer").scrollIntoViewIfNeeded();
    await page.getByText("Or paste a table").click();
    const box = page.locator("importances-explorer textarea");
    await box.pressSequentially("s/n,p.f");
    await expect(box).toHaveValue("s/n,p.f");
    await expect(box).toBeFocused();

    const lesson = page.locator("importances-lesson");
    await lesson.scrollIntoViewIfNeeded();
    for (const control of [lesson.getByRole("slider").first(), lesson.getByRole("button").first()]) {
      await control.pressSequentially("s/np");
      await expect(control).toBeFocused();
    }
    await expect(page).toHaveURL(`${server.url}/figures/`);

    // Outside the elements they do fire.
    await page.getByRole("heading", { name: "Figures", level: 1 }).click();
    await page.keyboard.press("s");
    await expect(search).toBeFocused();
  });

  test("the chart follows the palette", async ({ page }) => {
    const style = (selector, name) =>
      page
        .locator(selector)
        .first()
        .evaluate((element, name) => getComputedStyle(element)[name], name);
    const light = await style("article", "color");
    expect(await style("importances-chart svg text:not(.faint)", "fill")).toBe(light);
    await page.getByTitle("Dark").click();
    await expect.poll(() => style("article", "color")).not.toBe(light);
    const dark = await style("article", "color");
    expect(await style("importances-chart svg text:not(.faint)", "fill")).toBe(dark);
    expect(await style("importances-chart figcaption", "color")).toBe(dark);
    expect(await style("importances-chart figcaption", "fontFamily")).toBe(await style("article", "fontFamily"));
  });
});

test("Sphinx", async ({ page, project, host }) => {
  test.skip(!hasSphinx(), "Sphinx is not installed");
  await write(project, "source/_static/data.csv", DATA);
  await follow("Sphinx", project, generatorEnv);
  await page.goto((await host({ "/": join(project, "build") })).url);
  await expectChart(page);
});
