// A grid of values over two columns. Counts of rows make a fine grid of colour alone. Means and shares make a coarse
// one, with a number in each cell.

import { type ScaleBand, scaleBand, scaleLinear, scalePow } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit";
import { count } from "../format.js";
import type { Grid } from "../types.gen.js";
import { figure } from "./figure.js";
import { RowLabels } from "./labels.js";
import { brief, wholePercent } from "./numbers.js";
import { BASELINE_SHIFT, relative, type Space } from "./space.js";

/** A row's height in pixels. Only every nth row has a label. */
const FINE = { rowHeight: 14, labelEvery: 3 };
const COARSE = { rowHeight: 38, labelEvery: 1 };
/** In pixels. */
const TOP = 20;
const TITLE_BASELINE = 11;
const TICK_LINE_HEIGHT = 14;
const BOTTOM_TITLE_HEIGHT = 23;
const BETWEEN_CELLS = 1;
/** The least room between two labels of the bottom axis: on a fine grid, which can leave some out, and a coarse one. */
const BETWEEN_FINE_TICKS = 40;
const BETWEEN_COARSE_TICKS = 3;
/** Enough for a range, such as "245 to 498", with a word on each line. */
const MOST_TICK_LINES = 3;
/** The share of the width that the labels of the rows may take, and that an axis's title may. */
const LABEL_SHARE = 0.28;
const TITLE_SHARE = 0.9;
/** The faintest cell can still be told from an empty one, and a number can be read on the strongest coarse cell. */
const FAINTEST = 0.06;
const STRONGEST_UNDER_TEXT = 0.72;
/** Counts are skewed. A power below 1 keeps the sparse cells visible beside the fullest. */
const COUNT_EXPONENT = 0.6;

export interface AxisTitles {
  across: string;
  up: string;
}

function holdsCounts(grid: Grid): boolean {
  return grid.unit === "rows";
}

function cellText(grid: Grid, value: number | null): string {
  if (value === null) return "";
  if (holdsCounts(grid)) return count(value);
  return grid.unit === "share" ? wholePercent(value) : brief(value);
}

function opacityScale(grid: Grid): (value: number) => number {
  const values = grid.values.flat().filter((value) => value !== null);
  const low = Math.min(...values);
  const high = Math.max(...values);
  if (holdsCounts(grid)) return scalePow([0, high], [FAINTEST, 1]).exponent(COUNT_EXPONENT);
  if (low === high) return () => FAINTEST;
  return scaleLinear([low, high], [FAINTEST, STRONGEST_UNDER_TEXT]);
}

function centre(scale: ScaleBand<number>, index: number): number {
  return (scale(index) ?? 0) + scale.step() / 2;
}

function cells(grid: Grid, x: ScaleBand<number>, y: ScaleBand<number>, space: Space): unknown[] {
  const opacity = opacityScale(grid);
  const width = relative(space, x.step() - BETWEEN_CELLS);
  const cell = (value: number | null, column: number, row: number): unknown => {
    if (value === null) return nothing;
    const box = svg`<rect class="bar" x=${relative(space, x(column) ?? 0)} y=${y(row)}
      width=${width} height=${y.step() - BETWEEN_CELLS} opacity=${opacity(value)}></rect>`;
    if (holdsCounts(grid)) return box;
    return svg`${box}<text x=${relative(space, centre(x, column))} y=${centre(y, row) + BASELINE_SHIFT}
      text-anchor="middle">${cellText(grid, value)}</text>`;
  };
  return grid.values.flatMap((values, row) => values.map((value, column) => cell(value, column, row)));
}

/** The labels of the bottom axis, each as its lines. A fine grid labels only as many columns as fit. */
function tickLabels(grid: Grid, step: number, { font }: Space): string[][] {
  if (!holdsCounts(grid)) {
    return grid.across.map((label) => font.wrap(label, step - BETWEEN_COARSE_TICKS, MOST_TICK_LINES));
  }
  const every = Math.ceil((font.widest(grid.across) + BETWEEN_FINE_TICKS) / step);
  // Each label stands in the middle of its run of columns, and a last run that is too short has none.
  const isLabelled = (column: number): boolean =>
    column % every === Math.floor(every / 2) && column <= grid.across.length - every / 2;
  return grid.across.map((label, column) => (isLabelled(column) ? [label] : []));
}

function bottomAxis(ticks: string[][], x: ScaleBand<number>, top: number, space: Space): TemplateResult[] {
  return ticks.flatMap((lines, column) =>
    lines.map((line, i) => {
      const baseline = top + BETWEEN_CELLS + TICK_LINE_HEIGHT * (i + 1);
      return svg`<text x=${relative(space, centre(x, column))} y=${baseline} text-anchor="middle">${line}</text>`;
    }),
  );
}

function heatmap(grid: Grid, titles: AxisTitles, space: Space): TemplateResult {
  const { rowHeight, labelEvery } = holdsCounts(grid) ? FINE : COARSE;
  const bottom = TOP + rowHeight * grid.up.length;
  const labels = new RowLabels(space, grid.up, LABEL_SHARE);
  const x = scaleBand(grid.across.keys(), [labels.right, space.width]);
  const y = scaleBand(grid.up.keys(), [bottom, TOP]);
  const ticks = tickLabels(grid, x.step(), space);
  const tickLines = Math.max(...ticks.map((lines) => lines.length));
  const height = bottom + TICK_LINE_HEIGHT * tickLines + BOTTOM_TITLE_HEIGHT;
  const leftAxis = grid.up.map((label, row) =>
    row % labelEvery === 0 ? labels.draw(label, centre(y, row) + BASELINE_SHIFT) : nothing,
  );
  const clipped = (title: string): string => space.font.clip(title, TITLE_SHARE * space.width);
  return html`<svg width="100%" height=${height} aria-hidden="true">
    <text class="faint" y=${TITLE_BASELINE}>↑ ${clipped(titles.up)}</text>
    ${leftAxis}
    ${cells(grid, x, y, space)}
    ${bottomAxis(ticks, x, bottom, space)}
    <text class="faint" x="100%" y=${height - BASELINE_SHIFT} text-anchor="end">${clipped(titles.across)} →</text>
  </svg>`;
}

export function heatmapFigure(grid: Grid, title: string, titles: AxisTitles, space: Space): TemplateResult {
  const rows = grid.values.map((values, row) => [grid.up[row] ?? "", ...values.map((value) => cellText(grid, value))]);
  return figure({
    title,
    about: holdsCounts(grid) ? "The stronger the colour, the more rows." : `Each cell shows the ${grid.measure}.`,
    chart: heatmap(grid, titles, space),
    heading: [`${titles.up} / ${titles.across}`, ...grid.across],
    // The grid's rows run from the bottom up, and a table's from the top down.
    rows: rows.reverse(),
  });
}
