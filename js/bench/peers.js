// Installs the peers and makes the tables, each once, under .cache/.

import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync } from "node:fs";
import { resolve } from "node:path";
import { onPath } from "../build/browsers.js";

const PREFIX = resolve(".cache/peers");
const PACKAGES =
  "python=3.12 scikit-learn skrebate numba pandas openpyxl polars lightgbm py-xgboost-cpu r-modeldata r-mlbench r-kernlab r-islr r-base r-praznik r-rcpp r-glmnet r-ranger";
/** Far more than any script prints. Node's own limit is 1 MB. */
const MAX_OUTPUT_BYTES = 1 << 28;

/**
 * Runs a script of js/bench/peers with the peers' Python or R, and returns what it prints.
 * @param {string} script
 * @param {string[]} args
 * @returns {string}
 */
export function runPeer(script, ...args) {
  if (!existsSync(`${PREFIX}/bin/python`)) installPeers();
  // These two would hold NumPy back from the processor's best code.
  const { OPENBLAS_CORETYPE: _core, OPENBLAS_L2_SIZE: _cache, ...env } = process.env;
  const path = `js/bench/peers/${script}`;
  return execFileSync(interpreter(script), [path, ...args], { encoding: "utf8", env, maxBuffer: MAX_OUTPUT_BYTES });
}

function installPeers() {
  const conda = onPath("micromamba", "mamba", "conda");
  if (!conda) throw new Error("The benchmark installs its peers with micromamba, mamba or conda. Install one of them.");
  const args = ["create", "-y", "-p", PREFIX, "-c", "conda-forge", ...PACKAGES.split(" ")];
  execFileSync(conda, args, { stdio: "inherit" });
}

/**
 * @param {string} script
 * @returns {string} the program that runs it
 */
function interpreter(script) {
  if (script.endsWith(".js")) return process.execPath;
  if (script.endsWith(".R")) return `${PREFIX}/bin/Rscript`;
  return `${PREFIX}/bin/python`;
}

/**
 * @param {string} name of a table in peers/tables.py
 * @returns {string} its path
 */
export function tablePath(name) {
  const folder = resolve(".cache/tables");
  mkdirSync(folder, { recursive: true });
  const path = name === "workbook" ? `${folder}/${name}.xlsx` : `${folder}/${name}.csv`;
  if (!existsSync(path)) runPeer("tables.py", folder, name);
  return path;
}
