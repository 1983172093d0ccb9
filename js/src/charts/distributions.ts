import { scaleLinear } from "d3-scale";
import { html, svg, type TemplateResult } from "lit";
import { count, score } from "../format.js";
import type { Explanation, Part, Target } from "../types.gen.js";
import { figure } from "./figure.js";
import { legend, RowLabels } from "./labels.js";
import { wholePercent } from "./numbers.js";
import { percent, type Space } from "./space.js";
import { stackedBar } from "./stacked-bar.js";

/** In pixels. The row for the whole table stands a little apart from the others. */
const ROW = { step: 21, barHeight: 17, baseline: 13, belowOverall: 8 };
/** Shares of the width: the most that labels take, where the distributions end, and where the divergences begin. */
const LABEL_SHARE = 0.33;
const DISTRIBUTION_END = 0.78;
const DIVERGENCE_START = 0.8;
/** A full bar of divergence is at least this share of the target's entropy, so that noise does not look large. */
const LEAST_FULL_DIVERGENCE = 0.1;

function overallPart({ parts, overall }: Explanation): Part {
  const rows = parts.reduce((sum, part) => sum + part.rows, 0);
  return { label: "All rows", rows, shares: overall, divergence: 0 };
}

function tableRow({ label, rows, shares, divergence }: Part): string[] {
  return [label, count(rows), ...shares.map(wholePercent), score(divergence)];
}

/** The target's distribution in the whole table and for each value of a column, with the KL divergence of each. */
export function distributionsFigure(
  explanation: Explanation,
  column: string,
  target: Target,
  space: Space,
): TemplateResult {
  const { parts, targets, entropy } = explanation;
  const overall = overallPart(explanation);
  const allParts = [overall, ...parts];
  const palette = target.kind === "categorical" ? "series" : "ordinal";
  const keys = legend(
    targets.map((label, i) => ({ colour: `${palette}-${i}`, label })),
    space,
  );
  const names = allParts.map(({ label }) => label);
  const labels = new RowLabels(space, names, LABEL_SHARE);
  const shareX = scaleLinear([0, 1], [labels.right / space.width, DISTRIBUTION_END]);
  const fullDivergence = Math.max(LEAST_FULL_DIVERGENCE * entropy, ...parts.map(({ divergence }) => divergence));
  const divergenceWidth = scaleLinear([0, fullDivergence], [0, 1 - DIVERGENCE_START]);
  const divergenceX = percent(DIVERGENCE_START);

  const row = (part: Part, y: number, textClass: string, divergence: TemplateResult): TemplateResult => {
    const segments = part.shares.map((value, i) => ({ colour: `${palette}-${i}`, value }));
    return svg`<g transform="translate(0 ${y})">
      <title>${part.label}: ${count(part.rows, "row")}</title>
      ${labels.draw(part.label, ROW.baseline, textClass)}
      ${stackedBar(segments, shareX, 0, ROW.barHeight)}
      ${divergence}
    </g>`;
  };
  const divergenceHeading = svg`<text class="faint" x=${divergenceX} dx="4" y=${ROW.baseline}>KL</text>`;
  const divergenceBar = ({ divergence }: Part): TemplateResult => svg`
    <rect class="grey" x=${divergenceX} width=${percent(divergenceWidth(divergence))} height=${ROW.barHeight}></rect>
    <text x=${divergenceX} dx="4" y=${ROW.baseline}>${score(divergence)}</text>`;

  const partsTop = keys.height + ROW.step + ROW.belowOverall;
  const height = partsTop + ROW.step * (parts.length - 1) + ROW.barHeight;
  return figure({
    title: `The distribution of ${target.name} by ${column}`,
    about: "The more a row differs from the top one, the more that value tells. KL measures how much, in nats.",
    chart: html`<svg width="100%" height=${height} aria-hidden="true">
      ${keys.marks}
      ${row(overall, keys.height, "faint", divergenceHeading)}
      ${parts.map((part, i) => row(part, partsTop + ROW.step * i, "", divergenceBar(part)))}
    </svg>`,
    heading: [column, "Rows", ...targets, "KL"],
    rows: allParts.map(tableRow),
  });
}
