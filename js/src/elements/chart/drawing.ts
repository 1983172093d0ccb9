import { html, nothing, type TemplateResult } from "lit";
import { rankingChart } from "../../charts/ranking.js";
import type { Space } from "../../charts/space.js";
import { plainTable } from "../../charts/table.js";
import { messageOf } from "../../error.js";
import { count, leading, rankedFeatures, shownScore } from "../../format.js";
import { type Metric, type Options, type Report, rank, type Source } from "../../index.js";
import { type Content, errorMessage, type Host, type View } from "../content.js";
import { splitAtCommas } from "../controls.js";
import type { ChartElement } from "../types.js";
import { sourceOf } from "./source.js";

export interface ChartHost extends Host, ChartElement {
  /** `top`, made a whole number within limits. */
  readonly barCount: number;
}

type RankOptions = Options & { target: string };

/** A reader must be told of the notes with these codes, since they can make the picture mislead. */
const WARNINGS = [
  "leak",
  "no-evidence",
  "sampled",
  "ragged",
  "ambiguous-numbers",
  "ambiguous-dates",
  "stray-values",
  "read-as-labels",
  "header-width",
];
/** How many of the columns that were set aside the footnote names. */
const NAMED_ASIDE = 3;

/** Settles when the last ranking that was asked for has. */
let queue: Promise<unknown> = Promise.resolve();

/** The charts of a page take turns, and so share one worker. */
function rankInTurn(source: Source, options: RankOptions): Promise<Report> {
  const ranking = queue.then(() => rank(source, options));
  queue = ranking.catch(() => {});
  return ranking;
}

/** A property is null once its attribute has been removed. */
function optionsOf(chart: ChartElement, signal: AbortSignal): RankOptions {
  return {
    metrics: [chart.metric || "importance"],
    exclude: splitAtCommas(chart.exclude ?? ""),
    ...chart.options,
    target: chart.target ?? "",
    signal,
  };
}

function subtitle(metric: Metric): string {
  if (metric.id === "importance") return "Share of its uncertainty removed";
  return metric.unit ? `${metric.title}, in ${metric.unit}` : metric.title;
}

/** Says what the chart rests on, and what it leaves out. */
function remarks(report: Report, barCount: number): string {
  const sentences = [`${count(report.rows, "row")}.`];
  const ranked = rankedFeatures(report).length;
  if (ranked > barCount) sentences.push(`The best ${barCount} of ${count(ranked, "column")}.`);
  const aside = report.features.filter((feature) => feature.aside).map(({ name }) => name);
  if (aside.length > 0) {
    const more = aside.length > NAMED_ASIDE ? " and more" : "";
    sentences.push(`Set aside: ${aside.slice(0, NAMED_ASIDE).join(", ")}${more}.`);
  }
  return sentences.join(" ");
}

function picture(report: Report, barCount: number, space: Space): TemplateResult {
  const metric = leading(report);
  const title = `What tells about ${report.target.name}`;
  const warning = report.notes.find(({ code }) => WARNINGS.includes(code));
  const warningView = warning ? html`<b>${warning.message}</b> ` : nothing;
  const rows = rankedFeatures(report)
    .slice(0, barCount)
    .map((feature) => [feature.name, shownScore(report, feature, metric), feature.verdict?.text ?? ""]);
  return html`<figure>
    <figcaption class="caption" part="title"><b>${title}</b><small>${subtitle(metric)}</small></figcaption>
    ${rankingChart(report, barCount, space)}
    <div class="visually-hidden">${plainTable(title, ["Column", metric.title, "Verdict"], rows)}</div>
    <p class="footnote" part="notes"><small>${warningView}${remarks(report, barCount)}</small></p>
  </figure>`;
}

/** One ranking of a chart's data, from the request to the picture. */
export class Drawing implements Content {
  readonly #chart: ChartHost;
  readonly #controller = new AbortController();
  #error = "";

  constructor(chart: ChartHost) {
    this.#chart = chart;
    void this.#rank();
  }

  dispose(): void {
    this.#controller.abort();
    this.#chart.report = undefined;
  }

  render(): View {
    const chart = this.#chart;
    if (this.#error) return errorMessage(this.#error);
    return chart.report ? picture(chart.report, chart.barCount, chart.space) : nothing;
  }

  async #rank(): Promise<void> {
    const chart = this.#chart;
    const { signal } = this.#controller;
    try {
      const source = await sourceOf(chart, signal);
      const report = await rankInTurn(source, optionsOf(chart, signal));
      if (signal.aborted) return;
      chart.report = report;
      chart.emit("result", report);
    } catch (error) {
      if (signal.aborted) return;
      this.#error = messageOf(error);
      chart.emit("error", error);
    }
    chart.requestUpdate();
  }
}
