// Scores rankings on tables whose relevant columns are known: the share of those among the top k.

import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runPeer } from "./peers.js";
import { printTable } from "./print.js";

/** The method was developed on seeds 0 to 9. */
const FIRST_SEED = "1000";

export async function truth() {
  /** @type {typeof import("../src/index.js")} */
  const { rank } = await import(pathToFileURL("dist/node.js").href);
  const folder = resolve(`.cache/truth-${FIRST_SEED}`);
  if (!existsSync(`${folder}/peers.json`)) {
    runPeer("truth_tables.py", folder, FIRST_SEED, "5");
    writeFileSync(`${folder}/peers.json`, runPeer("truth_peers.py", folder));
  }
  /** @type {Record<string, string[]>} */
  const relevant = JSON.parse(readFileSync(`${folder}/truth.json`, "utf8"));
  /** @type {Record<string, Record<string, string[]>>} */
  const peers = JSON.parse(readFileSync(`${folder}/peers.json`, "utf8"));

  /** @type {Map<string, Record<string, number>[]>} */
  const kinds = new Map();
  for (const [file, wanted] of Object.entries(relevant)) {
    /** @param {string} metric */
    const ours = async (metric) =>
      (await rank(pathToFileURL(`${folder}/${file}`), { target: "y", metrics: [metric] })).features.map(
        ({ name }) => name,
      );
    const rankings = { importance: await ours("importance"), ...peers[file], ReliefF: await ours("relieff") };
    const scores = Object.entries(rankings).map(([by, names]) => [
      by,
      names.slice(0, wanted.length).filter((name) => wanted.includes(name)).length / wanted.length,
    ]);
    for (const kind of [file.replace(/-.*/, "").replaceAll("_", " "), "all"]) {
      kinds.set(kind, [...(kinds.get(kind) ?? []), Object.fromEntries(scores)]);
    }
  }
  const rows = [...kinds].sort(([a], [b]) => Number(a === "all") - Number(b === "all"));
  const rankers = Object.keys(kinds.get("all")?.[0] ?? {});
  printTable(
    ["Kind of table", ...rankers],
    rows.map(([kind, runs]) => [
      kind,
      ...rankers.map((by) => (runs.reduce((sum, run) => sum + (run[by] ?? 0), 0) / runs.length).toFixed(2)),
    ]),
  );
}
