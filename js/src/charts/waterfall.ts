// Parts of one whole, a row for each. Every row's track runs from nothing to all.

import { scaleLinear } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit";
import { RowLabels } from "./labels.js";
import { BASELINE_SHIFT, relative, type Space } from "./space.js";

/** In pixels. */
export const STEP_HEIGHT = 30;
const TALLEST_STEP = 48;
const BAR_HEIGHT = 16;
const THINNEST_BAR = 1.5;
const VALUE_PADDING = 12;
const LABEL_SHARE = 0.4;

export interface Step {
  label: string;
  /** Where its bar begins and ends, as shares of the whole. */
  from: number;
  to: number;
  /** Its size, in words. */
  value: string;
  /** The CSS class that colours it. */
  colour: string;
  interval?: [number, number];
  /** Set for the row that sums those above it. */
  isTotal?: boolean;
}

/** The steps spread out to fill `leastHeight`, so that a chart can take a place that was kept for it. */
export function waterfall(steps: Step[], space: Space, leastHeight = 0): TemplateResult {
  const height = Math.max(leastHeight, STEP_HEIGHT * steps.length);
  const stepHeight = Math.min(TALLEST_STEP, height / steps.length);
  const names = steps.map(({ label }) => label);
  const labels = new RowLabels(space, names, LABEL_SHARE);
  const right = space.width - space.font.widest(steps.map(({ value }) => value)) - VALUE_PADDING;
  const x = scaleLinear([0, 1], [labels.right, right]).clamp(true);

  const bar = (colour: string, from: number, to: number): TemplateResult => {
    const width = to > from ? Math.max(THINNEST_BAR, x(to) - x(from)) : 0;
    return svg`<rect class=${colour} x=${relative(space, x(from))} y=${-BAR_HEIGHT / 2}
      width=${relative(space, width)} height=${BAR_HEIGHT} rx="3"></rect>`;
  };
  const whisker = ([low, high]: [number, number]): TemplateResult =>
    svg`<line class="ink" x1=${relative(space, x(low))} x2=${relative(space, x(high))} stroke-width="2"></line>`;
  const rule = svg`<line class="rule" x2="100%" y1=${-stepHeight / 2} y2=${-stepHeight / 2}></line>`;
  const row = (step: Step, i: number): TemplateResult => svg`<g transform="translate(0 ${stepHeight * (i + 0.5)})">
    <title>${step.label}: ${step.value}</title>
    ${step.isTotal ? rule : nothing}
    ${labels.draw(step.label, BASELINE_SHIFT)}
    ${bar("track", 0, 1)}
    ${bar(step.colour, step.from, step.to)}
    ${step.interval ? whisker(step.interval) : nothing}
    <text x="100%" y=${BASELINE_SHIFT} text-anchor="end"
      font-weight=${step.isTotal ? "bold" : nothing}>${step.value}</text>
  </g>`;
  return html`<svg width="100%" height=${height} aria-hidden="true">${steps.map(row)}</svg>`;
}
