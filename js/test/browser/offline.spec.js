import { readdir, readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { expect } from "@playwright/test";
import { best, CACHED, releaseSite, saved, test } from "./site.js";

const engineIn = async (folder) =>
  `/assets/${(await readdir(join(folder, "assets"))).find((name) => /wasm$/.test(name))}`;

/** Installs the service worker that the server has now, and tells how that ended. */
function install(page) {
  return page.evaluate(async () => {
    const registration = await navigator.serviceWorker.register("sw.js");
    if (!registration.installing) await registration.update();
    const worker = registration.installing ?? registration.waiting ?? registration.active;
    while (!["activated", "redundant"].includes(worker.state)) {
      await new Promise((changed) => worker.addEventListener("statechange", changed, { once: true }));
    }
    return worker.state;
  });
}

async function expectWorksOffline(page, server) {
  server.close();
  await page.context().setOffline(true);
  await page.goto(`${server.url}/?sample=leak`);
  await expect(best(page)).toContainText("collections_status");
}

const WRONG_FILES = {
  "half uploaded": (whole) => whole.subarray(0, whole.length / 2),
  "answered with a page": () => "<!doctype html><title>Importances</title>",
};

for (const [fault, spoil] of Object.entries(WRONG_FILES)) {
  test(`an engine that is ${fault} is not kept, and the next visit recovers`, async ({ page, folder, host }) => {
    const path = join(folder, await engineIn(folder));
    const whole = await readFile(path);
    await writeFile(path, spoil(whole));
    const server = await host({ "/": folder }, CACHED);
    await page.goto(`${server.url}/privacy.html`);
    expect(await install(page)).toBe("redundant");

    await writeFile(path, whole);
    await page.reload();
    await saved(page);
    await expectWorksOffline(page, server);
  });
}

test("a deploy mends an offline copy that is already spoilt", async ({ page, folder, host }) => {
  const server = await host({ "/": folder });
  await page.goto(`${server.url}/privacy.html`);
  await saved(page);
  await releaseSite(folder);
  const spoil = async (url) => (await caches.open((await caches.keys())[0])).put(url, new Response("<!doctype html>"));
  await page.evaluate(spoil, await engineIn(folder));
  expect(await install(page)).toBe("activated");
  await expectWorksOffline(page, server);
});

test("offline, a folder opens without its slash, and the docs are there", async ({ page, context, host }) => {
  const server = await host({ "/tools/": "site/dist" });
  await page.goto(`${server.url}/tools/privacy.html`);
  await saved(page);
  server.close();
  await context.setOffline(true);

  await page.goto(`${server.url}/tools/learn`);
  await expect(page).toHaveURL(`${server.url}/tools/learn/`);
  await page.getByRole("navigation", { name: "Site" }).getByRole("link", { name: "Docs" }).click();
  await page.getByRole("link", { name: "Command line" }).click();
  await expect(page.getByRole("main")).toContainText("--target");
});
