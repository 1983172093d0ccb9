// Finds the browsers that tests and benchmarks drive. Run by itself, it sees to those that are missing.

import { execFileSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";

/**
 * @param {string[]} names of programs, or their full paths
 * @returns {string | undefined} the path of the first that exists
 */
export function onPath(...names) {
  const pathFolders = (process.env.PATH ?? "").split(delimiter).filter(Boolean);
  // Joined to the root, a full path stays as it is.
  const folders = ["/", ...pathFolders];
  const candidates = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  return candidates.find(existsSync);
}

/** @returns {string | undefined} nothing if Playwright's own build is to be used */
export function chromiumPath() {
  const mac = "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome";
  return process.env.CHROMIUM ?? onPath("chromium", "chromium-browser", "google-chrome", mac);
}

/** @returns {string | undefined} a stock Firefox, if there is one */
export function firefoxPath() {
  return process.env.FIREFOX ?? onPath("firefox-esr", "firefox", "/Applications/Firefox.app/Contents/MacOS/firefox");
}

/** @returns {boolean} whether WebKitGTK's driver is there, with a display to run it on */
export function hasWebKit() {
  return ["WebKitWebDriver", "xvfb-run"].every((name) => onPath(name));
}

/**
 * Installs Debian packages, if INSTALL_SYSTEM_PACKAGES=1 asks for that, and this is a system and a user that can.
 * @param {string[]} packages
 * @returns {boolean}
 */
export function aptInstall(...packages) {
  if (process.env.INSTALL_SYSTEM_PACKAGES !== "1") return false;
  if (!onPath("apt-get") || process.getuid?.() !== 0) return false;
  const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
  execFileSync("apt-get", ["update", "-qq"], { stdio: "inherit", env });
  execFileSync("apt-get", ["install", "-qq", "-y", "--no-install-recommends", ...packages], { stdio: "inherit", env });
  return true;
}

/**
 * @param {string[]} packages
 * @returns {boolean} false also where apt has no such package, as with Firefox on Ubuntu
 */
function tryAptInstall(...packages) {
  try {
    return aptInstall(...packages);
  } catch {
    return false;
  }
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  if (!chromiumPath() && !aptInstall("chromium")) {
    console.warn("No Chromium was found, so Playwright's is used. On Debian, INSTALL_SYSTEM_PACKAGES=1 installs one.");
    execFileSync("node_modules/.bin/playwright", ["install", "chromium"], { stdio: "inherit" });
  }
  if (!firefoxPath() && !tryAptInstall("firefox-esr")) {
    console.warn("No Firefox was found, so its tests will be skipped. Install it, or set FIREFOX to its path.");
  }
  if (!hasWebKit() && !tryAptInstall("webkit2gtk-driver", "xvfb", "xauth")) {
    console.warn("No WebKit was found, so its tests will be skipped. They need webkit2gtk-driver, xvfb and xauth.");
  }
}
