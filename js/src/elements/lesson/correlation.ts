import { html, nothing, type TemplateResult } from "lit";
import { score } from "../../format.js";
import { pearson } from "../../index.js";
import { Figure, times } from "./figure.js";
import { choices, readout, slider } from "./parts.js";
import { type Dot, Scatter } from "./scatter.js";

const CIRCLE = "sin against cos";

const PRESETS = {
  "A U": () => times<Dot>(21, (i) => [0.1 + 0.04 * i, 0.15 + 0.007 * (i - 10) ** 2, 0]),
  "A line": () => times<Dot>(21, (i) => [0.1 + 0.04 * i, 0.15 + 0.035 * i, 0]),
  "One outlier": () => [
    [0.92, 0.92, 0] as Dot,
    ...times<Dot>(16, (i) => [0.1 + 0.05 * (i % 4), 0.1 + 0.05 * Math.floor(i / 4), 0]),
  ],
  [CIRCLE]: (period: number) =>
    times<Dot>(40, (i) => [
      0.5 + 0.42 * Math.cos((2 * Math.PI * period * i) / 40),
      0.5 + 0.42 * Math.sin((2 * Math.PI * period * i) / 40),
      0,
    ]),
};

export class Correlation extends Figure<number> {
  readonly #scatter = new Scatter(this.changed);
  #preset: keyof typeof PRESETS = "A U";
  #period = 100;

  override start(): this {
    this.#scatter.set(PRESETS[this.#preset](this.#period / 100));
    return super.start();
  }

  protected compute(): Promise<number> {
    const [x, y] = this.#scatter.columns;
    return pearson(x, y);
  }

  protected view(): TemplateResult {
    const r = this.result;
    const show = (preset: keyof typeof PRESETS, period = 100): void => {
      [this.#preset, this.#period] = [preset, period];
      this.start();
    };
    const size = Math.abs(r ?? 0);
    const way = (r ?? 0) > 0 ? "rising" : "falling";
    const reading =
      size < 0.1
        ? "No line fits better than a flat one."
        : size < 0.8
          ? `A ${way} line fits loosely.`
          : `A ${way} line fits well.`;
    return html`<div class="pair">
      ${this.#scatter.view({ brush: 0, axes: this.#preset === CIRCLE ? ["cos t", "sin t"] : ["x", "y"] })}
      <div class="stack">
        ${readout(["Correlation", score(r)])}
        <div aria-hidden="true"><div class="scale"><div .style=${`left: ${50 + 50 * (r ?? 0)}%`}></div></div>
          <div class="row apart"><small>−1</small><small>0</small><small>+1</small></div></div>
        <p>${r === undefined ? "" : reading}</p>
        ${choices("Presets", Object.keys(PRESETS) as (keyof typeof PRESETS)[], this.#preset, show)}
        ${this.#preset === CIRCLE ? slider("Share of the period sampled", this.#period, [10, 100], (period) => show(CIRCLE, period), `${this.#period}%`) : nothing}
      </div></div>`;
  }
}
