// Small parts of charts. Horizontal places are percentages, so that charts fit any width and text keeps its size.

import { html, nothing, svg, type TemplateResult } from "lit";
import { barScale, leading, score, share } from "../format.js";
import type { Feature, Metric, Report } from "../index.js";
import { ROW } from "./chart/element.js";

export function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(2)}%`;
}

/** Cuts text to about so many letters' width. */
export function clip(text: string, letters: number): string {
  let width = 0;
  const kept = [...text].filter((letter) => {
    width += letter < "\u1100" ? 1 : 1.8;
    return width <= letters;
  });
  return width <= letters ? text : `${kept.slice(0, -1).join("")}…`;
}

/** A column's score as it is shown: importance as a share of the target's uncertainty. */
export function shownScore(report: Report, feature: Feature, metric: Metric): string {
  return metric.id === "importance"
    ? share(feature.importance, report.target.entropy)
    : score(feature.scores[metric.id]);
}

/** Gives the marks of each column's bar, 14 high: for importance, also the reach of chance and the interval. */
export function barMarks(
  report: Report,
  metric: Metric,
): (feature: Feature, from?: number, width?: number) => TemplateResult {
  const plain = barScale(report, metric);
  const most = report.features.reduce(
    (top, { interval, chance }) => Math.max(top, interval?.[1] ?? 0, chance ?? 0),
    1e-9,
  );
  return (feature, from = 0, width = 1) => {
    const bar = (kind: string, length: number, y: number, height: number): TemplateResult =>
      svg`<rect part=${kind === "bar" ? "bar" : "chance"} class=${kind} x=${percent(from)} y=${y} width=${percent(width * length)} height=${height} rx="2"></rect>`;
    if (metric.id !== "importance" || !feature.interval) return bar("bar", plain(feature), 1, 12);
    const [low, high] = feature.interval.map((nats) => percent(from + (width * nats) / most));
    return svg`${bar("grey", (feature.chance ?? 0) / most, -2, 18)}${bar("bar", (feature.importance ?? 0) / most, 1, 12)}
      <line class="ink" x1=${low} x2=${high} y1="7" y2="7" stroke-width="1.5"></line>`;
  };
}

/** The best columns as one picture, for a width in pixels. */
export function rankingChart(report: Report, top: number, width: number): TemplateResult {
  const metric = leading(report);
  const marks = barMarks(report, metric);
  const features = report.features.filter(({ aside }) => !aside).slice(0, top);
  const letters = Math.min(
    Math.floor(width / 19),
    Math.max(...features.map(({ name }) => clip(name, 99).length * 1.1), 4) + 1,
  );
  const [from, room] = [(7.4 * letters + 8) / width, 62 / width];
  return html`<svg width="100%" height=${ROW * features.length} aria-hidden="true">${features.map(
    (
      feature,
      i,
    ) => svg`<g transform="translate(0 ${ROW * i + 6})"><title>${feature.name}${feature.verdict ? `: ${feature.verdict.text}` : ""}</title>
      <text part="label" x=${percent(from)} dx="-8" y="11.5" text-anchor="end">${clip(feature.name, letters)}</text>
      ${marks(feature, from, 1 - from - room)}
      <text part="value" class="faint" x="100%" y="11.5" text-anchor="end">${shownScore(report, feature, metric)}</text></g>`,
  )}</svg>`;
}

/** A table of text whose first cells head its rows. */
export function plainTable(name: string, heading: string[], rows: string[][]): TemplateResult {
  return html`<table aria-label=${name}>
    <thead><tr>${heading.map((text, i) => html`<th scope="col" class=${i > 0 ? "number" : nothing}>${text}</th>`)}</tr></thead>
    <tbody>${rows.map(
      ([first, ...rest]) =>
        html`<tr><th scope="row"><bdi>${first}</bdi></th>${rest.map((text) => html`<td class="number">${text}</td>`)}</tr>`,
    )}</tbody>
  </table>`;
}
