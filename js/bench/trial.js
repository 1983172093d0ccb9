// Runs in the browser's tab, and times the package there through its public API.

/**
 * @typedef {import("../src/index.js").Options} Options
 * @typedef {import("../src/index.js").Report} Report
 * @typedef {import("../src/index.js").Table} Table
 * @typedef {typeof import("../src/index.js")} Package
 *
 * What to time: `open` alone, or `rank` on a table that is already open.
 * @typedef {object} Trial
 * @property {Options} [rank]
 * @property {Options} [before] a ranking that comes first, and is not timed
 * @property {boolean} [asLabels] reads every feature as labels
 * @property {"partial" | "complete"} [fromFileTo] times the opening too, and stops at that report
 * @property {keyof typeof ANSWERS} [answer] what to compare with the peer; the scores by default
 * @property {number} [runs] the most runs to make
 *
 * @typedef {{ seconds: number, answer: number[] }} Timing
 */

// The scripts in peers/ keep to the same two limits.
export const MAX_RUNS = 5;
/** No run starts once those before it have taken this long. */
export const MAX_SECONDS = 5;

/** The pause before a run, in which the workers of the last one end. */
const SETTLE_MILLISECONDS = 100;
/** More than the longest header of a table. */
const HEADER_BYTES = 1e6;

/** The ways to make a report into numbers that a peer's can be compared with. */
const ANSWERS = {
  /** @param {Report} report */
  scores({ features, metrics }) {
    const inFileOrder = features.toSorted((a, b) => position(a.name) - position(b.name));
    return inFileOrder.map(({ scores }) => scores[metrics[0]?.id ?? ""] ?? Number.NaN);
  },
  /** @param {Report} report */
  selection({ selection }) {
    return selection.map(position);
  },
  /** @param {Report} report */
  best({ features }) {
    const best = features.find(({ partner }) => !partner);
    return best ? [position(best.name)] : [];
  },
  /** @param {Report} report */
  pair({ features }) {
    const pair = features.filter(({ partner }) => partner).slice(0, 2);
    return pair.map(({ name }) => position(name)).sort((a, b) => a - b);
  },
};

/**
 * Gives the best time of several runs on the file in the page's input.
 * @param {Trial} trial
 * @returns {Promise<Timing>}
 */
export async function timeTrial(trial) {
  /** @type {Package} */
  const importances = await import(`${location.origin}/dist/index.js`);
  const file = /** @type {File} */ (document.querySelector("input")?.files?.[0]);
  const reading = { categorical: trial.asLabels ? await featureNames(file) : [] };

  /** @type {Timing} */
  let best = { seconds: Number.POSITIVE_INFINITY, answer: [] };
  let spent = 0;
  for (let run = 0; run < (trial.runs ?? MAX_RUNS) && spent < MAX_SECONDS; run++) {
    // A tiny ranking loads the engine.
    await importances.rank("x,y\n1,0\n2,1\n", { target: "y" });
    await new Promise((resume) => setTimeout(resume, SETTLE_MILLISECONDS));
    const timing = await timeRun(() => importances.open(file, reading), trial);
    if (timing.seconds < best.seconds) best = timing;
    spent += timing.seconds;
  }
  return best;
}

/**
 * Each run opens the table anew, so that it finds no work of the last.
 * @param {() => Promise<Table>} open
 * @param {Trial} trial
 * @returns {Promise<Timing>}
 */
async function timeRun(open, trial) {
  let start = performance.now();
  const table = await open();
  if (trial.before) await table.rank(trial.before);
  if (trial.rank && !trial.fromFileTo) start = performance.now();
  const report = trial.rank && (await firstReport(table, trial));
  const seconds = (performance.now() - start) / 1000;
  table.close();

  if (!report) return { seconds, answer: [table.rows, table.columns.length] };
  return { seconds, answer: ANSWERS[trial.answer ?? "scores"](report) };
}

/**
 * Resolves with the partial report if the trial stops there, and else with the complete one.
 * @param {Table} table
 * @param {Trial} trial
 * @returns {Promise<Report>}
 */
function firstReport(table, trial) {
  return new Promise((resolve, reject) => {
    const onPartial = trial.fromFileTo === "partial" ? resolve : undefined;
    table.rank({ ...trial.rank, onPartial }).then(resolve, reject);
  });
}

/**
 * @param {File} file
 * @returns {Promise<string[]>}
 */
async function featureNames(file) {
  const start = await file.slice(0, HEADER_BYTES).text();
  const [header = ""] = start.split("\n");
  return header.split(",").filter((name) => name.startsWith("x"));
}

/**
 * @param {string} name of a feature: x0, x1 and so on
 * @returns {number}
 */
function position(name) {
  return Number(name.slice(1));
}
