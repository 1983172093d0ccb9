// The target's rate or mean by the values of a column.

import { scaleBand, scaleLinear } from "d3-scale";
import { html, svg, type TemplateResult } from "lit";
import { count } from "../format.js";
import type { ByValue, Effect, Level, Target } from "../types.gen.js";
import { figure } from "./figure.js";
import { RowLabels } from "./labels.js";
import { brief } from "./numbers.js";
import { BASELINE_SHIFT, relative, type Space } from "./space.js";

/** In pixels. */
const SMALL = { width: 84, height: 30, widestBar: 21, between: 2 };
const ROW = { step: 24, barHeight: 16, top: 22, headingBaseline: 12, padding: 14 };
const LABEL_SHARE = 0.36;
/** Levels are written with the decimals that give the distance between the extremes this many digits. */
const SPREAD_DIGITS = 3;
const MOST_DECIMALS = 12;
const SECONDS_A_DAY = 86_400;

function writeDate(seconds: number): string {
  return new Date(1000 * seconds).toLocaleDateString("en-CA", { timeZone: "UTC" });
}

/** Makes the function that writes the target's levels, all with the same decimals, and enough to tell them apart. */
export function levelWriter({ unit, levels, overall }: ByValue, target: Target): (value: number) => string {
  if (target.kind === "date" && unit === "target") return writeDate;
  const isShare = unit === "share";
  const values = levels.map(({ value }) => value);
  const spread = Math.max(...values) - Math.min(...values) || Math.abs(overall) || 1;
  // A percentage moves the point by two places, and has one digit fewer, so that it mostly has one decimal.
  const magnitude = Math.floor(Math.log10(spread)) + (isShare ? 3 : 0);
  const decimals = Math.min(MOST_DECIMALS, Math.max(isShare ? 1 : 0, SPREAD_DIGITS - 1 - magnitude));
  const format = new Intl.NumberFormat("en-US", {
    style: isShare ? "percent" : "decimal",
    minimumFractionDigits: decimals,
    maximumFractionDigits: decimals,
  });
  return (value) => format.format(value);
}

/** "The average price", or "The share of rows where churn is Yes". */
export function measureOf(byValue: ByValue, { name }: Target): string {
  const what = byValue.unit === "share" ? `The share of rows where ${name} is ${byValue.class}` : `The average ${name}`;
  return byValue.withinGroups ? `${what}, with the differences between groups taken off` : what;
}

/** The heading of the cells that `levelCells` gives. */
export function levelHeading({ unit }: ByValue): string[] {
  return ["Rows", unit === "share" ? "Share" : "Average", "95% interval"];
}

export function levelCells({ rows, value, interval }: Level, write: (value: number) => string): string[] {
  return [count(rows), write(value), interval.map(write).join(" to ")];
}

/** The 95% interval of the difference between an effect's two levels: "38.1 to 41.7 points". */
export function differenceRange(effect: Effect, target: Target): string {
  if (target.kind === "date" && effect.unit === "target") {
    return `${effect.interval.map((seconds) => brief(seconds / SECONDS_A_DAY)).join(" to ")} days`;
  }
  const range = effect.interval.map(levelWriter(effect, target)).join(" to ");
  return effect.unit === "share" ? `${range.replaceAll("%", "")} points` : range;
}

/**
 * A bar for each level, up or down from the overall level, small enough for a table's cell. `reach` is the distance
 * that fills it: charts that share one can be compared.
 */
export function smallEffectChart(effect: Effect, target: Target, reach: number, colour = "bar"): TemplateResult {
  const { levels, overall } = effect;
  const width = Math.min(SMALL.width, SMALL.widestBar * levels.length);
  const x = scaleBand(levels.keys(), [(SMALL.width - width) / 2, (SMALL.width + width) / 2]);
  const values = [overall, ...levels.map(({ value }) => value)];
  const [lowest, highest] = [Math.min(...values), Math.max(...values)];
  const margin = Math.max(0, reach - (highest - lowest)) / 2;
  const y = scaleLinear([lowest - margin, highest + margin], [SMALL.height, 0]);
  const bars = levels.map(
    ({ value }, i) => svg`<rect class=${colour} x=${x(i)} y=${y(Math.max(value, overall))} rx="1"
      width=${Math.max(1, x.step() - SMALL.between)} height=${Math.abs(y(value) - y(overall))}></rect>`,
  );
  const write = levelWriter(effect, target);
  const description = levels.map(({ label, value }) => `${label}: ${write(value)}`).join("; ");
  return html`<svg width=${SMALL.width} height=${SMALL.height} role="img" aria-label=${description}>
    <title>${description}</title>
    <rect class="grey" y=${y(overall) - 0.5} width=${SMALL.width} height="1"></rect>
    ${bars}
  </svg>`;
}

/** A bar for each level, with its interval and its rows, against the overall level. */
export function byValueChart(byValue: ByValue, target: Target, space: Space): TemplateResult {
  const { levels, overall } = byValue;
  const { font, width } = space;
  const write = levelWriter(byValue, target);
  const names = levels.map(({ label }) => label);
  const labels = new RowLabels(space, names, LABEL_SHARE);
  const valuesRight = width - font.widest(["Rows", ...levels.map(({ rows }) => count(rows))]) - ROW.padding;
  const barsRight = valuesRight - font.widest(levels.map(({ value }) => write(value))) - ROW.padding;
  const ends = [overall, ...levels.flatMap(({ value, interval }) => [value, ...interval])];
  // A date has no zero, so its bars start from the overall level.
  const base = target.kind === "date" ? overall : 0;
  const x = scaleLinear([Math.min(base, ...ends), Math.max(base, ...ends)], [labels.right, barsRight]);
  const height = ROW.top + ROW.step * levels.length;

  const span = (colour: string, a: number, b: number, thickness: number): TemplateResult =>
    svg`<rect class=${colour} x=${relative(space, x(Math.min(a, b)))} y=${-thickness / 2}
      width=${relative(space, Math.abs(x(b) - x(a)))} height=${thickness} rx="2"></rect>`;
  const row = ({ label, rows, value, interval: [low, high] }: Level, i: number): TemplateResult => svg`
    <g transform="translate(0 ${ROW.top + ROW.step * (i + 0.5)})">
      <title>${label}: ${write(value)}</title>
      ${labels.draw(label, BASELINE_SHIFT)}
      ${span("bar", base, value, ROW.barHeight)}
      ${span("solid", low, high, 1.5)}
      <text x=${relative(space, valuesRight)} y=${BASELINE_SHIFT} text-anchor="end">${write(value)}</text>
      <text class="faint" x="100%" y=${BASELINE_SHIFT} text-anchor="end">${count(rows)}</text>
    </g>`;
  const overallX = relative(space, x(overall));
  return html`<svg width="100%" height=${height} aria-hidden="true">
    <text class="faint" x=${overallX} y=${ROW.headingBaseline} text-anchor="middle">Overall ${write(overall)}</text>
    <text class="faint" x="100%" y=${ROW.headingBaseline} text-anchor="end">Rows</text>
    ${levels.map(row)}
    <rect class="warm" x=${overallX} y=${ROW.top - BASELINE_SHIFT} width="1.5"
      height=${height - ROW.top + BASELINE_SHIFT}></rect>
  </svg>`;
}

export function byValueFigure(byValue: ByValue, column: string, target: Target, space: Space): TemplateResult {
  const write = levelWriter(byValue, target);
  const rows = byValue.levels.map((level) => [level.label, ...levelCells(level, write)]);
  return figure({
    title: `${target.name} by ${column}`,
    about: `${measureOf(byValue, target)}. Thin lines are 95% intervals.`,
    chart: byValueChart(byValue, target, space),
    heading: [column, ...levelHeading(byValue)],
    rows: [...rows, ["Overall", "", write(byValue.overall), ""]],
  });
}
