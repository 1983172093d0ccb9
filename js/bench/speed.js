// Times the package in Chromium beside its native peers, and checks that their answers agree.

import { runPeer, tablePath } from "./peers.js";
import { openTab } from "./tab.js";

const JOBS = [
  { job: "Reading", table: "tall", peer: "pandas_read", within: 0, trial: {} },
  {
    job: "ReliefF",
    table: "square",
    peer: "numba_relieff",
    within: 1e-5,
    trial: { rank: { target: "label", exclude: ["amount"], metrics: ["relieff"], exact: true } },
  },
];

export async function speed() {
  const tab = await openTab();
  for (const { job, table, peer, within, trial } of JOBS) {
    /** @type {import("./tab.js").Timing} */
    const theirs = JSON.parse(runPeer("time_python.py", peer, tablePath(table)));
    const ours = await tab.time(tablePath(table), trial);
    const agree = theirs.answer.every((value, i) => Math.abs(value - (ours.answer[i] ?? Number.NaN)) <= within);
    const ratio = (theirs.seconds / ours.seconds).toFixed(1);
    console.log(`${job}, ${table}: ${ours.seconds.toFixed(3)} s; ${peer} ${theirs.seconds.toFixed(3)} s; ${ratio}x`);
    if (!agree) throw new Error(`${job} on ${table} disagrees with ${peer}`);
  }
  await tab.close();
}
