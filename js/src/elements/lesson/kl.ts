import { html, type TemplateResult } from "lit";
import type { Direction } from "../../types.gen.js";
import { plainTable } from "../marks.js";
import { Figure, work } from "./figure.js";
import { bars, bits, choices, readout, whole } from "./parts.js";

const WEATHER = ["Sun", "Cloud", "Rain", "Snow"];
const TRUTH = [16, 8, 8, 8];
const FORECASTS = { "Too sunny": [23, 8, 8, 1], "Just right": TRUTH, "Never snow": [24, 8, 8, 0] };

export class Divergence extends Figure<[Direction, Direction]> {
  #both = [[...TRUTH], [...FORECASTS["Too sunny"]]];

  protected compute(): Promise<[Direction, Direction]> {
    return work("diverge", this.#both);
  }

  protected view(): TemplateResult {
    const { result } = this;
    const names = Object.keys(FORECASTS) as (keyof typeof FORECASTS)[];
    const chosen = names.find((name) => String([TRUTH, FORECASTS[name]]) === String(this.#both));
    const side = (title: string, i: number): TemplateResult =>
      bars({
        title,
        names: WEATHER,
        counts: this.#both[i] as number[],
        most: 28,
        captions: result?.[i]?.p.map(whole),
        changed: this.changed,
      });
    const terms = ["P‖Q", "Q‖P"].map((name, i) => [name, ...WEATHER.map((_, j) => bits(result?.[i]?.terms[j]))]);
    return html`<div class="pair">${side("P, what happens", 0)}${side("Q, the forecast", 1)}</div>
      ${readout(["KL(P‖Q)", bits(result?.[0].total), "bits"], ["KL(Q‖P)", bits(result?.[1].total), "bits"])}
      <div class="terms">${plainTable("Each outcome's term", ["Terms", ...WEATHER], terms)}</div>
      ${choices(
        "Presets",
        names,
        chosen,
        this.act((name) => {
          this.#both = [[...TRUTH], [...FORECASTS[name]]];
        }),
      )}`;
  }
}
