// The table of scores, in which each column's row opens to its explanation.

import { html, nothing, type TemplateResult } from "lit";
import { BAR_LINE_HEIGHT, barDrawer } from "../../charts/ranking.js";
import type { Space } from "../../charts/space.js";
import { awaitsSelection, lacksEvidence, leading, mayLeak, shownScore, strength } from "../../format.js";
import type { Feature, Metric, Report } from "../../index.js";
import { effectView, largestDifferences, listStanding } from "./effects.js";
import { explanationView } from "./explanation.js";
import { matching, paged } from "./lists.js";
import type { ExplorerState } from "./state/explorer-state.js";

/** The verdicts that say no more than a column's effect does. */
const PLAIN_VERDICTS = ["groups", "straight", "curved"];

/** The metrics in view, the leading one first. */
function shownMetrics(state: ExplorerState, report: Report): Metric[] {
  const lead = leading(report);
  return state.display.showsMetrics ? [lead, ...report.metrics.filter((metric) => metric !== lead)] : [lead];
}

function sortMetric(state: ExplorerState, report: Report): Metric {
  return shownMetrics(state, report).find(({ id }) => id === state.display.sortBy) ?? leading(report);
}

/** The columns that pass the filter, in the chosen order. Those without a score come last either way. */
function sortedFeatures(state: ExplorerState, report: Report): Feature[] {
  const metric = sortMetric(state, report);
  const features = matching(report.features, state.display.columnFilter);
  const hasScore = (feature: Feature): boolean => !feature.aside && strength(feature, metric) !== undefined;
  const scored = features.filter(hasScore);
  // The report's own order is kept as it is, since it also settles ties.
  if (metric.id !== report.orderedBy) scored.sort((a, b) => (strength(b, metric) ?? 0) - (strength(a, metric) ?? 0));
  if (state.display.reversed) scored.reverse();
  return [...scored, ...features.filter((feature) => !hasScore(feature))];
}

function sortDirection(metric: Metric, reversed = false): "ascending" | "descending" {
  const lowestIsBest = metric.best === "low";
  const lowestFirst = reversed ? !lowestIsBest : lowestIsBest;
  return lowestFirst ? "ascending" : "descending";
}

function metricHeading(state: ExplorerState, report: Report, metric: Metric): TemplateResult {
  const { reversed } = state.display;
  const isSorted = metric === sortMetric(state, report);
  const sort = (): void => state.changeDisplay({ sortBy: metric.id, reversed: isSorted && !reversed });
  return html`<th scope="col" class=${metric.id === report.orderedBy ? "lead-score" : "number"}
    aria-sort=${isSorted ? sortDirection(metric, reversed) : nothing}>
    <button title=${metric.meaning} @click=${sort}>${metric.title}</button>
  </th>`;
}

function nameCell(state: ExplorerState, feature: Feature): TemplateResult {
  const leak = mayLeak(feature) ? html`<b class="flag">possible leak</b> ` : nothing;
  const isSaidByEffect = feature.effect && PLAIN_VERDICTS.includes(feature.verdict?.code ?? "");
  const verdict = isSaidByEffect && !state.display.showsMetrics ? "" : feature.verdict?.text;
  return html`<th scope="row">
    <button class="name" aria-expanded=${state.display.openColumn === feature.name}
      @click=${() => state.toggleExplanation(feature.name)}>
      <bdi>${feature.name}</bdi>
      <small>${leak}${feature.aside ? `set aside: ${feature.aside}` : verdict}</small>
    </button>
  </th>`;
}

function scoreCell(state: ExplorerState, report: Report, feature: Feature, metric: Metric): TemplateResult {
  const note = feature.notes.find((found) => found.metric === metric.id);
  const slowMetricsRunning = state.results.partial && state.jobs.busy;
  const expectsScore = feature.scores[metric.id] === null && !feature.aside && !note;
  const text = slowMetricsRunning && expectsScore ? "…" : shownScore(report, feature, metric);
  return html`<td class="number" title=${note?.message ?? nothing}>${text}</td>`;
}

export function rankingTable(state: ExplorerState, report: Report, space: Space): TemplateResult {
  const lead = leading(report);
  const metrics = shownMetrics(state, report);
  const isPlain = !state.display.showsMetrics;
  const hasEffects = isPlain && report.features.some(({ effect }) => effect);
  const hasList = isPlain && (awaitsSelection(report) || Boolean(report.explained && report.selection.length > 0));
  const headings = [
    ...(hasEffects ? [html`<th scope="col" class="effect-cell">Effect on ${report.target.name}</th>`] : []),
    ...metrics.map((metric) => metricHeading(state, report, metric)),
    ...(hasList ? [html`<th scope="col" class="standing">Short list</th>`] : []),
  ];
  const reach = largestDifferences(report.features);
  const drawBar = barDrawer(report, lead);
  const { shown, footer } = paged(state, sortedFeatures(state, report));

  const explanationRow = (feature: Feature): TemplateResult => html`<tr>
    <td class="opened" colspan=${headings.length + 1}>${explanationView(state, report, feature, space)}</td>
  </tr>`;
  const standingCell = (feature: Feature): TemplateResult =>
    html`<td class="standing ${feature.adds ? "adds" : ""}">${listStanding(report, feature)}</td>`;
  const row = (feature: Feature): TemplateResult => html`
    <tr class=${feature.aside || lacksEvidence(feature) ? "weak" : nothing}>
      ${nameCell(state, feature)}
      ${hasEffects ? html`<td class="effect-cell">${effectView(report, feature, reach)}</td>` : nothing}
      <td class="lead-score"><div>
        <svg height=${BAR_LINE_HEIGHT} aria-hidden="true">${drawBar(feature)}</svg>
        <b>${shownScore(report, feature, lead)}</b>
      </div></td>
      ${metrics.slice(1).map((metric) => scoreCell(state, report, feature, metric))}
      ${hasList ? standingCell(feature) : nothing}
    </tr>
    ${state.display.openColumn === feature.name ? explanationRow(feature) : nothing}`;

  return html`
    <div class="scroll" tabindex="0" role="group" aria-label="Scores">
      <table class="ranking ${isPlain ? "plain" : "metrics"}" aria-label="Ranking" part="table">
        <thead><tr><th scope="col">Column</th>${headings}</tr></thead>
        <tbody>${shown.map(row)}</tbody>
      </table>
    </div>
    ${footer}`;
}
