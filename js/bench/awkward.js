// Times tables of shapes that the engine was not tuned for.

import { DEFAULT_REPORT } from "./jobs.js";
import { tablePath } from "./peers.js";
import { printRow, printTable, seconds } from "./print.js";
import { openTab } from "./tab.js";

/** The variants of the table tall, from peers/tables.py. */
const VARIANTS = [
  "100-classes",
  "100k-levels",
  "all-ties",
  "few-values",
  "heavy-tails",
  "far-row",
  "lognormal",
  "groups",
  "time",
  "missing",
  "sorted",
  "quoted",
  "17-digits",
];

/** @type {Record<string, import("./trial.js").Trial>} */
const TRIALS = {
  Reading: { runs: 2 },
  "Trusted ranking": { rank: DEFAULT_REPORT, fromFileTo: "partial", runs: 1 },
  "With Relief": { rank: DEFAULT_REPORT, fromFileTo: "complete", runs: 1 },
  "Numeric target, with RReliefF": { rank: { target: "amount", exclude: ["label"] }, fromFileTo: "complete", runs: 1 },
};

export async function awkward() {
  const tables = ["tall", ...VARIANTS.map((variant) => `tall.${variant}`), "wider"];
  const tab = await openTab();
  printTable(["Table", ...Object.keys(TRIALS)]);
  for (const table of tables) {
    const cells = [table];
    for (const trial of Object.values(TRIALS)) {
      const timing = await tab.time(tablePath(table), trial);
      cells.push(seconds(timing.seconds));
    }
    printRow(cells);
  }
  await tab.close();
}
