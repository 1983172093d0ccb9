import { scaleLinear } from "d3-scale";
import { html, nothing, type TemplateResult } from "lit";
import { percent } from "../../charts/space.js";
import { score } from "../../format.js";
import { pearson } from "../../index.js";
import { Figure } from "./figure.js";
import { choices, slider } from "./inputs.js";
import { arc, line, parabola, squareWithOutlier } from "./patterns.js";
import { readout } from "./readouts.js";

const CIRCLE = "sin against cos";
const PRESETS = { "A U": parabola, "A line": line, "One outlier": squareWithOutlier, [CIRCLE]: arc };
type Preset = keyof typeof PRESETS;

/** In percent of the period. */
const WHOLE_PERIOD = 100;
const PERIOD_RANGE = { min: 10, max: WHOLE_PERIOD };
/** Where the words for a correlation change. These are judgements of how a scatter looks. */
const LOOSE_FROM = 0.1;
const CLOSE_FROM = 0.8;

function inWords(correlation: number | undefined): string {
  if (correlation === undefined) return "";
  const size = Math.abs(correlation);
  if (Number(score(size)) === 0) return "No line fits better than a flat one.";
  const direction = correlation > 0 ? "rising" : "falling";
  if (size < LOOSE_FROM) return `A ${direction} line fits barely better than a flat one.`;
  return `A ${direction} line fits ${size < CLOSE_FROM ? "loosely" : "well"}.`;
}

/** A bar from zero to the correlation. */
function gauge(correlation = 0): TemplateResult {
  const position = scaleLinear([-1, 1], [0, 1]);
  const left = percent(position(Math.min(correlation, 0)));
  const width = percent(Math.abs(position(correlation) - position(0)));
  return html`<div aria-hidden="true">
    <div class="signed"><div class="meter" .style=${`left: ${left}; width: ${width}`}></div></div>
    <div class="row apart"><small>−1</small><small>0</small><small>+1</small></div>
  </div>`;
}

/** Pearson's correlation of points that can be dragged. */
export class Correlation extends Figure<number> {
  #preset: Preset = "A U";
  #period = WHOLE_PERIOD;
  readonly #editor = this.pointEditor(parabola());

  protected compute(): Promise<number> {
    const { x, y } = this.#editor.columns;
    return pearson(x, y);
  }

  #show(preset: Preset, period: number): void {
    this.#preset = preset;
    this.#period = period;
    this.#editor.replace(PRESETS[preset](period / WHOLE_PERIOD));
    this.recompute();
  }

  #periodSlider(): TemplateResult {
    const setPeriod = (period: number): void => this.#show(CIRCLE, period);
    return slider("Share of the period sampled", this.#period, PERIOD_RANGE, setPeriod, `${this.#period}%`);
  }

  protected view(): TemplateResult {
    const isCircle = this.#preset === CIRCLE;
    return html`<div class="halves">
      ${this.#editor.view({ newLabel: 0, axes: isCircle ? ["cos t", "sin t"] : ["x", "y"] })}
      <div class="stack">
        ${readout({ label: "Correlation", value: score(this.result) })}
        ${gauge(this.result)}
        <p>${inWords(this.result)}</p>
        ${choices("Presets", PRESETS, this.#preset, (preset) => this.#show(preset, WHOLE_PERIOD))}
        ${isCircle ? this.#periodSlider() : nothing}
      </div>
    </div>`;
  }
}
