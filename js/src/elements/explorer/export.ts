// The Export step: the chosen columns, and the files and code that hand them over.

import { html, nothing, type TemplateResult } from "lit";
import { rankingChart } from "../../charts/ranking.js";
import { save, saveChart } from "../../charts/save.js";
import type { Space } from "../../charts/space.js";
import { count } from "../../format.js";
import { BYTE_ORDER_MARK } from "../../formats/spreadsheet.js";
import { type Report, SNIPPETS, type SnippetId, scoresCsv, snippet } from "../../index.js";
import { copyButton } from "../copy.js";
import { halfOf, SAVED_CHART_WIDTH } from "./layout.js";
import { curveView, selectionControls } from "./selection.js";
import type { ExplorerState } from "./state/explorer-state.js";

const SAVED_CHART_BARS = 25;
const CLEAN_ENDING = "clean.csv";
/** Such as ".csv" or ".csv.gz". */
const EXTENSIONS = /(\.\w{1,4})+$/;

/** A name for a saved file, after the one that was opened. */
function savedName(state: ExplorerState, ending: string): string {
  return `${state.fileName.replace(EXTENSIONS, "")}-${ending}`;
}

/** Says why the results cannot be saved yet. */
const STILL_RUNNING = html`<p><small>The scores and the report can be saved once all metrics are in.</small></p>`;

function tableCard(state: ExplorerState, report: Report): TemplateResult {
  const name = savedName(state, report.settings.delimiter === "\t" ? "selected.tsv" : "selected.csv");
  const saveTable = async (): Promise<void> => {
    const table = await state.exportTable();
    if (table) save(name, new Blob([BYTE_ORDER_MARK, table]), table.type);
  };
  const saveClean = async (): Promise<void> => {
    const table = await state.exportTable({ clean: true });
    if (table) save(savedName(state, CLEAN_ENDING), table, table.type);
  };
  const isEmpty = state.selectedColumns.length === 0;
  return html`<section class="card stack tight">
    <h3>Your data, reduced</h3>
    <p><small>
      <b>Holds rows of your data.</b> Every row of the file, with just the chosen columns and the target. The clean
      table has them as they were understood: plain numbers, ISO dates, empty missing cells and simple names.
    </small></p>
    <div class="row">
      <button class="primary" @click=${saveClean}>Save the clean table</button>
      <button ?disabled=${isEmpty} @click=${saveTable}>Save the table as written</button>
    </div>
  </section>`;
}

function resultsCard(state: ExplorerState, report: Report, space: Space): TemplateResult {
  const saveScores = (): void => save(savedName(state, "scores.csv"), BYTE_ORDER_MARK + scoresCsv(report), "text/csv");
  const saveReport = (): void =>
    save(savedName(state, "report.json"), JSON.stringify(report, null, 2), "application/json");
  // A chart takes its colours from the page, so the one to save is drawn there, out of sight.
  const chart = rankingChart(report, SAVED_CHART_BARS, { ...space, width: SAVED_CHART_WIDTH });
  const saveRanking = (event: Event): void => {
    const drawn = (event.target as Element).parentElement?.querySelector("svg");
    saveChart(savedName(state, "ranking.svg"), drawn as SVGSVGElement);
  };
  const mustWait = Boolean(report.pending?.length);
  return html`<section class="card stack tight">
    <h3>The results</h3>
    <p><small>
      <b>No rows of data:</b> names, scores, effects and weights. Notes and effects may quote a few labels.
    </small></p>
    <div class="row">
      <button ?disabled=${mustWait} @click=${saveScores}>Scores as CSV</button>
      <button ?disabled=${mustWait} @click=${saveReport}>Report as JSON</button>
      <button @click=${saveRanking}>Chart as SVG</button>
      <button @click=${() => print()}>Print the report</button>
      <div class="visually-hidden"><div class="saved-chart">${chart}</div></div>
    </div>
    ${mustWait ? STILL_RUNNING : nothing}
  </section>`;
}

function codeSection(state: ExplorerState, report: Report): TemplateResult {
  const shown = state.display.snippet;
  const code = shown ? snippet(report, shown, savedName(state, CLEAN_ENDING)) : "";
  const libraryButton = (id: SnippetId): TemplateResult => {
    const toggle = (): void => state.changeDisplay({ snippet: id === shown ? undefined : id });
    return html`<button aria-pressed=${id === shown} @click=${toggle}>${SNIPPETS[id].title}</button>`;
  };
  const codeBox = html`<textarea class="code" readonly rows="16" wrap="off" aria-label="Code"
    .value=${code}></textarea>`;
  return html`<section class="stack tight">
    <h3>Apply it in code</h3>
    <p><small>Each program reads the clean table, fits a model, and prints its held-out score.</small></p>
    <div class="row">
      ${(Object.keys(SNIPPETS) as SnippetId[]).map(libraryButton)}
      ${shown ? copyButton(code) : nothing}
    </div>
    ${shown ? codeBox : nothing}
  </section>`;
}

export function exportView(state: ExplorerState, report: Report, space: Space): TemplateResult {
  const heading = `${count(state.selectedColumns.length)} of ${count(report.features.length, "column")} chosen`;
  return html`<div class="stack">
    <div class="summary"><h2 tabindex="-1">${heading}</h2></div>
    <div class="halves">
      ${selectionControls(state, report)}
      <div>${curveView(state, halfOf(space))}</div>
    </div>
    <div class="halves">
      ${tableCard(state, report)}
      ${resultsCard(state, report, space)}
    </div>
    ${codeSection(state, report)}
  </div>`;
}
