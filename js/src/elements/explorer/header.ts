// What stands above every step: the file, the work under way, and the list of steps.

import { html, nothing, type TemplateResult } from "lit";
import { count } from "../../format.js";
import type { View } from "../content.js";
import { fileButton } from "./start.js";
import type { Step } from "./state/display.js";
import type { ExplorerState } from "./state/explorer-state.js";

const STEP_TITLES: Record<Step, string> = {
  data: "Data",
  ranking: "Ranking",
  relations: "Relations",
  export: "Export",
};

function tableSize({ description }: ExplorerState): string {
  if (!description) return "";
  return `${count(description.fileRows, "row")}, ${count(description.columns.length, "column")}`;
}

function statusText({ jobs, interrupted }: ExplorerState): string {
  if (jobs.busy) return `${jobs.progress?.stage ?? "Starting"}…`;
  return interrupted ? "Cancelled." : "";
}

function status(state: ExplorerState): TemplateResult {
  const progress = html`
    <progress aria-label="Progress" value=${state.jobs.progress?.fraction || nothing}></progress>
    <button @click=${() => state.cancel()}>Cancel</button>`;
  return html`
    <small role="status">${statusText(state)}</small>
    ${state.jobs.busy ? progress : nothing}
    ${state.interrupted ? html`<button @click=${() => state.resume()}>Run again</button>` : nothing}`;
}

/** Stands in for a result that is not there: says that it is coming, or that it was cancelled. */
export function awaited(state: ExplorerState, work: string): View {
  if (state.jobs.busy) return html`<p class="muted">${work}…</p>`;
  if (!state.interrupted) return nothing;
  return html`<p class="row">
    <span class="muted">${work} was cancelled.</span><button @click=${() => state.resume()}>Carry on</button>
  </p>`;
}

function stepButton(state: ExplorerState, step: Step): TemplateResult {
  const lacksTarget = step !== "data" && !state.options.target;
  return html`<button aria-current=${step === state.step ? "step" : nothing} ?disabled=${lacksTarget}
    @click=${() => state.goTo(step)}>${STEP_TITLES[step]}</button>`;
}

export function headerView(state: ExplorerState): TemplateResult {
  const steps = Object.keys(STEP_TITLES) as Step[];
  return html`<div class="stack tight">
    <div class="row apart">
      <p><b><bdi>${state.fileName}</bdi></b> <small>${tableSize(state)}</small></p>
      <div class="row status">
        ${status(state)}
        ${fileButton(state, "Open another")}
        <button @click=${() => state.close()}>Close</button>
      </div>
    </div>
    <nav aria-label="Steps">${steps.map((step) => stepButton(state, step))}</nav>
  </div>`;
}
