// Finds the site generators. Run by itself, it installs their current releases from conda-forge into .cache/.

import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { fileURLToPath } from "node:url";
import { CHECKOUT, userEnv } from "./recipes.js";

const PACKAGES = ["mkdocs-material>=9.7", "sphinx>=9.1"];
const FOLDER = join(CHECKOUT, ".cache/generators");

/** Finds the installed generators first, and then any that the machine has. */
export const generatorEnv = { PATH: [join(FOLDER, "bin"), userEnv.PATH].join(delimiter) };

const printed = (program, ...args) => spawnSync(program, args, { env: { ...userEnv, ...generatorEnv } }).stdout ?? "";

export const hasSphinx = () => /sphinx/.test(printed("sphinx-build", "--version"));

/** MkDocs lists its installed themes in its help. */
export const hasMaterial = () => /material/.test(printed("mkdocs", "build", "--help"));

if (process.argv[1] === fileURLToPath(import.meta.url) && !existsSync(join(FOLDER, "bin/mkdocs"))) {
  const places = ["--root-prefix", join(CHECKOUT, ".cache/mamba"), "--prefix", FOLDER];
  const channel = ["--override-channels", "--channel", "conda-forge"];
  const { status } = spawnSync("micromamba", ["create", "-yq", ...places, ...channel, ...PACKAGES], {
    stdio: "inherit",
  });
  if (status !== 0) {
    console.warn("MkDocs Material and Sphinx were not installed, which takes micromamba.");
    console.warn("Their tests will use those on the PATH, or be skipped.");
  }
}
