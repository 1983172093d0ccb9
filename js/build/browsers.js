// Finds the browsers that tests and benchmarks drive. Run by itself, it installs those that are missing.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @param {string[]} names of programs, or their full paths
 * @returns {string | undefined}
 */
export function onPath(...names) {
  const folders = ["", ...(process.env.PATH ?? "").split(delimiter)];
  return names.flatMap((name) => folders.map((folder) => join(folder || "/", name))).find(existsSync);
}

/** @returns {string | undefined} nothing if Playwright's own build is to be used */
export function chromiumPath() {
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome", mac);
}

/**
 * Installs Debian packages, if this is a system and a user that can.
 * @param {string[]} packages
 * @returns {boolean}
 */
export function aptInstall(...packages) {
  if (!onPath("apt-get") || process.getuid?.() !== 0) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  execFileSync("apt-get", ["update", "-qq"], { stdio: "inherit", env });
  execFileSync("apt-get", ["install", "-qq", "-y", ...packages], { stdio: "inherit", env });
  return true;
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (!chromiumPath() && !aptInstall("chromium")) {
    execFileSync("playwright", ["install", "chromium"], { stdio: "inherit" });
  }
}
