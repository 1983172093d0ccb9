import { html, type TemplateResult } from "lit";
import type { Counts } from "../../types.gen.js";
import { Figure, work } from "./figure.js";
import { bars, bits, choices, readout, splitBar, whole } from "./parts.js";

const WAYS = ["Bike", "Walk", "Bus", "Car"];
const PRESETS = {
  "A habit": [16, 8, 4, 4],
  "Anything goes": [8, 8, 8, 8],
  "Two ways": [16, 16, 0, 0],
  Certain: [20, 0, 0, 0],
};

export class Entropy extends Figure<Counts> {
  #days = [...PRESETS["A habit"]];

  protected compute(): Promise<Counts> {
    return work("count", [this.#days]);
  }

  protected view(): TemplateResult {
    const names = Object.keys(PRESETS) as (keyof typeof PRESETS)[];
    const chosen = names.find((name) => String(PRESETS[name]) === String(this.#days));
    return html`<div class="pair">
      ${bars({ title: "Days", names: WAYS, counts: this.#days, most: 20, captions: this.result?.joint[0]?.map(whole), changed: this.changed })}
      <div class="stack">
        ${readout(["Entropy H(y)", bits(this.result?.entropy), "bits"])}
        ${choices(
          "Presets",
          names,
          chosen,
          this.act((name) => {
            this.#days = [...PRESETS[name]];
          }),
        )}
        <small>Drag the bars. With four ways to travel, the most is 2 bits.</small>
      </div></div>`;
  }
}

const SPLITS = {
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

export class ConditionalEntropy extends Figure<Counts> {
  #days = structuredClone(SPLITS["It tells a little"]);

  protected compute(): Promise<Counts> {
    return work("count", this.#days);
  }

  protected view(): TemplateResult {
    const { result } = this;
    const names = Object.keys(SPLITS) as (keyof typeof SPLITS)[];
    const chosen = names.find((name) => String(SPLITS[name]) === String(this.#days));
    const part = (title: string, i: number): TemplateResult => html`<div>
      ${bars({ title, names: WAYS, counts: this.#days[i] as number[], most: 20, changed: this.changed })}
      <small>${whole(result?.shares[i])} of days, with ${bits(result?.entropies[i])} bits</small></div>`;
    return html`<div class="pair">${part("Dry days", 0)}${part("Wet days", 1)}</div>
      ${readout(["Before: H(y)", bits(result?.entropy), "bits"], ["Knowing the weather: H(y|f)", bits(result?.conditional), "bits"])}
      ${splitBar(result?.difference, result?.entropy)}
      ${choices(
        "Presets",
        names,
        chosen,
        this.act((name) => {
          this.#days = structuredClone(SPLITS[name]);
        }),
      )}`;
  }
}
