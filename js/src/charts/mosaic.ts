import { scaleLinear } from "d3-scale";
import { html, svg, type TemplateResult } from "lit";
import { shortPercent } from "./numbers.js";
import { BASELINE_SHIFT, relative, type Space } from "./space.js";

/** In pixels. */
const PLOT_HEIGHT = 140;
const LABEL_BASELINE = 155;
const HEIGHT = 160;
const BETWEEN_COLUMNS = 3;
const BETWEEN_ROWS = 2;
const LINE_HEIGHT = 15;

/** The joint distribution of two variables. */
export interface Mosaic {
  columnNames: string[];
  rowNames: string[];
  /** The probability of each cell, by column and then by row. */
  joint: number[][];
  /** The probability of each column. */
  marginal: number[];
}

/** Probability as area: a column for each value of one variable, split by the values of the other. */
export function mosaicPlot({ columnNames, rowNames, joint, marginal }: Mosaic, space: Space): TemplateResult {
  const toWidth = scaleLinear([0, 1], [0, space.width]);
  const marks: TemplateResult[] = [];
  const descriptions: string[] = [];
  let left = 0;
  for (const [column, cells] of joint.entries()) {
    const columnName = columnNames[column] ?? "";
    const probability = marginal[column] ?? 0;
    const width = toWidth(probability);
    const toHeight = scaleLinear([0, probability || 1], [0, PLOT_HEIGHT]);
    const centre = relative(space, left + width / 2);
    const labelIfFits = (text: string, baseline: number): void => {
      if (space.font.width(text) > width) return;
      marks.push(svg`<text x=${centre} y=${baseline} text-anchor="middle">${text}</text>`);
    };

    let top = 0;
    for (const [row, cell] of cells.entries()) {
      const height = toHeight(cell);
      const label = `${rowNames[row]} ${shortPercent(cell)}`;
      marks.push(svg`<rect class="area series-${row}" x=${relative(space, left)} y=${top}
        width=${relative(space, Math.max(width - BETWEEN_COLUMNS, 0))}
        height=${Math.max(height - BETWEEN_ROWS, 0)}></rect>`);
      if (height > LINE_HEIGHT) labelIfFits(label, top + height / 2 + BASELINE_SHIFT);
      descriptions.push(`${columnName} and ${label}`);
      top += height;
    }
    labelIfFits(columnName, LABEL_BASELINE);
    left += width;
  }
  return html`<svg width="100%" height=${HEIGHT} role="img" aria-label=${descriptions.join(", ")}>${marks}</svg>`;
}
