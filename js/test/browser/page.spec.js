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
