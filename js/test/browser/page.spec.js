import { expect, test } from "@playwright/test";
import { serve } from "../../build/serve.js";
import { signalCsv } from "../tables.js";

test("ranks a local file, and requests only the site's own files", async ({ page, context }) => {
  const server = await serve({ "/": "site/dist" });
  const requests = [];
  context.on("request", (request) => requests.push(request));
  await page.goto(server.url);
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "private.csv", mimeType: "text/csv", buffer: Buffer.from(signalCsv(400)) });
  await page.getByLabel("Target").selectOption("y");
  await expect(page.getByRole("rowheader").first()).toHaveText("signal");
  await expect(page.getByRole("rowheader")).toHaveCount(3);

  for (const request of requests) {
    expect(request.method()).toBe("GET");
    expect(
      request
        .url()
        .replace(/^blob:/, "")
        .startsWith(server.url),
    ).toBe(true);
  }
  for (const line of server.requests) expect(line).toMatch(/^GET \/(assets\/[\w.-]+)?$/);
  server.close();
});

test("offers encodings with a preview", async ({ page }) => {
  const server = await serve({ "/": "site/dist" });
  await page.goto(server.url);
  const buffer = Buffer.from("\xe3\xee\xf0\xee\xe4,y\n1,a\n2,a\n8,b\n9,b\n", "latin1");
  await page.locator("input[type=file]").setInputFiles({ name: "cities.csv", mimeType: "text/csv", buffer });
  await page.getByRole("button", { name: /Cyrillic.*город/ }).click();
  await page.getByLabel("Target").selectOption("y");
  await expect(page.getByRole("rowheader")).toHaveText(["город"]);
  server.close();
});
