import { html, type TemplateResult } from "lit";
import { mosaicPlot } from "../../charts/mosaic.js";
import type { Counts } from "../../types.gen.js";
import { analyseCounts } from "./engine.js";
import { Figure } from "./figure.js";
import { countPresets, slider } from "./inputs.js";
import { halfOf } from "./layout.js";
import { bits, entropyBar, inBits, readout } from "./readouts.js";

const WEATHER = ["Dry", "Wet"];
const TRANSPORT = ["bike", "bus"];
const DAYS_RANGE = { min: 0, max: 60 };

/** Days by weather, and then by transport. */
const PRESETS = {
  Related: [
    [50, 10],
    [10, 30],
  ],
  Unrelated: [
    [36, 24],
    [24, 16],
  ],
  "One decides the other": [
    [60, 0],
    [0, 40],
  ],
};

/** Writes a sum in bits as "a + b − c". */
function writtenSum([first, ...rest]: number[]): string {
  const signed = rest.map((term) => {
    const isNegative = Number(bits(term)) < 0;
    return `${isNegative ? "−" : "+"} ${bits(Math.abs(term))}`;
  });
  return [bits(first), ...signed].join(" ");
}

function arithmetic(result: Counts | undefined): string {
  if (!result) return "";
  const entropies = `${bits(result.entropy)} − ${bits(result.conditional)}`;
  return `The cells: ${writtenSum(result.terms.flat())}. The entropies: ${entropies}.`;
}

/** The mutual information of a two-by-two table, worked out in three ways that agree. */
export class MutualInformation extends Figure<Counts> {
  #days = structuredClone(PRESETS.Related);

  protected compute(): Promise<Counts> {
    return analyseCounts(this.#days);
  }

  #mosaic(title: string, joint: number[][] = []): TemplateResult {
    const mosaic = { columnNames: WEATHER, rowNames: TRANSPORT, joint, marginal: this.result?.shares ?? [] };
    return html`<div><b>${title}</b>${mosaicPlot(mosaic, halfOf(this.host.space))}</div>`;
  }

  #cellSlider(weather: number, transport: number): TemplateResult {
    const row = this.#days[weather] as number[];
    const setDays = this.handler((days: number) => {
      row[transport] = days;
    });
    return slider(`${WEATHER[weather]} days by ${TRANSPORT[transport]}`, row[transport] ?? 0, DAYS_RANGE, setDays);
  }

  protected view(): TemplateResult {
    const { result } = this;
    const sliders = TRANSPORT.flatMap((_, transport) =>
      WEATHER.map((_, weather) => this.#cellSlider(weather, transport)),
    );
    const setDays = this.handler((days: number[][]) => {
      this.#days = days;
    });
    const threeWays = readout(
      inBits("Sum over the cells", result?.sum),
      inBits("H(y) − H(y|f)", result?.difference),
      inBits("KL between the pictures", result?.divergence),
    );
    return html`
      <div class="halves">
        ${this.#mosaic("What happens", result?.joint)}
        ${this.#mosaic("If they were unrelated", result?.independent)}
      </div>
      <div class="two-across">${sliders}</div>
      ${countPresets(PRESETS, this.#days, setDays)}
      ${threeWays}
      <small>${arithmetic(result)}</small>
      ${entropyBar(result?.sum, result?.entropy)}`;
  }
}
