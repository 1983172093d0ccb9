import { html, type TemplateResult } from "lit";
import { permutationHistogram } from "../../charts/permutations.js";
import { NO_VALUE } from "../../format.js";
import { open, type Report } from "../../index.js";
import { featureOf, rankAll, scoreOf } from "./engine.js";
import { Figure } from "./figure.js";
import { type SliderRange, slider } from "./inputs.js";
import { listOf, seededRandom, shuffled } from "./random.js";
import { compactTable, scoreBars } from "./readouts.js";

const ROW_ID = "Row ID";
const REAL_CLUE = "A real clue";
const RANDOM_LABEL = "Random label";
const RANDOM_NUMBER = "Random number";
const FEATURES = [ROW_ID, REAL_CLUE, RANDOM_LABEL, RANDOM_NUMBER];
/** The columns whose importance is worked out in full. Being labels, they have no bins to choose among. */
const WORKED = [REAL_CLUE, RANDOM_LABEL];
/** One more than a score has, so that the steps add up to it. */
const WORKING_DECIMALS = 4;

const FIRST_SHUFFLES = 20;
const MANY_SHUFFLES = 30;
const MOST_SHUFFLES = 200;
/** The target is a fair coin, so no column can tell more than this many nats. */
const TARGET_ENTROPY = Math.LN2;

type Columns = Record<string, (string | number)[]>;

interface Settings {
  rows: number;
  /** Of the random label. */
  levels: number;
  /** Of the random number. */
  bins: number;
}

interface PermutationNull {
  /** The random label's mutual information under each shuffle. */
  shuffles: number[];
  /** Each worked column's exact mean over all possible shuffles. */
  means: Record<string, number>;
}

interface Result extends PermutationNull {
  report: Report;
}

/** Follows the target in eight rows of every ten. */
function realClue(row: number): string {
  const targetIsNo = row % 2 === 0;
  const misleads = row % 10 < 2;
  return targetIsNo !== misleads ? "this" : "that";
}

/** A table in which only one column has anything to do with the target, y. */
function madeUpTable({ rows, levels }: Settings): Columns {
  const randomLevel = seededRandom(1);
  return {
    [ROW_ID]: listOf(rows, (row) => `row ${row}`),
    [REAL_CLUE]: listOf(rows, realClue),
    [RANDOM_LABEL]: listOf(rows, () => `label ${Math.floor(randomLevel() * levels)}`),
    [RANDOM_NUMBER]: listOf(rows, seededRandom(2)),
    y: listOf(rows, (row) => (row % 2 === 0 ? "no" : "yes")),
  };
}

/** Shuffling a column against the target is the same as shuffling the target, so one table holds every shuffle. */
async function permutationNull(madeUp: Columns, shuffleCount: number): Promise<PermutationNull> {
  const labels = madeUp[RANDOM_LABEL] ?? [];
  const names = listOf(shuffleCount, (i) => `shuffle ${i}`);
  // Each shuffle has its own seed, so that adding one leaves the others as they were.
  const columns = Object.fromEntries(names.map((name, i) => [name, shuffled(labels, seededRandom(1000 * i + 9))]));
  const table = await open({ ...columns, ...madeUp }, { target: "y", workers: 1 });
  try {
    const report = await table.rank({ metrics: ["mi"] });
    const means: Record<string, number> = {};
    for (const name of WORKED) means[name] = (await table.explain([name])).chance;
    return { shuffles: names.map((name) => scoreOf(report, name, "mi") ?? 0), means };
  } finally {
    table.close();
  }
}

/** What columns of pure noise score, before and after chance is taken off. */
export class Noise extends Figure<Result> {
  readonly #settings: Settings = { rows: 200, levels: 50, bins: 10 };
  #shuffleCount = FIRST_SHUFFLES;

  protected async compute(): Promise<Result> {
    const table = madeUpTable(this.#settings);
    const report = await rankAll(table, { target: "y", metrics: ["importance", "mi"], bins: this.#settings.bins });
    return { report, ...(await permutationNull(table, this.#shuffleCount)) };
  }

  #scores(title: string, metric: string): TemplateResult {
    const report = this.result?.report;
    const bars = FEATURES.map((name) => ({ name, value: scoreOf(report, name, metric), dimmed: name !== REAL_CLUE }));
    return scoreBars(title, bars, TARGET_ENTROPY);
  }

  #working(): TemplateResult {
    const { report, means } = this.result ?? {};
    const row = (title: string, natsOf: (name: string) => number | null | undefined): string[] => [
      title,
      ...WORKED.map((name) => natsOf(name)?.toFixed(WORKING_DECIMALS) ?? NO_VALUE),
    ];
    const rows = [
      row("Mutual information", (name) => scoreOf(report, name, "mi")),
      row("Less the mean of all shuffles", (name) => means?.[name]),
      row("Less 3 standard deviations", (name) => featureOf(report, name)?.chance),
      row("Importance, at least 0", (name) => scoreOf(report, name, "importance")),
    ];
    return compactTable("From mutual information to importance", ["In nats", ...WORKED], rows);
  }

  #slider(label: string, setting: keyof Settings, range: SliderRange): TemplateResult {
    const set = this.handler((value: number) => {
      this.#settings[setting] = value;
      this.#shuffleCount = FIRST_SHUFFLES;
    });
    return slider(label, this.#settings[setting], range, set);
  }

  #shuffleButton(label: string, more: number): TemplateResult {
    const addShuffles = this.handler(() => {
      this.#shuffleCount = Math.min(this.#shuffleCount + more, MOST_SHUFFLES);
    });
    return html`<button ?disabled=${this.#shuffleCount === MOST_SHUFFLES} @click=${addShuffles}>${label}</button>`;
  }

  protected view(): TemplateResult {
    const { shuffles = [], means, report } = this.result ?? {};
    const observed = scoreOf(report, RANDOM_LABEL, "mi") ?? 0;
    return html`
      <div class="halves">
        ${this.#scores("Mutual information, in nats", "mi")}
        ${this.#scores("Importance: with chance taken off", "importance")}
      </div>
      <div class="three-across">
        ${this.#slider("Rows", "rows", { min: 40, max: 1000, step: 20 })}
        ${this.#slider("Levels of the label", "levels", { min: 2, max: 100 })}
        ${this.#slider("Bins of the number", "bins", { min: 2, max: 40 })}
      </div>
      <b>The random label's score in ${this.#shuffleCount} shuffles of the target</b>
      ${permutationHistogram({ shuffled: shuffles, mean: means?.[RANDOM_LABEL] ?? 0, observed }, this.host.space)}
      <div class="row">
        ${this.#shuffleButton("Shuffle once more", 1)}
        ${this.#shuffleButton(`${MANY_SHUFFLES} more`, MANY_SHUFFLES)}
      </div>
      ${this.#working()}`;
  }
}
