// What is timed, against whom, and the ratio to reach.

/**
 * @typedef {object} Job
 * @property {string} job
 * @property {Record<string, number>} tables each with the ratio to reach
 * @property {string} peer its name in the table of figures
 * @property {string[]} [run] the script that times the peer, and its job; without it, the peer is our ReliefF on square
 * @property {import("./tab.js").Trial} trial
 * @property {number} [within] how near the answers must be; by default they are equal
 * @property {(ours: number, theirs: number) => boolean} [agree] replaces that test, where the two compute different things
 * @property {string} [checkOn] the variant of the table on which they are compared
 */

/**
 * @param {string} metric
 * @param {"label" | "amount"} target
 * @returns {import("./tab.js").Options}
 */
export function only(metric, target = "label") {
  return { target, exclude: [target === "label" ? "amount" : "label"], metrics: [metric], exact: true };
}

export const DEFAULT_REPORT = { target: "label", exclude: ["amount"] };

/** @param {string} job */
const python = (job) => ["time_python.py", job];
/** @param {string} job */
const praznik = (job) => ({ peer: "praznik", run: ["time_praznik.R", job] });
/** @param {number} ratio */
const three = (ratio) => ({ square: ratio, tall: ratio, wide: ratio });
/** @param {number} ratio */
const files = (ratio) => ({ tall: ratio, wide: ratio, mixed: ratio });
const numba = {
  job: "ReliefF, every row",
  peer: "Numba baseline",
  run: python("numba_relieff"),
  within: 1e-4,
  trial: { rank: only("relieff") },
};
const own = { peer: "our ReliefF on square", tables: { square: 0.4 } };
const binned = { before: only("mi", "amount") };

/** @type {Job[]} */
export const JOBS = [
  { ...numba, tables: { square: 2, tall: 4, wide: 1.2 } },
  { ...numba, tables: { snp: 2 }, checkOn: "untied" },
  { ...own, job: "Relief ratio", trial: { rank: only("relief") } },
  { ...own, job: "RReliefF", trial: { rank: only("relieff", "amount") } },
  { ...own, job: "MultiSURF", trial: { rank: only("multisurf") } },
  { ...own, job: "ReliefF, categories and gaps", tables: { "mixed-10k": 0.4 }, trial: { rank: only("relieff") } },
  ...["label", "amount"].map((target) => ({
    job: `Nearest-neighbour MI, ${target === "label" ? "class" : "numeric"} target`,
    tables: three(target === "label" ? 25 : 6),
    peer: "scikit-learn",
    run: python(`sklearn_${target}`),
    within: 1e-6,
    checkOn: "untied",
    trial: { rank: only("mi-knn", target === "label" ? "label" : "amount") },
  })),
  {
    job: "Spearman",
    tables: three(3),
    peer: "SciPy",
    run: python("scipy_spearman"),
    within: 1e-12,
    trial: { rank: only("spearman", "amount") },
  },
  {
    job: "Binned MI, new target",
    tables: { tall: 2, wide: 2 },
    ...praznik("mi"),
    within: 1e-12,
    checkOn: "binned",
    trial: { ...binned, rank: only("mi") },
  },
  ...["mRMR", "JMI"].map((name) => ({
    job: `${name}, 20 picks`,
    tables: { tall: 1.5, wide: 1.5, snp: 1.5 },
    ...praznik(name.toLowerCase()),
    checkOn: "binned",
    trial: {
      ...binned,
      rank: { ...only("mi"), select: name.toLowerCase(), top: 20 },
      answer: /** @type {const} */ ("selection"),
    },
  })),
  {
    job: "All pairs (the whole of importance)",
    tables: { square: 2, snp: 5 },
    ...praznik("pairs"),
    trial: { rank: only("importance"), answer: "pair" },
  },
  { job: "Reading", tables: files(3), peer: "pandas", run: python("pandas_read"), trial: {} },
  { job: "Reading", tables: files(4), peer: "uDSV", run: ["time_udsv.js"], trial: {} },
  { job: "Reading", tables: files(0), peer: "polars", run: python("polars_read"), trial: {} },
  {
    job: "File to trusted ranking",
    tables: three(8),
    peer: "pandas and scikit-learn",
    run: python("pandas_sklearn"),
    // Importance and nearest-neighbour MI may order them differently, but each must lead with a true column.
    agree: (ours, theirs) => ours < 5 && theirs < 5,
    checkOn: "untied",
    trial: { rank: DEFAULT_REPORT, whole: "partial", answer: "best" },
  },
];
