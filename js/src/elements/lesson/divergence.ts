import { html, type TemplateResult } from "lit";
import { shortPercent } from "../../charts/numbers.js";
import type { Direction } from "../../types.gen.js";
import { divergences } from "./engine.js";
import { Figure } from "./figure.js";
import { countPresets, draggableBars } from "./inputs.js";
import { bits, compactTable, inBits, readout } from "./readouts.js";

/** Days of each weather: as they happen, and as they were forecast. */
interface Days {
  actual: number[];
  forecast: number[];
}

const WEATHER = ["Sun", "Cloud", "Rain", "Snow"];
const MOST_DAYS = 28;
const ACTUAL = [16, 8, 8, 8];
const PRESETS = {
  "Too sunny": { actual: ACTUAL, forecast: [23, 8, 8, 1] },
  "Just right": { actual: ACTUAL, forecast: [...ACTUAL] },
  "Never snow": { actual: ACTUAL, forecast: [24, 8, 8, 0] },
};

function sharesRow(name: string, direction: Direction | undefined): string[] {
  return [name, ...WEATHER.map((_, outcome) => shortPercent(direction?.p[outcome]))];
}

function termsRow(name: string, direction: Direction | undefined): string[] {
  return [name, ...WEATHER.map((_, outcome) => bits(direction?.terms[outcome]))];
}

/** The KL divergence between the weather and its forecast, in both directions. */
export class Divergence extends Figure<[Direction, Direction]> {
  #days: Days = structuredClone(PRESETS["Too sunny"]);

  protected compute(): Promise<[Direction, Direction]> {
    return divergences(this.#days.actual, this.#days.forecast);
  }

  #bars(title: string, counts: number[]): TemplateResult {
    return draggableBars({ title, names: WEATHER, counts, max: MOST_DAYS, changed: () => this.recompute() });
  }

  protected view(): TemplateResult {
    const [forward, reverse] = this.result ?? [];
    const terms = [
      sharesRow("P", forward),
      sharesRow("Q", reverse),
      termsRow("P‖Q", forward),
      termsRow("Q‖P", reverse),
    ];
    const setDays = this.handler((days: Days) => {
      this.#days = days;
    });
    return html`
      <div class="halves">
        ${this.#bars("P, what happens", this.#days.actual)}
        ${this.#bars("Q, the forecast", this.#days.forecast)}
      </div>
      ${readout(inBits("KL(P‖Q)", forward?.total), inBits("KL(Q‖P)", reverse?.total))}
      ${compactTable("Each outcome's shares and terms", ["Outcome", ...WEATHER], terms)}
      ${countPresets(PRESETS, this.#days, setDays)}`;
  }
}
