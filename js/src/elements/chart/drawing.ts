import { html, nothing, type TemplateResult } from "lit";
import { ImportancesError, messageOf } from "../../error.js";
import { count, leading } from "../../format.js";
import { type Report, rank, type Source } from "../../index.js";
import type { Content } from "../lazy.js";
import { plainTable, rankingChart, shownScore } from "../marks.js";
import type { Chart } from "./element.js";

/** The charts of a page take turns, and so share one worker. */
let turn: Promise<unknown> = Promise.resolve();

/** A reader must be told of these, since they can make the picture mislead. */
const WARNINGS = ["leak", "no-evidence", "sampled", "ragged", "ambiguous-numbers", "ambiguous-dates", "stray-values"];

async function download(src: string, signal: AbortSignal): Promise<Blob> {
  const response = await fetch(src, { signal }).catch((cause: unknown) => {
    const message = `${src} could not be fetched. If it is on another site, that site must allow it (CORS), and so must this page's policy.`;
    throw new ImportancesError("unreadable", message, { cause });
  });
  if (!response.ok)
    throw new ImportancesError(
      "unreadable",
      `${src} could not be fetched: the server answered ${response.status}. Check src.`,
    );
  return response.blob();
}

async function sourceOf(chart: Chart, signal: AbortSignal): Promise<Source> {
  if (chart.data !== undefined) return chart.data;
  if (chart.src) return download(chart.src, signal);
  const text = chart.textContent ?? "";
  if (text.trim() === "")
    throw new ImportancesError(
      "bad-source",
      "This chart has no data. Give it src, CSV text inside it, or its data property.",
    );
  const indent = /^[ \t]*(?=\S)/m.exec(text)?.[0] ?? "";
  return text.replace(new RegExp(`^${indent}`, "gm"), "");
}

/** One ranking of a chart's data, from the request to the picture. */
export class Drawing implements Content {
  readonly #chart: Chart;
  readonly #work = new AbortController();
  #problem = "";

  constructor(chart: Chart) {
    this.#chart = chart;
    void this.#draw();
  }

  dispose(): void {
    this.#work.abort();
    this.#chart.report = undefined;
  }

  async #draw(): Promise<void> {
    const chart = this.#chart;
    const { signal } = this.#work;
    try {
      const source = await sourceOf(chart, signal);
      const exclude = (chart.exclude ?? "")
        .split(",")
        .map((name) => name.trim())
        .filter(Boolean);
      const options = {
        metrics: [chart.metric || "importance"],
        exclude,
        ...chart.options,
        target: chart.target ?? "",
        signal,
      };
      const ranking = turn.then(() => rank(source, options));
      turn = ranking.catch(() => {});
      const report = await ranking;
      if (signal.aborted) return;
      chart.report = report;
      chart.emit("result", report);
    } catch (error) {
      if (signal.aborted) return;
      this.#problem = messageOf(error);
      chart.emit("error", error);
    }
    chart.requestUpdate();
  }

  render(): TemplateResult | typeof nothing {
    const { report } = this.#chart;
    if (this.#problem) return html`<p class="problem" role="alert" part="error">${this.#problem}</p>`;
    return report ? this.#picture(report) : nothing;
  }

  #picture(report: Report): TemplateResult {
    const { bars, width } = this.#chart;
    const metric = leading(report);
    const ranked = report.features.filter(({ aside }) => !aside);
    const aside = report.features.filter((feature) => feature.aside).map(({ name }) => name);
    const title = `What tells about ${report.target.name}`;
    const unit =
      metric.id === "importance"
        ? "Share of its uncertainty removed"
        : `${metric.title}${metric.unit ? `, in ${metric.unit}` : ""}`;
    const warning = report.notes.find(({ code }) => WARNINGS.includes(code));
    const remarks = [
      `${count(report.rows, "row")}.`,
      ranked.length > bars && `The best ${bars} of ${count(ranked.length, "column")}.`,
      aside.length > 0 && `Set aside: ${aside.slice(0, 3).join(", ")}${aside.length > 3 ? " and more" : ""}.`,
    ];
    const rows = ranked
      .slice(0, bars)
      .map((feature) => [feature.name, shownScore(report, feature, metric), feature.verdict?.text ?? ""]);
    return html`<figure>
      <figcaption class="head" part="title"><b>${title}</b><small>${unit}</small></figcaption>
      ${rankingChart(report, bars, width)}
      <div class="unseen">${plainTable(title, ["Column", metric.title, "Verdict"], rows)}</div>
      <p class="foot" part="notes"><small>${warning ? html`<b>${warning.message}</b> ` : nothing}${remarks.filter(Boolean).join(" ")}</small></p>
    </figure>`;
  }
}
