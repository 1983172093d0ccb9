import { html, type TemplateResult } from "lit";
import { brief, shortPercent } from "../../charts/numbers.js";
import type { Report } from "../../index.js";
import { featureOf, rankAll } from "./engine.js";
import { Figure } from "./figure.js";
import { choices } from "./inputs.js";
import { listOf, seededRandom, weightedSample } from "./random.js";
import { readout } from "./readouts.js";

const NAMES = [..."abcdefghijklmnopqrst"].map((letter) => `column ${letter}`);
/** The indexes of the columns that the target depends on. */
const USEFUL = [4, 13];
const ROWS = 400;
/** The target says whether the useful columns and this much noise add up to more than their mean. */
const NOISE = 0.3;
const MEAN_SUM = 1.15;
const SPLITS = 10;
const DRAWS_PER_SPLIT = 3;
/** A prime that keeps the seeds of successive rounds far apart. */
const SEED_STEP = 7919;
const EVEN_PROBABILITY = 1 / NAMES.length;

/** Each way of drawing gives a column's probability. */
const WAYS = {
  Evenly: () => EVEN_PROBABILITY,
  "By importance": (report: Report | undefined, name: string) =>
    featureOf(report, name)?.probability ?? EVEN_PROBABILITY,
};
type Way = keyof typeof WAYS;

function madeUpTable(): Record<string, unknown[]> {
  const random = seededRandom(4);
  const columns = NAMES.map(() => listOf(ROWS, random));
  const y = listOf(ROWS, (row) => {
    const sum = USEFUL.reduce((total, column) => total + (columns[column]?.[row] ?? 0), NOISE * random());
    return sum > MEAN_SUM;
  });
  return { ...Object.fromEntries(columns.map((values, i) => [NAMES[i], values])), y };
}

function isUseful(column: number): boolean {
  return USEFUL.includes(column);
}

/**
 * For each draw of a split, the chance that it is useless if those before it were. A drawn column is not put back, and
 * the useless ones are all equally likely.
 */
function chancesOfUselessDraws(usefulProbability: number): { useless: number; left: number }[] {
  const eachUseless = (1 - usefulProbability) / (NAMES.length - USEFUL.length);
  return listOf(DRAWS_PER_SPLIT, (drawn) => {
    const left = 1 - drawn * eachUseless;
    return { useless: left - usefulProbability, left };
  });
}

function splitRow(drawn: number[]): TemplateResult[] {
  return NAMES.map(
    (_, column) => html`<i class="${isUseful(column) ? "useful" : ""} ${drawn.includes(column) ? "drawn" : ""}"></i>`,
  );
}

/** The columns that a random forest draws at each split: evenly, or by importance. */
export class Sampling extends Figure<Report> {
  #way: Way = "Evenly";
  #round = 1;

  /** The table never changes, so it is ranked once. */
  protected async compute(): Promise<Report> {
    return this.result ?? rankAll(madeUpTable(), { target: "y", metrics: ["importance"] });
  }

  protected view(): TemplateResult {
    const probabilities = NAMES.map((name) => WAYS[this.#way](this.result, name));
    const usefulProbability = USEFUL.reduce((sum, column) => sum + (probabilities[column] ?? 0), 0);
    const random = seededRandom(SEED_STEP * this.#round);
    const splits = listOf(SPLITS, () => weightedSample(probabilities, DRAWS_PER_SPLIT, random));
    const usefulSplits = `${splits.filter((drawn) => drawn.some(isUseful)).length} of ${SPLITS}`;
    const draws = chancesOfUselessDraws(usefulProbability);
    const allUseless = draws.reduce((product, { useless, left }) => (product * useless) / left, 1);
    const fractions = draws.map(({ useless, left }) => `${brief(100 * useless)}/${brief(100 * left)}`);
    const readings = readout(
      { label: "Chance that a split gets a useful column", value: shortPercent(1 - allUseless) },
      { label: "Splits with a useful column", value: usefulSplits },
    );
    const setWay = this.handler((way: Way) => {
      this.#way = way;
    });
    const drawAgain = this.handler(() => {
      this.#round++;
    });
    return html`<div class="halves">
      <div>
        <b>A row for each split, a square for each column</b>
        <div class="draws" role="img" aria-label="${usefulSplits} splits drew a useful column">
          ${splits.map(splitRow)}
        </div>
        <small>Filled squares were drawn. The two blue columns are the useful ones.</small>
      </div>
      <div class="stack">
        ${readings}
        <small>
          The first column drawn is useful with a chance of ${shortPercent(usefulProbability)}.
          All three are useless with a chance of ${fractions.join(" × ")} = ${shortPercent(allUseless)}.
        </small>
        ${choices("How columns are drawn", WAYS, this.#way, setWay)}
        <p><button @click=${drawAgain}>Draw again</button></p>
      </div>
    </div>`;
  }
}
