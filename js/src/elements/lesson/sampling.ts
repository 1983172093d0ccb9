import { html, type TemplateResult } from "lit";
import type { Report } from "../../index.js";
import { Figure, rankAll, seeded, times } from "./figure.js";
import { choices, readout, whole } from "./parts.js";

const NAMES = times(20, (i) => `column ${String.fromCharCode(97 + i)}`);
const USEFUL = [4, 13];
const [SPLITS, DRAWN] = [10, 3];
const WAYS = ["Evenly", "By importance"] as const;

export class Sampling extends Figure<Report> {
  #way: (typeof WAYS)[number] = "Evenly";
  #round = 1;

  protected async compute(): Promise<Report> {
    if (this.result) return this.result;
    const draw = seeded(4);
    const columns = NAMES.map(() => times(400, draw));
    const y = times(400, (row) => USEFUL.reduce((sum, i) => sum + (columns[i]?.[row] ?? 0), 0.3 * draw()) > 1.15);
    return rankAll(
      { ...Object.fromEntries(NAMES.map((name, i) => [name, columns[i] as number[]])), y },
      { target: "y", metrics: ["importance"] },
    );
  }

  /** Draws some columns without putting any back. */
  #draw(odds: number[], draw: () => number): number[] {
    const keyed = odds.map((p, column) => ({ column, key: -Math.log(draw()) / p }));
    return keyed
      .sort((a, b) => a.key - b.key)
      .slice(0, DRAWN)
      .map(({ column }) => column);
  }

  protected view(): TemplateResult {
    const ours = NAMES.map(
      (name) => this.result?.features.find((feature) => feature.name === name)?.probability ?? 1 / NAMES.length,
    );
    const odds = this.#way === "Evenly" ? NAMES.map(() => 1 / NAMES.length) : ours;
    const draw = seeded(7919 * this.#round);
    const splits = times(SPLITS, () => this.#draw(odds, draw));
    const lucky = splits.filter((drawn) => drawn.some((column) => USEFUL.includes(column))).length;
    const cells = splits.flatMap((drawn) =>
      NAMES.map(
        (_, i) => html`<i class="${USEFUL.includes(i) ? "useful" : ""} ${drawn.includes(i) ? "drawn" : ""}"></i>`,
      ),
    );
    return html`<div class="pair">
      <div><b>A row for each split, a square for each column</b>
        <div class="draws" role="img" aria-label="${lucky} of ${SPLITS} splits drew a useful column">${cells}</div>
        <small>Filled squares were drawn. The two blue columns are the useful ones.</small></div>
      <div class="stack">
        ${readout(["Chance that a draw is useful", whole(USEFUL.reduce((sum, i) => sum + (odds[i] ?? 0), 0))], ["Splits with a useful column", `${lucky} of ${SPLITS}`])}
        ${choices(
          "How columns are drawn",
          WAYS,
          this.#way,
          this.act((way) => {
            this.#way = way;
          }),
        )}
        <p><button @click=${this.act(() => this.#round++)}>Draw again</button></p>
      </div></div>`;
  }
}
