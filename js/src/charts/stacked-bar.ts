import type { ScaleLinear } from "d3-scale";
import { svg, type TemplateResult } from "lit";
import { percent } from "./space.js";

export interface Segment {
  /** The CSS class that colours it. */
  colour: string;
  value: number;
}

/** Segments laid end to end. The scale takes their running sum to a fraction of the chart's width. */
export function stackedBar(
  segments: Segment[],
  x: ScaleLinear<number, number>,
  top: number,
  height: number,
): TemplateResult[] {
  let sum = 0;
  return segments.map(({ colour, value }) => {
    const start = x(sum);
    sum += value;
    const width = x(sum) - start;
    return svg`<rect class=${colour} x=${percent(start)} y=${top} width=${percent(width)} height=${height}></rect>`;
  });
}
