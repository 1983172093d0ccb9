// The Ranking step: the summary, the notes, the settings and the table of scores.

import { html, nothing, type TemplateResult } from "lit";
import type { Space } from "../../charts/space.js";
import type { Metric, Report } from "../../index.js";
import type { View } from "../content.js";
import { answerView } from "./answer.js";
import { importanceKey } from "./effects.js";
import { metricsSwitch } from "./explanation.js";
import { searchField } from "./lists.js";
import { notesView } from "./notes.js";
import { rankingTable } from "./ranking-table.js";
import { settingsPanel } from "./settings.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { without } from "./state/request.js";

/** How many of the columns that were left out get a chip. */
const LEFT_OUT_CHIPS = 12;

function leftOutColumns(state: ExplorerState): View {
  const names = state.options.exclude ?? [];
  if (names.length === 0) return nothing;
  const chip = (name: string): TemplateResult => {
    const restore = (): void => state.changeOptions({ exclude: without(names, [name]) });
    return html`<button class="chip" aria-label="Bring back ${name}" @click=${restore}><bdi>${name}</bdi> ↩</button>`;
  };
  return html`<p class="row">
    <small>Left out:</small>
    ${names.slice(0, LEFT_OUT_CHIPS).map(chip)}
    ${names.length > LEFT_OUT_CHIPS ? html`<small>and more, listed under Data</small>` : nothing}
  </p>`;
}

function metricGuide(report: Report, lessonsUrl: string): TemplateResult {
  const lessonLink = ({ id, title, lesson }: Metric): TemplateResult =>
    html`<a href="${lessonsUrl}${lesson}.html#${id}" target="_blank" aria-label="Lesson on ${title}">Lesson</a>`;
  const entry = (metric: Metric): TemplateResult => html`
    <dt>${metric.title}</dt>
    <dd>${metric.meaning} ${lessonsUrl ? lessonLink(metric) : nothing}</dd>`;
  return html`<details>
    <summary>What the metrics mean</summary>
    <dl class="guide">${report.metrics.map(entry)}</dl>
  </details>`;
}

function tableKey(report: Report): TemplateResult {
  if (report.orderedBy !== "importance") return html`<small>Click a column to see why.</small>`;
  return html`<small>
    ${importanceKey(report)} Lines are 95% intervals, and grey is how far chance reaches. Click a column to see more.
  </small>`;
}

function overview(state: ExplorerState, report: Report, space: Space): TemplateResult {
  return html`${answerView(report, space)}${notesView(state, report.notes)}`;
}

function scores(state: ExplorerState, report: Report, space: Space, lessonsUrl: string): TemplateResult {
  return html`
    <div class="stack tight">
      <div class="row apart">
        <h3>Every column</h3>
        <div class="row">${metricsSwitch(state, "All metrics")}${searchField(state, "columnFilter", "Filter columns")}</div>
      </div>
      ${tableKey(report)}
    </div>
    ${rankingTable(state, report, space)}
    ${metricGuide(report, lessonsUrl)}
    <p><button class="primary" @click=${() => state.goTo("export")}>Choose columns and export</button></p>`;
}

export function rankingView(state: ExplorerState, space: Space, lessonsUrl: string): TemplateResult {
  // While a new ranking runs, the last one stays in its place, dimmed and inert.
  const standIn = state.jobs.busy ? state.previousReport : undefined;
  const report = state.results.report ?? standIn;
  const section = (content: TemplateResult): TemplateResult =>
    html`<div class="stack" ?inert=${!state.results.report}>${content}</div>`;
  return html`<div class="stack">
    ${report ? section(overview(state, report, space)) : nothing}
    ${leftOutColumns(state)}
    ${state.description ? settingsPanel(state, report) : nothing}
    ${report ? section(scores(state, report, space, lessonsUrl)) : nothing}
  </div>`;
}
