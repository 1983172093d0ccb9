// Times the package in Chromium beside its native peers, and checks that their answers agree.

import { JOBS, only } from "./jobs.js";
import { runPeer, tablePath } from "./peers.js";
import { printRow, printTable, seconds } from "./print.js";
import { openTab } from "./tab.js";

/** JOB=Reading make bench ONLY=speed runs just the rows that match. */
const WANTED = new RegExp(process.env.JOB ?? "");

export async function speed() {
  const tab = await openTab();
  /** @type {(table: string, trial: import("./tab.js").Trial) => Promise<import("./tab.js").Timing>} */
  const ours = (table, trial) => tab.time(tablePath(table), { ...trial, labels: table === "snp" });
  /** @type {(table: string, run: string[]) => import("./tab.js").Timing} */
  const theirs = (table, [script = "", ...job]) => JSON.parse(runPeer(script, ...job, tablePath(table)));

  printTable(["Job", "Table", "Importances", "Peer", "Peer's time", "Ratio", "Target"]);
  for (const { job, tables, peer, run, trial, within = 0, agree, checkOn } of JOBS) {
    for (const [table, target] of Object.entries(tables).filter(([name]) => WANTED.test(`${job}, ${name}, ${peer}`))) {
      let other = run ? theirs(table, run) : await ours("square", { rank: only("relieff") });
      let own = await ours(table, trial);
      const ratio = other.seconds / own.seconds;
      const verdict = target === 0 ? "none" : ratio >= target ? `${target}` : `${target}, **missed**`;
      printRow([
        job,
        table,
        seconds(own.seconds),
        peer,
        seconds(other.seconds),
        ratio.toFixed(ratio < 1 ? 2 : 1),
        verdict,
      ]);
      if (!run) continue;
      if (checkOn)
        [other, own] = [theirs(`${table}.${checkOn}`, run), await ours(`${table}.${checkOn}`, { ...trial, runs: 1 })];
      const same = agree ?? ((a, b) => Math.abs(a - b) <= within);
      if (
        own.answer.length !== other.answer.length ||
        other.answer.some((value, i) => !same(Number(own.answer[i]), value))
      ) {
        console.error(
          `The answers differ:\n  ours   ${own.answer.slice(0, 20)}\n  theirs ${other.answer.slice(0, 20)}`,
        );
        process.exitCode = 1;
      }
    }
  }
  await tab.close();
}
