import { symlink } from "node:fs/promises";
import { join } from "node:path";
import { createServer } from "vite";
import { expectChart, JSON_DATA, test } from "./fixtures.js";
import { CHECKOUT, follow, write } from "./recipes.js";

test.beforeEach(async ({ project }) => {
  for (const name of ["vite", "webpack"]) {
    await symlink(join(CHECKOUT, "node_modules/.bin", name), join(project, "node_modules/.bin", name));
  }
});

test("Vite's dev server", async ({ page, project, host: _host }) => {
  await write(project, "public/data.csv", JSON_DATA);
  await follow("Vite", project);
  const vite = await createServer({ root: project, logLevel: "warn", server: { host: "127.0.0.1", port: 0 } });
  try {
    await vite.listen();
    await page.goto(vite.resolvedUrls.local[0]);
    await expectChart(page);
  } finally {
    await vite.close();
  }
});

test("Vite's build", async ({ page, project, host }) => {
  await write(project, "public/data.csv", JSON_DATA);
  await follow("Vite", project);
  await page.goto((await host({ "/": join(project, "dist") })).url);
  await expectChart(page);
});

test("webpack's build", async ({ page, project, host }) => {
  await write(project, "dist/data.csv", JSON_DATA);
  await follow("webpack", project);
  await page.goto((await host({ "/": join(project, "dist") })).url);
  await expectChart(page);
});
