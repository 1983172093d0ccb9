// The whole analysis as one document, without controls: the answer first, then the detail. It says what it leaves out.

import { html, nothing, type TemplateResult } from "lit";
import { curveFigure } from "../../charts/curve.js";
import { differenceRange } from "../../charts/effect.js";
import { rankingChart } from "../../charts/ranking.js";
import type { Space } from "../../charts/space.js";
import { plainTable } from "../../charts/table.js";
import { count, evidence, leading, mayLeak, probability, share, shownScore } from "../../format.js";
import type { Feature, Metric, Report } from "../../index.js";
import type { View } from "../content.js";
import { answerView } from "./answer.js";
import { importanceKey, listStanding } from "./effects.js";
import { smallNotes } from "./notes.js";
import type { ExplorerState } from "./state/explorer-state.js";

/** About the width of A4 or Letter paper within its margins, in pixels. */
const PAPER_WIDTH = 680;
/** How many metrics fit across the paper. More go into further tables. */
const METRICS_ACROSS = 5;
/** Enough of each for a few sheets. */
const PRINTED = { bars: 20, columns: 60, notes: 60 };

function byline(fileName: string, { rows, features, settings, target }: Report): TemplateResult {
  const { exclude = [] } = settings;
  return html`<p class="muted">
    <bdi>${fileName}</bdi> · target <bdi>${target.name}</bdi> · ${count(rows, "row")} ·
    ${count(features.length, "column")}${exclude.length > 0 ? ` · left out: ${exclude.join(", ")}` : nothing}
  </p>`;
}

function omitted(total: number, printed: number, noun: string): View {
  if (total <= printed) return nothing;
  return html`<p><small>The first ${printed} of ${count(total, noun)}. The JSON report has them all.</small></p>`;
}

function caveats({ notes }: Report, features: Feature[]): View {
  // A note on several columns is in the report and in each of them. Why a score is undefined goes with the scores.
  const all = [...notes, ...features.flatMap((feature) => feature.notes)].filter(({ code }) => code !== "undefined");
  const distinct = [...new Map(all.map((note) => [note.message, note])).values()];
  if (distinct.length === 0) return nothing;
  return html`<h3>Keep in mind</h3>
    ${smallNotes(distinct.slice(0, PRINTED.notes))}
    ${omitted(distinct.length, PRINTED.notes, "note")}`;
}

function effectText({ target }: Report, { effect }: Feature): string {
  return effect ? `${effect.text} (95% interval of the difference: ${differenceRange(effect, target)})` : "";
}

function effectTable(report: Report, features: Feature[]): TemplateResult {
  const row = (feature: Feature): string[] => [
    feature.name,
    feature.aside ? `Set aside: ${feature.aside}` : effectText(report, feature),
    mayLeak(feature) ? "Possible leak" : evidence(feature),
    listStanding(report, feature),
  ];
  const heading = ["Column", "Effect", "How sure", report.explained ? "Short list" : ""];
  return html`<div class="prose">${plainTable("Effects", heading, features.map(row))}</div>`;
}

function evidenceTable({ target: { entropy } }: Report, features: Feature[]): View {
  if (features.every(({ q }) => q === null)) return nothing;
  const row = ({ name, interval, q, verdict }: Feature): string[] => [
    name,
    interval?.map((end) => share(end, entropy)).join(" to ") ?? "",
    probability(q),
    verdict?.text ?? "",
  ];
  const heading = ["Column", "95% interval of importance", "q", "Verdict"];
  return html`<div class="prose">${plainTable("Evidence", heading, features.map(row))}</div>`;
}

function scoreTables(report: Report, features: Feature[]): TemplateResult[] {
  const table = (metrics: Metric[]): TemplateResult => {
    const heading = ["Column", ...metrics.map(({ title }) => title)];
    const row = (feature: Feature): string[] => [
      feature.name,
      ...metrics.map((metric) => shownScore(report, feature, metric)),
    ];
    return html`${plainTable("Scores", heading, features.map(row))}
      ${metrics.map(({ title, meaning }) => html`<p><small><b>${title}.</b> ${meaning}</small></p>`)}`;
  };
  const tables: TemplateResult[] = [];
  for (let first = 0; first < report.metrics.length; first += METRICS_ACROSS) {
    tables.push(table(report.metrics.slice(first, first + METRICS_ACROSS)));
  }
  return tables;
}

export function printedView(state: ExplorerState, report: Report, space: Space): TemplateResult {
  const paper = { ...space, width: PAPER_WIDTH };
  const { curve } = state.results;
  const features = report.features.slice(0, PRINTED.columns);
  const unfinished = html`<p class="problem">This analysis is unfinished: some results are still missing.</p>`;
  return html`<article class="printed stack">
    ${byline(state.fileName, report)}
    ${report.pending?.length ? unfinished : nothing}
    ${answerView(report, paper)}
    <p><b>Chosen:</b> ${state.selectedReport ? state.selectedColumns.join(", ") || "none" : "not worked out yet"}</p>
    ${caveats(report, features)}
    <h3>Column by column</h3>
    ${omitted(report.features.length, PRINTED.columns, "column")}
    ${effectTable(report, features)}
    <h3>${leading(report).title}</h3>
    <p><small>${report.orderedBy === "importance" ? importanceKey(report) : leading(report).meaning}</small></p>
    ${rankingChart(report, PRINTED.bars, paper)}
    ${omitted(report.features.length, PRINTED.bars, "column")}
    <h3>For the analyst</h3>
    <p><small>K = ${report.settings.k}, ${report.settings.bins} bins. A dash marks a score that is undefined.</small></p>
    ${evidenceTable(report, features)}
    ${scoreTables(report, features)}
    ${curve ? [curveFigure(curve, paper), smallNotes(curve.notes)] : nothing}
  </article>`;
}
