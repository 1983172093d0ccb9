// The target's rate or mean by the values of a column, with a line for each value of its partner.

import { scaleBand, scaleLinear } from "d3-scale";
import { html, nothing, svg, type TemplateResult } from "lit";
import type { ByValue, Level, Line, Target } from "../types.gen.js";
import { levelCells, levelHeading, levelWriter, measureOf } from "./effect.js";
import { figure } from "./figure.js";
import { legend, RowLabels } from "./labels.js";
import { SERIES_COLOURS } from "./palette.js";
import { BASELINE_SHIFT, relative, type Space } from "./space.js";

/** In pixels. Lines are set a little apart sideways, so that their intervals do not hide each other. */
const PLOT = { above: 8, height: 170, radius: 3.5, betweenLines: 4 };
const TICKS = { lineHeight: 14, mostLines: 3, between: 4, count: 4 };
const INTERVAL_OPACITY = 0.45;
const LABEL_SHARE = 0.25;

/** The lines without their empty levels, which have no value. */
function filledLines({ lines = [] }: ByValue): Line[] {
  return lines.map(({ label, levels }) => ({ label, levels: levels.filter(({ rows }) => rows > 0) }));
}

export function linesChart(byValue: ByValue, target: Target, space: Space): TemplateResult {
  const lines = filledLines(byValue);
  const colourOf = (line: number): number => line % SERIES_COLOURS.length;
  const keys = legend(
    lines.map(({ label }, i) => ({ colour: `series-${colourOf(i)}`, label })),
    space,
  );
  const levels = lines.flatMap((line) => line.levels);
  const write = levelWriter({ ...byValue, levels }, target);
  const bottom = keys.height + PLOT.above + PLOT.height;
  const ends = [byValue.overall, ...levels.flatMap(({ interval }) => interval)];
  const y = scaleLinear([Math.min(...ends), Math.max(...ends)], [bottom, bottom - PLOT.height]).nice(TICKS.count);
  const ticks = y.ticks(TICKS.count);
  const leftAxis = new RowLabels(space, ticks.map(write), LABEL_SHARE);
  const across = byValue.lines?.[0]?.levels.map(({ label }) => label) ?? [];
  const band = scaleBand(across, [leftAxis.right, space.width]);
  const x = (label: string, shift = 0): string => relative(space, (band(label) ?? 0) + band.step() / 2 + shift);

  const rule = (style: string, value: number, dashes?: string): TemplateResult =>
    svg`<line class=${style} x1=${leftAxis.right} x2="100%" y1=${y(value)} y2=${y(value)}
      stroke-dasharray=${dashes ?? nothing}></line>`;
  const lineMarks = (line: Line, index: number): TemplateResult[] => {
    const shift = PLOT.betweenLines * (index - (lines.length - 1) / 2);
    const stroke = (from: Level, fromValue: number, to: Level, toValue: number, width: number): TemplateResult =>
      svg`<line x1=${x(from.label, shift)} y1=${y(fromValue)} x2=${x(to.label, shift)} y2=${y(toValue)}
        stroke=${SERIES_COLOURS[colourOf(index)]} stroke-width=${width}></line>`;
    return line.levels.map((level, i) => {
      const next = line.levels[i + 1];
      return svg`${next ? stroke(level, level.value, next, next.value, 2) : nothing}
        <g opacity=${INTERVAL_OPACITY}>${stroke(level, level.interval[0], level, level.interval[1], 1)}</g>
        <circle class="series-${colourOf(index)}" cx=${x(level.label, shift)} cy=${y(level.value)}
          r=${PLOT.radius}></circle>`;
    });
  };
  const wrapped = (label: string): string[] => space.font.wrap(label, band.step() - TICKS.between, TICKS.mostLines);
  const baseline = (line: number): number => bottom + BASELINE_SHIFT + TICKS.lineHeight * line;
  const bottomTick = (label: string): TemplateResult[] =>
    wrapped(label).map((text, i) => svg`<text x=${x(label)} y=${baseline(i + 1)} text-anchor="middle">${text}</text>`);
  const height = baseline(Math.max(...across.map((label) => wrapped(label).length))) + BASELINE_SHIFT;

  return html`<svg width="100%" height=${height} aria-hidden="true">
    ${keys.marks}
    ${ticks.map((value) => [rule("rule", value), leftAxis.draw(write(value), y(value) + BASELINE_SHIFT, "faint")])}
    ${rule("ink", byValue.overall, "2 4")}
    ${lines.map(lineMarks)}
    ${across.map(bottomTick)}
  </svg>`;
}

export interface PairNames {
  column: string;
  partner: string;
  target: Target;
}

export function linesFigure(byValue: ByValue, names: PairNames, space: Space): TemplateResult {
  const lines = filledLines(byValue);
  const { column, partner, target } = names;
  const write = levelWriter({ ...byValue, levels: lines.flatMap(({ levels }) => levels) }, target);
  return figure({
    title: `Together with ${partner}`,
    about: `${measureOf(byValue, target)}, by ${column}, with a line for each value of ${partner}. Dotted: overall.`,
    chart: linesChart(byValue, target, space),
    heading: [partner, column, ...levelHeading(byValue)],
    rows: lines.flatMap(({ label, levels }) =>
      levels.map((level) => [label, level.label, ...levelCells(level, write)]),
    ),
  });
}
