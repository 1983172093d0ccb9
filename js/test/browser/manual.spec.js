import { readdirSync, readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { expect } from "@playwright/test";
import { best, test } from "./site.js";

const DOCS = readdirSync("docs").filter((name) => name.endsWith(".md"));
const PAGES = ["embed.html", "docs/", ...DOCS.map((name) => `docs/${name.replace(".md", ".html")}`)];

test("the docs and the Embed page fit a phone, and their links lead somewhere", async ({ page, host }) => {
  const home = `${(await host({ "/tools/": "site/dist" })).url}/tools/`;
  await page.setViewportSize({ width: 320, height: 640 });
  const links = new Set();
  for (const path of PAGES) {
    await page.goto(home + path);
    await expect(page.getByRole("heading", { level: 1 })).toHaveCount(1);
    expect(await page.evaluate(() => document.documentElement.scrollWidth), path).toBe(320);
    const found = await page.evaluate(() =>
      Array.from(document.querySelectorAll("main :is(a, img)"), (element) => element.href ?? element.src),
    );
    for (const link of found) links.add(link);
  }
  expect(links).toContain(`${home}docs/hosts.html#install`);
  for (const link of [...links].filter((link) => link.startsWith(new URL(home).origin))) {
    const response = await fetch(link);
    expect(response.status, link).toBe(200);
    const { hash } = new URL(link);
    if (hash) expect.soft((await response.text()).includes(`id="${hash.slice(1)}"`), link).toBe(true);
  }
});

test("the single file carries every notice", async ({ page }) => {
  await page.goto(pathToFileURL("site/dist/importances.html").href);
  await page.getByText("Licences and notices").click();
  const notices = await page.locator(".notices pre").textContent();
  expect(notices).toBe(readFileSync("dist/LICENSES.txt", "utf8").replaceAll("\r\n", "\n"));
  expect(notices).toMatch(/The Go Authors.*The Gonum Authors/s);
});

test("the countries are ranked, with their licence", async ({ page, host }) => {
  await page.goto(`${(await host({ "/": "site/dist" })).url}/?sample=countries`);
  await expect(best(page)).toContainText("income");
  await expect(page.locator("importances-explorer")).toContainText("CC BY 4.0");
});

test("the Privacy page names each page that may connect to another site", () => {
  const pages = readdirSync("site/dist", { recursive: true }).filter((path) => path.endsWith(".html"));
  const policyOf = (path) => /Security-Policy" content="(.*?)"/.exec(readFileSync(`site/dist/${path}`, "utf8"))[1];
  const wider = pages.filter((path) => !/connect-src '(self|none)';/.test(policyOf(path)));
  expect(wider).toEqual(["frame/chart.html"]);
  expect(readFileSync("site/dist/privacy.html", "utf8")).toContain(wider[0]);
});
