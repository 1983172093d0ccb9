import { html, type TemplateResult } from "lit";
import { shortPercent } from "../../charts/numbers.js";
import type { Counts } from "../../types.gen.js";
import { analyseCounts, surprises } from "./engine.js";
import { Figure } from "./figure.js";
import { countPresets, draggableBars } from "./inputs.js";
import { bits, compactTable, entropyBar, inBits, readout } from "./readouts.js";

const TRANSPORT = ["Bike", "Walk", "Bus", "Car"];
const MOST_DAYS = 20;

/** Days by each means of transport. */
const HABITS = {
  "A habit": [16, 8, 4, 4],
  "Anything goes": [8, 8, 8, 8],
  "Two ways": [16, 16, 0, 0],
  Certain: [20, 0, 0, 0],
};

/** The entropy of a distribution that can be dragged. */
export class Entropy extends Figure<Counts & { surprises: number[] }> {
  #days = [...HABITS["A habit"]];

  protected async compute(): Promise<Counts & { surprises: number[] }> {
    const days = [...this.#days];
    return { ...(await analyseCounts([days])), surprises: await surprises(days) };
  }

  protected view(): TemplateResult {
    const bars = draggableBars({
      title: "Days",
      names: TRANSPORT,
      counts: this.#days,
      max: MOST_DAYS,
      changed: () => this.recompute(),
    });
    const setDays = this.handler((days: number[]) => {
      this.#days = days;
    });
    const terms = [
      ["Share", ...TRANSPORT.map((_, way) => shortPercent(this.result?.joint[0]?.[way]))],
      ["Questions", ...TRANSPORT.map((_, way) => bits(this.result?.surprises[way]))],
    ];
    return html`<div class="halves">
      ${bars}
      <div class="stack tight">
        ${compactTable("Each way's share and questions", ["Way", ...TRANSPORT], terms)}
        ${readout(inBits("Entropy H(y)", this.result?.entropy))}
        ${countPresets(HABITS, this.#days, setDays)}
        <small>Drag the bars. With four ways to travel, the most is 2 bits.</small>
      </div>
    </div>`;
  }
}

/** Dry days, then wet days, by each means of transport. */
const HABITS_BY_WEATHER = {
  "It tells a little": [
    [12, 4, 0, 0],
    [4, 4, 4, 4],
  ],
  "It tells nothing": [
    [8, 4, 2, 2],
    [8, 4, 2, 2],
  ],
  "It tells everything": [
    [16, 0, 0, 0],
    [0, 0, 16, 0],
  ],
};

/** The entropy that remains once the weather is known. */
export class ConditionalEntropy extends Figure<Counts> {
  #days = structuredClone(HABITS_BY_WEATHER["It tells a little"]);

  protected compute(): Promise<Counts> {
    return analyseCounts(this.#days);
  }

  #weatherView(title: string, weather: number): TemplateResult {
    const counts = this.#days[weather] as number[];
    const share = shortPercent(this.result?.shares[weather]);
    return html`<div>
      ${draggableBars({ title, names: TRANSPORT, counts, max: MOST_DAYS, changed: () => this.recompute() })}
      <small>${share} of days, with ${bits(this.result?.entropies[weather])} bits</small>
    </div>`;
  }

  protected view(): TemplateResult {
    const { result } = this;
    const setDays = this.handler((days: number[][]) => {
      this.#days = days;
    });
    return html`
      <div class="halves">${this.#weatherView("Dry days", 0)}${this.#weatherView("Wet days", 1)}</div>
      ${readout(inBits("Before: H(y)", result?.entropy), inBits("Knowing the weather: H(y|f)", result?.conditional))}
      ${entropyBar(result?.difference, result?.entropy)}
      ${countPresets(HABITS_BY_WEATHER, this.#days, setDays)}`;
  }
}
