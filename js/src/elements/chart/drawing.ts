import { html, nothing, type TemplateResult } from "lit";
import { messageOf } from "../../error.js";
import { count } from "../../format.js";
import { type Note, open, type Report, type Source } from "../../index.js";
import { type Content, errorMessage, type Host, type View } from "../content.js";
import type { ChartElement, Shown } from "../types.js";
import { optionsOf, type RankOptions } from "./options.js";
import { checkShowable, naming, PICTURES, type Picture } from "./pictures.js";
import { sourceOf } from "./source.js";
import { warningsOf, warningsView } from "./warnings.js";

export interface ChartHost extends Host, ChartElement {
  /** `top`, made a whole number within limits. */
  readonly barCount: number;
}

interface Findings {
  report: Report;
  warnings: Note[];
}

/** Settles when the last ranking that was asked for has. */
let queue: Promise<unknown> = Promise.resolve();

/** The charts of a page take turns, and so share one worker. */
function inTurn(work: () => Promise<Findings>): Promise<Findings> {
  const findings = queue.then(work);
  queue = findings.catch(() => {});
  return findings;
}

async function analyse(source: Source, options: RankOptions, shown: Shown): Promise<Findings> {
  const table = await open(source, options);
  try {
    const control = { signal: options.signal, onProgress: options.onProgress };
    const report = await table.rank(control);
    checkShowable(report, shown);
    return { report, warnings: await warningsOf(table, report, control) };
  } finally {
    table.close();
  }
}

function figureView({ title, subtitle, body, key, remarks }: Picture, { report, warnings }: Findings): TemplateResult {
  const aside = report.features.filter((feature) => feature.aside);
  const sentences = [`${count(report.rows, "row")}.`, ...remarks, ...naming("Set aside", aside)];
  return html`<figure>
    <figcaption class="caption" part="title"><b>${title}</b><small>${subtitle}</small></figcaption>
    ${body}
    <div class="footnote">
      <small class="key" part="key">${key}</small>
      <div part="notes">${warningsView(warnings)}<p><small>${sentences.join(" ")}</small></p></div>
    </div>
  </figure>`;
}

/** One ranking of a chart's data, from the request to the picture. */
export class Drawing implements Content {
  readonly #chart: ChartHost;
  readonly #controller = new AbortController();
  readonly #shown: Shown;
  #findings: Findings | undefined;
  #error = "";

  constructor(chart: ChartHost) {
    this.#chart = chart;
    this.#shown = chart.show || "ranking";
    void this.#rank();
  }

  dispose(): void {
    this.#controller.abort();
    this.#chart.report = undefined;
  }

  render(): View {
    const chart = this.#chart;
    if (this.#error) return errorMessage(this.#error);
    if (!this.#findings) return nothing;
    const picture = PICTURES[this.#shown](this.#findings.report, chart.barCount, chart.space);
    return figureView(picture, this.#findings);
  }

  async #rank(): Promise<void> {
    const chart = this.#chart;
    const { signal } = this.#controller;
    try {
      const options = optionsOf(chart, signal);
      const source = await sourceOf(chart, signal);
      const findings = await inTurn(() => analyse(source, options, this.#shown));
      if (signal.aborted) return;
      this.#findings = findings;
      chart.report = findings.report;
      chart.emit("result", findings.report);
    } catch (error) {
      if (signal.aborted) return;
      this.#error = messageOf(error);
      chart.emit("error", error);
    }
    chart.requestUpdate();
  }
}
