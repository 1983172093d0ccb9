import { html, nothing, type TemplateResult } from "lit";
import type { Sample } from "../types.js";
import type { Bench } from "./bench.js";

export function openSample(bench: Bench, sample: Sample): void {
  bench.open(sample.title, sample.load(), sample);
}

export function fileButton(bench: Bench, words: string, kind = ""): TemplateResult {
  const choose = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    const file = input.files?.[0];
    if (file) bench.open(file.name, file);
    input.value = ""; // so that choosing the same file again counts
  };
  return html`<label class="button chooser ${kind}">${words}<input class="unseen" type="file" @change=${choose}></label>`;
}

export function startView(bench: Bench, samples: Sample[]): TemplateResult {
  const pasted = (event: SubmitEvent): void => {
    event.preventDefault();
    bench.open("Pasted table", new Blob([new FormData(event.target as HTMLFormElement).get("table") as string]));
  };
  return html`<div class="stack">
    <div class="drop stack tight" part="drop">
      <h2 tabindex="-1">Drop a CSV here</h2>
      <p class="muted">It is read on this device, and never uploaded.</p>
      <p>${fileButton(bench, "Choose a file", "primary")}</p>
      <details><summary>Or paste a table</summary>
        <form class="stack tight" @submit=${pasted}>
          <textarea name="table" rows="6" required autocomplete="off" spellcheck="false" aria-label="The table, with its header"></textarea>
          <p><button>Read it</button></p>
        </form>
      </details>
    </div>
    ${
      samples.length > 0
        ? html`<h2>Or try a sample</h2><ul class="samples">${samples.map(
            (sample) =>
              html`<li><button @click=${() => openSample(bench, sample)}><b>${sample.title}</b> <small>${sample.about}</small></button></li>`,
          )}</ul>`
        : nothing
    }
  </div>`;
}
