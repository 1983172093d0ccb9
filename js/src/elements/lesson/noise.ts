import { html, type TemplateResult } from "lit";
import { permutationHistogram } from "../../charts/permutations.js";
import { open, type Report } from "../../index.js";
import { rankAll, scoreOf } from "./engine.js";
import { Figure } from "./figure.js";
import { type SliderRange, slider } from "./inputs.js";
import { listOf, seededRandom, shuffled } from "./random.js";
import { scoreBars } from "./readouts.js";

const ROW_ID = "Row ID";
const REAL_CLUE = "A real clue";
const RANDOM_LABEL = "Random label";
const RANDOM_NUMBER = "Random number";
const FEATURES = [ROW_ID, REAL_CLUE, RANDOM_LABEL, RANDOM_NUMBER];

const FIRST_SHUFFLES = 20;
const MANY_SHUFFLES = 30;
const MOST_SHUFFLES = 200;
/** The target is a fair coin, so no column can tell more than this many nats. */
const TARGET_ENTROPY = Math.LN2;

interface Settings {
  rows: number;
  /** Of the random label. */
  levels: number;
  /** Of the random number. */
  bins: number;
}

/** The random label's mutual information under each shuffle, and its exact mean over all possible ones. */
interface PermutationNull {
  shuffles: number[];
  chance: number;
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
function madeUpTable({ rows, levels }: Settings): Record<string, (string | number)[]> {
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
async function permutationNull(
  labels: (string | number)[],
  y: (string | number)[],
  shuffleCount: number,
): Promise<PermutationNull> {
  const names = listOf(shuffleCount, (i) => `shuffle ${i}`);
  // Each shuffle has its own seed, so that adding one leaves the others as they were.
  const columns = Object.fromEntries(names.map((name, i) => [name, shuffled(labels, seededRandom(1000 * i + 9))]));
  const table = await open({ ...columns, [RANDOM_LABEL]: labels, y }, { target: "y", workers: 1 });
  try {
    const report = await table.rank({ metrics: ["mi"] });
    const { chance } = await table.explain([RANDOM_LABEL]);
    return { shuffles: names.map((name) => scoreOf(report, name, "mi") ?? 0), chance };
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
    const { shuffles, chance } = await permutationNull(table[RANDOM_LABEL] ?? [], table.y ?? [], this.#shuffleCount);
    return { report, shuffles, chance };
  }

  #scores(title: string, metric: string): TemplateResult {
    const report = this.result?.report;
    const bars = FEATURES.map((name) => ({ name, value: scoreOf(report, name, metric), dimmed: name !== REAL_CLUE }));
    return scoreBars(title, bars, TARGET_ENTROPY);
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
    const { shuffles = [], chance = 0, report } = this.result ?? {};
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
      ${permutationHistogram({ shuffled: shuffles, mean: chance, observed }, this.host.space)}
      <div class="row">
        ${this.#shuffleButton("Shuffle once more", 1)}
        ${this.#shuffleButton(`${MANY_SHUFFLES} more`, MANY_SHUFFLES)}
      </div>`;
  }
}
