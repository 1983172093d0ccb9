import { css, html, LitElement, nothing, type TemplateResult } from "lit";
import { messageOf } from "../error.js";
import { barScale, count, leading, score, strength } from "../format.js";
import { type Description, type Metric, type Options, open, type Progress, type Report, type Table } from "../index.js";
import { encodingChooser, foreignBytes, readingControls } from "./reading.js";

export interface Sample {
  title: string;
  url: string;
  target: string;
}

/** The analysis page: a file, a target, a ranking. */
export class Explorer extends LitElement {
  static override properties = { samples: { type: Array } };
  static override styles = css`
    .drop { border: 2px dashed #8886; border-radius: 8px; padding: 2rem; text-align: center; margin-block: 1rem; }
    table { border-collapse: collapse; width: 100%; font-variant-numeric: tabular-nums; }
    th, td { padding: 0.3rem 0.6rem; border-bottom: 1px solid #8883; text-align: right; }
    th:first-child { text-align: left; }
    th button { all: unset; cursor: pointer; }
    .bar { height: 0.8rem; background: #2a6fdb; border-radius: 2px; }
  `;

  samples: Sample[] = [];
  #table: Table | undefined;
  #file: Blob | undefined;
  #options: Options = {};
  #description: Description | undefined;
  #foreign: Uint8Array | undefined;
  #report: Report | undefined;
  #sort: Metric | undefined;
  #progress: Progress | undefined;
  #error = "";
  #work = new AbortController();

  async #run(
    step: (control: { signal: AbortSignal; onProgress(progress: Progress): void }) => Promise<void>,
  ): Promise<void> {
    this.#work.abort();
    this.#work = new AbortController();
    const { signal } = this.#work;
    const onProgress = (progress?: Progress): void => {
      this.#progress = progress;
      this.requestUpdate();
    };
    [this.#report, this.#sort, this.#error] = [undefined, undefined, ""];
    this.#foreign = undefined;
    try {
      await step({ signal, onProgress });
    } catch (error) {
      if (!signal.aborted) this.#error = messageOf(error);
      if ((error as { code?: string }).code === "encoding" && this.#file)
        this.#foreign = await foreignBytes(this.#file);
    }
    onProgress();
  }

  #open(source: Blob | Promise<Blob> | undefined, target?: string, options: Options = {}): Promise<void> {
    return this.#run(async (control) => {
      this.#table?.close();
      [this.#table, this.#description, this.#options, this.#file] = [undefined, undefined, options, await source];
      if (!this.#file) return;
      this.#table = await open(this.#file, { ...options, ...control });
      this.#description = await this.#table.describe(control);
      if (target) this.#report = await this.#table.rank({ target, ...control });
    });
  }

  #reading(): TemplateResult {
    const change = (options: Options): void => void this.#open(this.#file, undefined, { ...this.#options, ...options });
    return html`${this.#foreign ? encodingChooser(this.#foreign, change) : nothing}
      <details><summary>How the file is read</summary>${readingControls({ ...this.#description?.settings, ...this.#options }, change)}</details>`;
  }

  #rank(target: string): Promise<void> {
    return this.#run(async (control) => {
      this.#report = await this.#table?.rank({ target, ...control });
    });
  }

  override render(): TemplateResult {
    const drop = (event: DragEvent): void => {
      event.preventDefault();
      void this.#open(event.dataTransfer?.files[0]);
    };
    const target = this.#report?.target.name;
    return html`
      <div class="drop" @dragover=${(event: Event) => event.preventDefault()} @drop=${drop}>
        <label>Drop a CSV here, or choose one
          <input type="file" @change=${(event: Event) => this.#open((event.target as HTMLInputElement).files?.[0])}></label>
        <p>${this.samples.map(
          (s) =>
            html`<button @click=${() =>
              this.#open(
                fetch(s.url).then((r) => r.blob()),
                s.target,
              )}>${s.title}</button> `,
        )}</p>
      </div>
      ${
        this.#table
          ? html`<label>Target <select @change=${(event: Event) => this.#rank((event.target as HTMLSelectElement).value)}>
              <option value="" hidden>Choose a column</option>
              ${this.#table.columns.map((name) => html`<option .value=${name} ?selected=${name === target}>${name}</option>`)}
            </select></label>`
          : nothing
      }
      ${this.#progress ? html`<p><progress .value=${this.#progress.fraction}></progress> ${this.#progress.stage}</p>` : nothing}
      ${this.#error ? html`<p role="alert">${this.#error}</p>` : nothing}
      ${this.#file ? this.#reading() : nothing}
      ${this.#report ? this.#ranking(this.#report) : nothing}
    `;
  }

  #ranking(report: Report): TemplateResult {
    const by = this.#sort ?? leading(report);
    const bar = barScale(report, by);
    const key = (feature: Report["features"][number]): number =>
      (feature.aside ? undefined : strength(feature, by)) ?? -1e300;
    const sort = (metric: Metric): void => {
      this.#sort = metric;
      this.requestUpdate();
    };
    return html`
      <p>${count(report.rows, "row")}, best first by ${by.title}.</p>
      <table>
        <thead><tr><th>Column</th><td style="width: 25%"></td>
          ${report.metrics.map((m) => html`<th aria-sort=${m === by ? "descending" : "none"}><button title=${m.meaning} @click=${() => sort(m)}>${m.title}</button></th>`)}
        </tr></thead>
        <tbody>${report.features
          .toSorted((a, b) => key(b) - key(a))
          .map(
            (f) => html`<tr><th scope="row">${f.name}</th>
            <td>${f.aside ?? html`<div class="bar" style="width: ${100 * bar(f)}%"></div>`}</td>
            ${report.metrics.map(({ id }) => html`<td>${score(f.scores[id])}</td>`)}</tr>`,
          )}</tbody>
      </table>
      <ul>${report.notes.map((note) => html`<li>${note.message}</li>`)}</ul>
    `;
  }
}
