// Scores the first few columns of each ranking on public tables, by what a model of just those predicts.

import { existsSync } from "node:fs";
import { resolve } from "node:path";
import { runPeer } from "./peers.js";

/** Each seed is one split of every table. The method was checked along the way on other seeds. */
const SEEDS = ["801", "802", "803"];

export async function real() {
  const folder = resolve(".cache/real");
  if (!existsSync(folder)) runPeer("real_tables.R", folder);
  console.log(runPeer("real_scores.py", folder, process.execPath, ...SEEDS));
}
