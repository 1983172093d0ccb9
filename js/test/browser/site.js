// What the tests of the deployed site share.

import { cp, readdir, readFile, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { test as base } from "@playwright/test";
import { writeServiceWorker } from "../../../site/build/offline.js";
import { serve } from "../../build/serve.js";

export const test = base.extend({
  /** Starts servers that end with the test. */
  host: async ({ context: _ }, use) => {
    const servers = [];
    await use(async (...options) => {
      servers.push(await serve(...options));
      return servers.at(-1);
    });
    for (const server of servers) server.close();
  },
  /** A copy of the site, for a test to change. */
  folder: async ({ context: _ }, use, info) => {
    await cp("site/dist", info.outputPath("site"), { recursive: true });
    await use(info.outputPath("site"));
  },
});

/** GitHub Pages sends this with every file. */
export const CACHED = { "cache-control": "max-age=600" };

export const best = (page) => page.getByRole("table", { name: "Ranking" }).getByRole("rowheader").first();
export const saved = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

/** Rewrites every page and script under a folder. */
export async function editFiles(folder, edit) {
  for (const file of await readdir(folder, { recursive: true })) {
    if (/\.(html|js)$/.test(file))
      await writeFile(join(folder, file), edit(await readFile(join(folder, file), "utf8")));
  }
}

/** Gives files new names, as a build does when their hashes change. The old names are gone. */
export async function renameFiles(root, folder, names) {
  for (const name of names) await rename(join(folder, name), join(folder, `next-${name}`));
  await editFiles(root, (text) => names.reduce((text, name) => text.replaceAll(name, `next-${name}`), text));
}

/** Deploys a site with a new heading, in which every asset has a new name. Returns its version. */
export async function releaseSite(folder) {
  await renameFiles(folder, join(folder, "assets"), await readdir(join(folder, "assets")));
  await editFiles(folder, (text) => text.replace("<h1>", "<h1>Next: "));
  return writeServiceWorker(folder);
}
