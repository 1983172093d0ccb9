// The first screen, and the ways of opening a table.

import { html, nothing, type TemplateResult } from "lit";
import type { View } from "../content.js";
import type { Sample } from "../types.js";
import type { ExplorerState } from "./state/explorer-state.js";

export function openSample(state: ExplorerState, sample: Sample): void {
  state.open(sample.title, sample.load(), { target: sample.target, credit: sample.credit });
}

export function openPasted(state: ExplorerState, text: string): void {
  state.open("Pasted table", new Blob([text]));
}

export function fileButton(state: ExplorerState, label: string, className = ""): TemplateResult {
  const onChange = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) state.open(file.name, file);
    // Without this, choosing the same file again would not count as a change.
    input.value = "";
  };
  const input = html`<input class="visually-hidden" type="file" @change=${onChange}>`;
  return html`<label class="button chooser ${className}">${label}${input}</label>`;
}

function pasteForm(state: ExplorerState): TemplateResult {
  const onSubmit = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = new FormData(event.target as HTMLFormElement);
    openPasted(state, form.get("table") as string);
  };
  return html`<form class="stack tight" @submit=${onSubmit}>
    <textarea name="table" rows="6" required autocomplete="off" spellcheck="false"
      aria-label="The table, with its header"></textarea>
    <p><button>Read it</button></p>
  </form>`;
}

function sampleList(state: ExplorerState, samples: Sample[]): View {
  if (samples.length === 0) return nothing;
  const item = (sample: Sample): TemplateResult => html`<li>
    <button @click=${() => openSample(state, sample)}><b>${sample.title}</b> <small>${sample.about}</small></button>
  </li>`;
  return html`<h2>Or try a sample</h2><ul class="samples">${samples.map(item)}</ul>`;
}

export function startView(state: ExplorerState, samples: Sample[]): TemplateResult {
  return html`<div class="stack">
    <div class="drop stack tight" part="drop">
      <h2 tabindex="-1">Drop a table here</h2>
      <p class="muted">CSV, Excel (.xlsx), Parquet or JSON. It is read on this device, and never uploaded.</p>
      <p>${fileButton(state, "Choose a file", "primary")}</p>
      <details><summary>Or paste a table</summary>${pasteForm(state)}</details>
    </div>
    ${sampleList(state, samples)}
  </div>`;
}
