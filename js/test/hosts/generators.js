// Finds the site generators. Run by itself, it installs those that are missing.

import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { aptInstall, onPath } from "../../build/browsers.js";

export const hasSphinx = () => Boolean(onPath("sphinx-build"));

/** MkDocs lists its installed themes in its help. */
export const hasMaterial = () => /material/.test(spawnSync("mkdocs", ["build", "--help"]).stdout ?? "");

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  for (const [found, ...packages] of [
    [hasMaterial, "mkdocs", "mkdocs-material"],
    [hasSphinx, "python3-sphinx"],
  ]) {
    try {
      if (!found()) aptInstall(...packages);
    } catch (error) {
      console.warn(error.message);
    }
    if (!found()) console.warn(`Could not install ${packages.join(" and ")}, so that host's tests will be skipped.`);
  }
}
