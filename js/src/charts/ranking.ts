// A report's scores as bars.

import { scaleLinear } from "d3-scale";
import { html, svg, type TemplateResult } from "lit";
import { barScale, count, leading, rankedFeatures, shownScore } from "../format.js";
import type { Feature, Metric, Report } from "../types.gen.js";
import { flagsOf } from "./flags.js";
import { RowLabels } from "./labels.js";
import { captionData } from "./save.js";
import { RANKING_ROW_HEIGHT } from "./sizes.js";
import { percent, type Space } from "./space.js";

/** The pixels that a bar's line takes. The band for chance stands out above and below it. */
export const BAR_LINE_HEIGHT = 14;
const BAR = { part: "bar", colour: "bar", top: 1, height: 12 };
const CHANCE_BAND = { part: "chance", colour: "grey", top: -2, height: 18 };
const BASELINE = 11.5;
/** The pixels between the longest bar and the scores. */
const SCORE_PADDING = 20;
/** Names may take this share of the width. More would leave a phone too little for the bars. */
const LABEL_SHARE = 0.38;
/** Keeps the scale from collapsing when every column scores zero. */
const LEAST_EXTENT = 1e-9;

/**
 * Makes the function that draws a column's bar: for importance, also the reach of chance and the interval.
 * The bars lie between two fractions of the chart's width.
 */
export function barDrawer(report: Report, metric: Metric, left = 0, right = 1): (feature: Feature) => TemplateResult {
  const plainLength = barScale(report, metric);
  const plainX = scaleLinear([0, 1], [left, right]);
  const extent = report.features.reduce(
    (most, { interval, chance }) => Math.max(most, interval?.[1] ?? 0, chance ?? 0),
    LEAST_EXTENT,
  );
  const x = scaleLinear([0, extent], [left, right]);

  const rectangle = ({ part, colour, top, height }: typeof BAR, end: number): TemplateResult =>
    svg`<rect part=${part} class=${colour} x=${percent(left)} y=${top}
      width=${percent(end - left)} height=${height} rx="2"></rect>`;

  return (feature) => {
    if (metric.id !== "importance" || !feature.interval) return rectangle(BAR, plainX(plainLength(feature)));
    const [low, high] = feature.interval;
    const middle = BAR_LINE_HEIGHT / 2;
    return svg`
      ${rectangle(CHANCE_BAND, x(feature.chance ?? 0))}
      ${rectangle(BAR, x(feature.importance ?? 0))}
      <line class="ink" x1=${percent(x(low))} x2=${percent(x(high))}
        y1=${middle} y2=${middle} stroke-width="1.5"></line>`;
  };
}

function tooltip({ name, verdict }: Feature): string {
  return verdict ? `${name}: ${verdict.text}` : name;
}

/** What the chart must say for itself once it is saved. */
function savedCaption(report: Report, shown: Feature[]): string[] {
  const { id, title, meaning, unit } = leading(report);
  const ranked = rankedFeatures(report).length;
  const key =
    id === "importance"
      ? "Bars: the share of the target's uncertainty that a column removes. Lines: 95% intervals. Grey: chance."
      : `${meaning} ${unit ? `In ${unit}.` : ""}`;
  return [
    `${title} for ${report.target.name}`,
    key,
    shown.length < ranked ? `The best ${shown.length} of ${count(ranked, "column")}.` : "",
    report.pending?.length ? "The analysis was unfinished." : "",
    ...flagsOf(shown),
  ];
}

/** The best columns as one picture. */
export function rankingChart(report: Report, top: number, space: Space): TemplateResult {
  const metric = leading(report);
  const features = rankedFeatures(report).slice(0, top);
  const names = features.map(({ name }) => name);
  const scores = features.map((feature) => shownScore(report, feature, metric));
  const labels = new RowLabels(space, names, LABEL_SHARE);
  const barsEnd = space.width - space.font.widest(scores) - SCORE_PADDING;
  const drawBar = barDrawer(report, metric, labels.right / space.width, barsEnd / space.width);

  const rows = features.map((feature, i) => {
    const y = RANKING_ROW_HEIGHT * i + (RANKING_ROW_HEIGHT - BAR_LINE_HEIGHT) / 2;
    return svg`<g transform="translate(0 ${y})">
      <title>${tooltip(feature)}</title>
      ${labels.draw(feature.name, BASELINE)}
      ${drawBar(feature)}
      <text part="value" class="faint" x="100%" y=${BASELINE} text-anchor="end">${scores[i]}</text>
    </g>`;
  });
  return html`<svg width="100%" height=${RANKING_ROW_HEIGHT * features.length} aria-hidden="true"
    data-caption=${captionData(savedCaption(report, features))}>${rows}</svg>`;
}
