import { html, svg, type TemplateResult } from "lit";
import { score } from "../../format.js";
import { open, type Report } from "../../index.js";
import { percent } from "../marks.js";
import { Figure, rankAll, scoreOf, seeded, times } from "./figure.js";
import { meters, slider } from "./parts.js";

const [REAL, LABEL] = ["A real clue", "Random label"];
const NAMES = ["Row ID", REAL, LABEL, "Random number"];
const BINS = 24;

interface Result {
  report: Report;
  /** The random label's information under each shuffle, and its exact mean over all possible ones. */
  shuffles: number[];
  chance: number;
}

function shuffled<T>(values: T[], draw: () => number): T[] {
  const copy = [...values];
  for (let i = copy.length - 1; i > 0; i--) {
    const j = Math.floor(draw() * (i + 1));
    [copy[i], copy[j]] = [copy[j] as T, copy[i] as T];
  }
  return copy;
}

export class Noise extends Figure<Result> {
  #rows = 200;
  #bins = 10;
  #levels = 50;
  #shuffles = 20;

  protected async compute(): Promise<Result> {
    const y = times(this.#rows, (row) => (row % 2 ? "yes" : "no"));
    const column = <T>(seed: number, make: (draw: number, row: number) => T): T[] => {
      const draw = seeded(seed);
      return y.map((_, row) => make(draw(), row));
    };
    const label = column(1, (draw) => `label ${Math.floor(draw * this.#levels)}`);
    const columns = {
      "Row ID": y.map((_, row) => `row ${row}`),
      [REAL]: y.map((_, row) => ((row % 2 === 0) !== row % 10 < 2 ? "this" : "that")), // right four times in five
      [LABEL]: label,
      "Random number": column(2, (draw) => draw),
      y,
    };
    const report = await rankAll(columns, { target: "y", metrics: ["importance", "mi"], bins: this.#bins });
    // Shuffling the column against the target is the same as shuffling the target.
    const names = times(this.#shuffles, (i) => `shuffle ${i}`);
    const table = await open(
      {
        ...Object.fromEntries(names.map((name, i) => [name, shuffled(label, seeded(1000 * i + 9))])),
        [LABEL]: label,
        y,
      },
      { target: "y", workers: 1 },
    );
    try {
      const dealt = await table.rank({ metrics: ["mi"] });
      return {
        report,
        shuffles: names.map((name) => scoreOf(dealt, name, "mi") ?? 0),
        chance: (await table.explain([LABEL])).chance,
      };
    } finally {
      table.close();
    }
  }

  #pile(): TemplateResult {
    const { shuffles = [], chance = 0, report } = this.result ?? {};
    const own = scoreOf(report, LABEL, "mi") ?? 0;
    const most = 1.15 * Math.max(own, 1.5 * chance, ...shuffles, 1e-9);
    const heights = times(BINS, (bin) => shuffles.filter((value) => Math.floor((BINS * value) / most) === bin).length);
    const unit = Math.min(9, 70 / Math.max(...heights));
    const said = `${shuffles.length} shuffles score around ${score(chance)}; unshuffled, the label scores ${score(own)}`;
    return html`<svg width="100%" height="112" role="img" aria-label=${said}>
      ${heights.map((n, bin) => svg`<rect class="grey" x=${percent(bin / BINS)} y=${92 - n * unit} width=${percent(0.92 / BINS)} height=${n * unit}></rect>`)}
      <line class="rule" x2="100%" y1="92" y2="92"></line><text y="107">0</text>
      <line class="ink" x1=${percent(own / most)} x2=${percent(own / most)} y1="16" y2="92" stroke-width="2"></line>
      <text x=${percent(own / most)} dx="8" y="11" text-anchor=${own / most > 0.4 ? "end" : "start"}>unshuffled: ${score(own)}</text>
      <text x=${percent(chance / most)} y="107" text-anchor="middle">mean ${score(chance)}</text></svg>`;
  }

  protected view(): TemplateResult {
    const report = this.result?.report;
    const list = (title: string, metric: string): TemplateResult =>
      meters(
        title,
        NAMES.map((name) => [
          name,
          (scoreOf(report, name, metric) ?? 0) / Math.LN2,
          score(scoreOf(report, name, metric)),
          name === REAL ? "" : "noise",
        ]),
      );
    const more = (n: number): (() => void) =>
      this.act(() => {
        this.#shuffles = Math.min(this.#shuffles + n, 200);
      });
    const anew = (set: (value: number) => unknown): ((value: number) => void) =>
      this.act((value) => {
        set(value);
        this.#shuffles = 20;
      });
    return html`<div class="pair">${list("Mutual information, in nats", "mi")}${list("Importance: with chance taken off", "importance")}</div>
      <div class="three">
        ${slider(
          "Rows",
          this.#rows,
          [40, 1000, 20],
          anew((rows) => {
            this.#rows = rows;
          }),
        )}
        ${slider(
          "Levels of the label",
          this.#levels,
          [2, 100],
          anew((levels) => {
            this.#levels = levels;
          }),
        )}
        ${slider(
          "Bins of the number",
          this.#bins,
          [2, 40],
          anew((bins) => {
            this.#bins = bins;
          }),
        )}
      </div>
      <b>The random label's score in ${this.#shuffles} shuffles of the target</b>${this.#pile()}
      <div class="row"><button ?disabled=${this.#shuffles === 200} @click=${more(1)}>Shuffle once more</button>
        <button ?disabled=${this.#shuffles === 200} @click=${more(30)}>30 more</button></div>`;
  }
}
