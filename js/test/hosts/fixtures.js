import { mkdtemp } from "node:fs/promises";
import { join } from "node:path";
import { test as base, expect } from "@playwright/test";
import { csvParse } from "d3-dsv";
import { serve } from "../../build/serve.js";
import { signalCsv } from "../tables.js";
import { follow, run, write } from "./recipes.js";

export const DATA = signalCsv(300);

/** The same table as JSON, which makes a host load the readers of other formats too. */
export const JSON_DATA = JSON.stringify(csvParse(DATA));

export const test = base.extend({
  /** An npm project outside the checkout, with nothing installed. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern.
  async empty({}, use) {
    const folder = await mkdtemp(join(process.env.HOSTS_SCRATCH, "project-"));
    await run("npm init -y", folder);
    await write(folder, "data.csv", DATA);
    await run("cp ../importances-*.tgz .", folder);
    await use(folder);
  },

  /** The same, with the packed package installed. */
  async project({ empty }, use) {
    await follow("Into a project", empty);
    await use(empty);
  },

  /** Starts servers. The test fails if its page throws, or asks anything of an address that is not local. */
  async host({ page }, use) {
    const [servers, faults] = [[], []];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("request", (request) => {
      if (!/^(data:|(blob:)?http:\/\/127\.0\.0\.1:)/.test(request.url())) faults.push(request.url());
    });
    await use(async (routes, headers) => {
      const server = await serve(routes, headers);
      servers.push(server);
      return server;
    });
    for (const server of servers) server.close();
    expect(faults).toEqual([]);
  },
});

/** Waits for the chart to draw DATA, with its one informative column first. */
export async function expectChart(page) {
  const chart = page.locator("importances-chart");
  await expect(chart.locator("figure, [role=alert]")).toContainText("What tells about y");
  await expect(chart.locator("svg .bar").first()).toBeVisible();
  await expect(chart.locator("tbody tr").first()).toContainText("signal");
}
