// The rows of the speed table: what is timed, on which tables, and beside which peer.

/**
 * @typedef {import("./trial.js").Options} Options
 * @typedef {import("./trial.js").Trial} Trial
 *
 * @typedef {object} Job
 * @property {string} name
 * @property {string[]} tables
 * @property {Trial} trial our side
 * @property {string} peer its name in the table of figures
 * @property {string[]} [script] the script that times the peer, and its job. Without it, the peer is our own ReliefF.
 * @property {number} [tolerance] how near the answers must be; by default they are equal
 * @property {(ours: number, theirs: number) => boolean} [agree] replaces that test where the two sides differ in method
 * @property {string} [checkOn] the variant of the table on which the answers are compared
 *
 * @typedef {{ job: Job, table: string, trial: Trial }} Row
 */

/** The targets depend on this many columns, which come first: see peers/tables.py. */
const TRUE_COLUMNS = 5;

// The Numba baseline computes in float32, and the other peers in float64.
const FLOAT32_TOLERANCE = 1e-4;
const FLOAT64_TOLERANCE = 1e-12;
/** scikit-learn adds a little noise to the values before it looks for neighbours. */
const JITTER_TOLERANCE = 1e-6;

const NUMERIC_TABLES = ["square", "tall", "wide"];
const READING_TABLES = ["tall", "wide", "mixed"];

export const DEFAULT_REPORT = { target: "label", exclude: ["amount"] };

/**
 * The options for one metric on every row. Each table has two targets, and the other is left out.
 * @param {string} metric
 * @param {"label" | "amount"} target
 * @returns {Options}
 */
export function singleMetric(metric, target = "label") {
  const otherTarget = target === "label" ? "amount" : "label";
  return { target, exclude: [otherTarget], metrics: [metric], select: "top", exact: true };
}

/** The peer of the Relief variants that no other library computes at speed. */
export const OWN_RELIEFF = { table: "square", trial: { rank: singleMetric("relieff") } };
const besideOwnRelieff = { peer: "our ReliefF on square", tables: [OWN_RELIEFF.table] };

/** praznik is given columns that are already binned. A first ranking, on the other target, bins ours. */
const BINNING = singleMetric("mi", "amount");

const relieff = {
  name: "ReliefF, every row",
  trial: { rank: singleMetric("relieff") },
  peer: "Numba baseline",
  script: ["time_python.py", "numba_relieff"],
  tolerance: FLOAT32_TOLERANCE,
};

/**
 * @param {string} name
 * @param {"label" | "amount"} target
 * @returns {Job}
 */
function neighbourMi(name, target) {
  return {
    name,
    tables: NUMERIC_TABLES,
    trial: { rank: singleMetric("mi-knn", target) },
    peer: "scikit-learn",
    script: ["time_python.py", `sklearn_${target}`],
    tolerance: JITTER_TOLERANCE,
    checkOn: "untied",
  };
}

/**
 * @param {string} method
 * @returns {Job}
 */
function greedySelection(method) {
  const select = method.toLowerCase();
  return {
    name: `${method}, 20 picks`,
    tables: ["tall", "wide", "snp"],
    trial: { before: BINNING, rank: { ...singleMetric("mi"), select, top: 20 }, answer: "selection" },
    peer: "praznik",
    script: ["time_praznik.R", select],
    checkOn: "binned",
  };
}

/**
 * @param {string} peer
 * @param {string[]} script
 * @returns {Job}
 */
function reading(peer, script) {
  return { name: "Reading", tables: READING_TABLES, trial: {}, peer, script };
}

/** @type {Job[]} */
const JOBS = [
  { ...relieff, tables: NUMERIC_TABLES },
  { ...relieff, tables: ["snp"], checkOn: "untied" },
  { ...besideOwnRelieff, name: "Relief ratio", trial: { rank: singleMetric("relief") } },
  { ...besideOwnRelieff, name: "RReliefF", trial: { rank: singleMetric("relieff", "amount") } },
  { ...besideOwnRelieff, name: "MultiSURF", trial: { rank: singleMetric("multisurf") } },
  {
    ...besideOwnRelieff,
    name: "ReliefF, categories and missing values",
    tables: ["mixed-10k"],
    trial: { rank: singleMetric("relieff") },
  },
  neighbourMi("Nearest-neighbour MI, class target", "label"),
  neighbourMi("Nearest-neighbour MI, numeric target", "amount"),
  {
    name: "Spearman",
    tables: NUMERIC_TABLES,
    trial: { rank: singleMetric("spearman", "amount") },
    peer: "SciPy",
    script: ["time_python.py", "scipy_spearman"],
    tolerance: FLOAT64_TOLERANCE,
  },
  {
    name: "Binned MI, new target",
    tables: ["tall", "wide"],
    trial: { before: BINNING, rank: singleMetric("mi") },
    peer: "praznik",
    script: ["time_praznik.R", "mi"],
    tolerance: FLOAT64_TOLERANCE,
    checkOn: "binned",
  },
  greedySelection("mRMR"),
  greedySelection("JMI"),
  {
    name: "All pairs (the whole of importance)",
    tables: ["square", "snp"],
    trial: { rank: singleMetric("importance"), answer: "pair" },
    peer: "praznik",
    script: ["time_praznik.R", "pairs"],
  },
  reading("pandas", ["time_python.py", "pandas_read"]),
  reading("uDSV", ["time_udsv.js"]),
  reading("polars", ["time_python.py", "polars_read"]),
  { ...reading("pandas with openpyxl", ["time_python.py", "pandas_read_excel"]), tables: ["workbook"] },
  {
    name: "File to trusted ranking",
    tables: NUMERIC_TABLES,
    trial: { rank: DEFAULT_REPORT, fromFileTo: "partial", answer: "best" },
    peer: "pandas and scikit-learn",
    script: ["time_python.py", "pandas_sklearn"],
    // Importance and nearest-neighbour MI may order the columns differently, but each must lead with a true one.
    agree: (ours, theirs) => ours < TRUE_COLUMNS && theirs < TRUE_COLUMNS,
    checkOn: "untied",
  },
  {
    name: "File to ranking with its short list",
    tables: NUMERIC_TABLES,
    trial: { rank: { ...DEFAULT_REPORT, metrics: ["importance"] }, fromFileTo: "complete", answer: "best" },
    peer: "polars and LightGBM",
    script: ["time_python.py", "polars_lightgbm"],
    agree: (ours, theirs) => ours < TRUE_COLUMNS && theirs < TRUE_COLUMNS,
  },
];

/**
 * Lists each job on each of its tables. The variable JOB is a pattern that picks among them, as in JOB="Reading, tall".
 * @returns {Row[]}
 */
export function wantedRows() {
  const wanted = new RegExp(process.env.JOB ?? "");
  const rows = JOBS.flatMap((job) => job.tables.map((table) => rowOf(job, table)));
  return rows.filter(({ job, table }) => wanted.test(`${job.name}, ${table}, ${job.peer}`));
}

/**
 * @param {Job} job
 * @param {string} table
 * @returns {Row}
 */
export function rowOf(job, table) {
  // Genotypes are written as 0, 1 and 2, which would be read as numbers.
  return { job, table, trial: { ...job.trial, asLabels: table === "snp" } };
}
