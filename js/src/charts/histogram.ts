import { scaleBand, scaleLinear } from "d3-scale";
import { html, svg, type TemplateResult } from "lit";
import type { Summary } from "../types.gen.js";

/** In pixels. */
const WIDTH = 96;
const HEIGHT = 24;
const WIDEST_BAR = 16;

/** A column's rows by value, small enough for a table's cell. */
export function smallHistogram({ histogram: counts, kind }: Summary): TemplateResult {
  const x = scaleBand(counts.keys(), [0, Math.min(WIDTH, WIDEST_BAR * counts.length)]);
  const barHeight = scaleLinear([0, Math.max(...counts)], [0, HEIGHT]);
  const colour = kind === "categorical" ? "series-2" : "bar";
  const bars = counts.map((rows, i) => {
    // Even a single row among many gets a pixel.
    const height = rows > 0 ? Math.max(1, barHeight(rows)) : 0;
    return svg`<rect class=${colour} x=${x(i)} y=${HEIGHT - height} width=${x.step() - 1} height=${height}></rect>`;
  });
  const description = `Rows by value: ${counts.join(", ")}`;
  return html`<svg width=${WIDTH} height=${HEIGHT} role="img" aria-label=${description}>${bars}</svg>`;
}
