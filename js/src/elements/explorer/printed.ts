import { html, nothing, type TemplateResult } from "lit";
import { count, probability } from "../../format.js";
import type { Report } from "../../index.js";
import { plainTable, rankingChart, shownScore } from "../marks.js";
import type { Bench } from "./bench.js";
import { curveFigure } from "./charts.js";
import { summaryView } from "./ranking.js";

const ROWS = 60;
const PAPER = 680;

/** The whole analysis as one page, without controls. */
export function printedView(bench: Bench, report: Report): TemplateResult {
  const { curve } = bench.results;
  const metrics = report.metrics.slice(0, 4);
  const rows = report.features
    .slice(0, ROWS)
    .map((feature) => [
      feature.name,
      ...metrics.map((metric) => shownScore(report, feature, metric)),
      probability(feature.q),
      feature.aside ?? feature.verdict?.text ?? "",
    ]);
  const { k, bins } = report.settings;
  return html`<article class="printed stack">
    <p class="muted"><bdi>${bench.name}</bdi> · ${count(report.rows, "row")} · ${count(report.features.length, "column")} ranked · K = ${k}, ${bins} bins</p>
    ${summaryView(report)}${rankingChart(report, 20, PAPER)}
    ${report.notes.slice(0, ROWS).map(({ message }) => html`<p><small>${message}</small></p>`)}
    <p><b>Chosen:</b> ${bench.selection.join(", ") || "none"}</p>
    ${curve ? curveFigure(curve, PAPER) : nothing}
    ${plainTable("Scores", ["Column", ...metrics.map(({ title }) => title), "q", "Verdict"], rows)}
    ${report.features.length > ROWS ? html`<p><small>The other ${count(report.features.length - ROWS, "column")} score lower.</small></p>` : nothing}
    ${metrics.map(({ title, meaning }) => html`<p><small><b>${title}.</b> ${meaning}</small></p>`)}
  </article>`;
}
