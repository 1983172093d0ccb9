// The held-out score of a model, against the number of columns that it is given.

import { scaleLinear, scalePoint } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit";
import { count } from "../format.js";
import type { Curve, Point } from "../types.gen.js";
import { figure } from "./figure.js";
import { legend } from "./labels.js";
import { brief, shortPercent } from "./numbers.js";
import { SERIES_COLOURS } from "./palette.js";
import { BASELINE_SHIFT, relative, type Space } from "./space.js";

/** In pixels. The inset keeps the first and last points off the ends of the grid lines. */
const PLOT = { above: 12, height: 170, inset: 12, tickPadding: 6 };
const BOTTOM_AXIS = { tickBaseline: 20, titleBaseline: 37, height: 40, betweenTicks: 16 };
const RADIUS = 3.5;
/** About how many grid lines to draw. */
const TICK_COUNT = 4;
/** Ticks are round numbers, so only a narrow range needs this many digits to tell them apart. */
const TICK_DIGITS = 6;

interface Series {
  field: "score" | "weighted";
  label: string;
  /** Its place in the palette. */
  colour: number;
  dashes?: string;
}

const PLAIN: Series = { field: "score", label: "All count the same", colour: 0 };
const WEIGHTED: Series = { field: "weighted", label: "Weighted", colour: 1, dashes: "5 3" };

/** The measure is an error in the target's unit, or else a share of rows that were predicted rightly. */
function isError(curve: Curve): boolean {
  return curve.measure === "error";
}

function seriesMarks(
  curve: Curve,
  series: Series,
  x: (point: Point) => string,
  y: (value: number) => number,
): TemplateResult[] {
  const { field, colour, dashes } = series;
  return curve.points.map((point, i) => {
    const next = curve.points[i + 1];
    const dot = svg`<circle class="series-${colour}" cx=${x(point)} cy=${y(point[field])}
      r=${RADIUS}></circle>`;
    if (!next) return dot;
    return svg`<line x1=${x(point)} x2=${x(next)} y1=${y(point[field])} y2=${y(next[field])}
      stroke=${SERIES_COLOURS[colour]} stroke-width="2" stroke-dasharray=${dashes ?? nothing}></line>${dot}`;
  });
}

function curveChart(curve: Curve, space: Space): TemplateResult {
  const { points, chance } = curve;
  const keys = legend(
    [PLAIN, WEIGHTED].map(({ colour, label }) => ({ colour: `series-${colour}`, label })),
    space,
  );
  const top = keys.height + PLOT.above;
  const bottom = top + PLOT.height;

  const values = [chance, ...points.flatMap(({ score, weighted }) => [score, weighted])];
  const y = scaleLinear([Math.min(...values), Math.max(...values)], [bottom, top]).nice(TICK_COUNT);
  const tickText = (value: number): string => (isError(curve) ? brief(value, TICK_DIGITS) : shortPercent(value));
  const ticks = y.ticks(TICK_COUNT);
  const ticksRight = space.font.widest(ticks.map(tickText));
  const left = ticksRight + PLOT.tickPadding;
  const gridLines = ticks.map(
    (value) => svg`
      <line class="rule" x1=${left} x2="100%" y1=${y(value)} y2=${y(value)}></line>
      <text class="faint" x=${ticksRight} y=${y(value) + BASELINE_SHIFT} text-anchor="end">${tickText(value)}</text>`,
  );

  // The points are evenly spaced, whatever their numbers of columns.
  const sizes = points.map(({ columns }) => columns);
  const place = scalePoint(sizes, [left + PLOT.inset, space.width - PLOT.inset]);
  const x = (point: Point): string => relative(space, place(point.columns) ?? 0);
  const labelEvery = Math.ceil((space.font.widest(sizes.map(String)) + BOTTOM_AXIS.betweenTicks) / place.step());
  const bottomTicks = points
    .filter((_, i) => i % labelEvery === 0)
    .map(
      (point) =>
        svg`<text x=${x(point)} y=${bottom + BOTTOM_AXIS.tickBaseline} text-anchor="middle">${point.columns}</text>`,
    );

  return html`<svg width="100%" height=${bottom + BOTTOM_AXIS.height} aria-hidden="true">
    ${keys.marks}
    ${gridLines}
    <line class="ink" x1=${left} x2="100%" y1=${y(chance)} y2=${y(chance)} stroke-dasharray="2 4"></line>
    <text class="faint" x="100%" y=${y(chance)} dy="-5" text-anchor="end">chance</text>
    ${seriesMarks(curve, WEIGHTED, x, y)}
    ${seriesMarks(curve, PLAIN, x, y)}
    ${bottomTicks}
    <text class="faint" x="100%" y=${bottom + BOTTOM_AXIS.titleBaseline} text-anchor="end">columns kept →</text>
  </svg>`;
}

export function curveFigure(curve: Curve, space: Space): TemplateResult {
  const valueText = (value: number): string => (isError(curve) ? brief(value) : `${(100 * value).toFixed(1)}%`);
  const what = `The ${curve.measure} of a nearest-neighbour model on rows that it and the ranking never saw.`;
  return figure({
    title: "What weights do for a model of nearest rows",
    about: `${what} ${isError(curve) ? "Lower" : "Higher"} is better.`,
    chart: curveChart(curve, space),
    heading: ["Columns kept", curve.measure, "Weighted"],
    rows: curve.points.map((point) => [count(point.columns), valueText(point.score), valueText(point.weighted)]),
  });
}
