// Installs the peers and makes the tables, each once, under .cache/.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { onPath } from "../build/browsers.js";

const PREFIX = resolve(".cache/peers");
const PACKAGES =
  "python=3.12 scikit-learn skrebate numba pandas polars py-xgboost-cpu r-base r-praznik r-rcpp r-glmnet r-ranger";

/**
 * Runs a script of js/bench/peers with the peers' Python or R, and returns what it prints.
 * @param {string} script
 * @param {string[]} args
 * @returns {string}
 */
export function runPeer(script, ...args) {
  if (!existsSync(`${PREFIX}/bin/python`)) {
    const conda = onPath("micromamba", "mamba", "conda");
    if (!conda)
      throw new Error("The benchmark installs its peers with micromamba, mamba or conda. Install one of them.");
    execFileSync(conda, ["create", "-y", "-p", PREFIX, "-c", "conda-forge", ...PACKAGES.split(" ")], {
      stdio: "inherit",
    });
  }
  // These two would hold NumPy back from the processor's best code.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const program = script.endsWith(".js")
    ? process.execPath
    : `${PREFIX}/bin/${script.endsWith(".R") ? "Rscript" : "python"}`;
  return execFileSync(program, [`js/bench/peers/${script}`, ...args], { encoding: "utf8", env, maxBuffer: 1 << 28 });
}

/**
 * @param {string} name of a table in peers/tables.py
 * @returns {string} its path
 */
export function tablePath(name) {
  const folder = resolve(".cache/tables");
  mkdirSync(folder, { recursive: true });
  if (!existsSync(`${folder}/${name}.csv`)) runPeer("tables.py", folder, name);
  return `${folder}/${name}.csv`;
}
