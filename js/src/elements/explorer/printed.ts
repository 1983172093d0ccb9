// The whole analysis as one page, without controls.

import { html, nothing, type TemplateResult } from "lit";
import { curveFigure } from "../../charts/curve.js";
import { rankingChart } from "../../charts/ranking.js";
import type { Space } from "../../charts/space.js";
import { plainTable } from "../../charts/table.js";
import { count, probability, shownScore } from "../../format.js";
import type { Feature, Report } from "../../index.js";
import { smallNotes } from "./notes.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { summaryView } from "./summary.js";

/** About the width of A4 or Letter paper within its margins, in pixels. */
const PAPER_WIDTH = 680;
/** How much is printed: as many metrics as fit across the paper, and enough of the rest for a few sheets. */
const PRINTED = { metrics: 4, bars: 20, columns: 60, notes: 60 };

function byline(fileName: string, { rows, features, settings }: Report): TemplateResult {
  return html`<p class="muted">
    <bdi>${fileName}</bdi> · ${count(rows, "row")} · ${count(features.length, "column")} ranked ·
    K = ${settings.k}, ${settings.bins} bins
  </p>`;
}

function scoreTable(report: Report): TemplateResult {
  const metrics = report.metrics.slice(0, PRINTED.metrics);
  const heading = ["Column", ...metrics.map(({ title }) => title), "q", "Verdict"];
  const row = (feature: Feature): string[] => [
    feature.name,
    ...metrics.map((metric) => shownScore(report, feature, metric)),
    probability(feature.q),
    feature.aside ?? feature.verdict?.text ?? "",
  ];
  const omitted = report.features.length - PRINTED.columns;
  return html`
    ${plainTable("Scores", heading, report.features.slice(0, PRINTED.columns).map(row))}
    ${omitted > 0 ? html`<p><small>The other ${count(omitted, "column")} score lower.</small></p>` : nothing}
    ${metrics.map(({ title, meaning }) => html`<p><small><b>${title}.</b> ${meaning}</small></p>`)}`;
}

export function printedView(state: ExplorerState, report: Report, space: Space): TemplateResult {
  const paper = { ...space, width: PAPER_WIDTH };
  const { curve } = state.results;
  return html`<article class="printed stack">
    ${byline(state.fileName, report)}
    ${summaryView(report)}
    ${rankingChart(report, PRINTED.bars, paper)}
    ${smallNotes(report.notes.slice(0, PRINTED.notes))}
    <p><b>Chosen:</b> ${state.selectedColumns.join(", ") || "none"}</p>
    ${curve ? curveFigure(curve, paper) : nothing}
    ${scoreTable(report)}
  </article>`;
}
