// The three things that a chart can show of a report.

import { html, nothing, svg, type TemplateResult } from "lit";
import { rankingChart } from "../../charts/ranking.js";
import { explainedRange, heldOut, SHORT_LIST_CAPTION, shortListChart } from "../../charts/short-list.js";
import type { Space } from "../../charts/space.js";
import { plainTable } from "../../charts/table.js";
import { ImportancesError } from "../../error.js";
import {
  count,
  lacksEvidence,
  leading,
  rankedFeatures,
  selectedFeatures,
  share,
  shownScore,
  strength,
  wholeOf,
} from "../../format.js";
import type { Feature, Metric, Report } from "../../index.js";
import type { View } from "../content.js";
import { effectView, largestDifferences } from "../explorer/effects.js";
import type { Shown } from "../types.js";

export interface Picture {
  title: string;
  subtitle: string;
  body: TemplateResult;
  /** What its marks mean. */
  key: View;
  /** Sentences on what it leaves out. */
  remarks: string[];
}

/** How many columns a remark names. */
const NAMED = 3;

function keyItem(mark: TemplateResult, meaning: string): TemplateResult {
  return html`<span><svg width="18" height="10" aria-hidden="true">${mark}</svg>${meaning}</span>`;
}

const INTERVAL_KEY = keyItem(svg`<line class="ink" x2="18" y1="5" y2="5" stroke-width="1.5"></line>`, "95% interval");
const CHANCE_KEY = keyItem(svg`<rect class="grey" width="18" height="10" rx="2"></rect>`, "How far chance reaches");

/** A remark that names some columns, if there are any. */
export function naming(what: string, features: Feature[]): string[] {
  if (features.length === 0) return [];
  const names = features.slice(0, NAMED).map(({ name }) => name);
  return [`${what}: ${names.join(", ")}${features.length > NAMED ? " and more" : ""}.`];
}

function bestOf(shown: number, all: number): string[] {
  return all > shown ? [`The best ${shown} of ${count(all, "column")}.`] : [];
}

function hiddenTable(title: string, heading: string[], rows: string[][]): TemplateResult {
  return html`<div class="visually-hidden">${plainTable(title, heading, rows)}</div>`;
}

function scoredFeatures(report: Report): Feature[] {
  const metric = leading(report);
  return rankedFeatures(report).filter((feature) => strength(feature, metric) !== undefined);
}

function scoreSubtitle(metric: Metric): string {
  if (metric.id === "importance") return "Share of its uncertainty removed";
  return metric.unit ? `${metric.title}, in ${metric.unit}` : metric.title;
}

function ranking(report: Report, top: number, space: Space): Picture {
  const metric = leading(report);
  const title = `What tells about ${report.target.name}`;
  const scored = scoredFeatures(report);
  const unscored = rankedFeatures(report).filter((feature) => strength(feature, metric) === undefined);
  const shown = scored.slice(0, top);
  const rows = shown.map((feature) => [feature.name, shownScore(report, feature, metric), feature.verdict?.text ?? ""]);
  const table = hiddenTable(title, ["Column", metric.title, "Verdict"], rows);
  return {
    title,
    subtitle: scoreSubtitle(metric),
    // Columns without a score come last, and so are left off.
    body: html`${rankingChart(report, shown.length, space)}${table}`,
    key: metric.id === "importance" ? html`${INTERVAL_KEY}${CHANCE_KEY}` : nothing,
    remarks: [...bestOf(top, scored.length), ...naming(`No score by ${metric.title}`, unscored)],
  };
}

function shortList(report: Report, _top: number, space: Space): Picture {
  const { explained, target } = report;
  const features = selectedFeatures(report);
  const caption = { title: `What explains ${target.name}`, subtitle: SHORT_LIST_CAPTION.about };
  if (!explained || features.length === 0) {
    const unmeasured = report.notes.find(({ code }) => code === "no-model");
    const reason = unmeasured?.message ?? `The short list is empty: no column helps to predict ${heldOut(report)}.`;
    return { ...caption, body: html`<p>${reason}</p>`, key: nothing, remarks: [] };
  }
  const rows = features.map(({ name, adds }) => [name, share(adds, explained.total), ""]);
  rows.push(["Together", share(explained.value, explained.total), explainedRange(explained)]);
  const table = hiddenTable(caption.title, ["Column", "Adds", "95% interval"], rows);
  return {
    ...caption,
    body: html`${shortListChart(report, explained, space)}${table}`,
    key: INTERVAL_KEY,
    remarks: [`Shares of ${wholeOf(target)}, measured on ${heldOut(report)}.`],
  };
}

function effects(report: Report, top: number): Picture {
  const ranked = rankedFeatures(report);
  const significant = ranked.filter((feature) => feature.effect && !lacksEvidence(feature));
  const shown = significant.slice(0, top);
  const reach = largestDifferences(shown);
  const item = (feature: Feature): TemplateResult =>
    html`<li><b part="label"><bdi>${feature.name}</bdi></b>${effectView(report, feature, reach)}</li>`;
  const caption = { title: `What goes with ${report.target.name}`, subtitle: "Which way, and by how much" };
  if (shown.length === 0) {
    return { ...caption, body: html`<p>No column has an effect that beats chance.</p>`, key: nothing, remarks: [] };
  }
  return {
    ...caption,
    body: html`<ul class="effects">${shown.map(item)}</ul>`,
    key: html`Bars go up or down from the overall level. Ranges are 95% intervals.`,
    remarks: [...bestOf(shown.length, ranked.length), "A pattern in a table need not be a cause."],
  };
}

export const PICTURES: Record<Shown, (report: Report, top: number, space: Space) => Picture> = {
  ranking,
  "short-list": shortList,
  effects,
};

/** Throws if the report cannot be shown in this way. */
export function checkShowable(report: Report, shown: Shown): void {
  const metric = leading(report);
  if (!Object.hasOwn(PICTURES, shown)) {
    const choices = Object.keys(PICTURES).join(", ");
    throw new ImportancesError("bad-option", `A chart cannot show "${shown}". Choose from ${choices}.`);
  }
  if (shown !== "ranking" && metric.id !== "importance") {
    throw new ImportancesError("bad-option", `show="${shown}" rests on importance. Leave out the metric.`);
  }
  if (shown === "short-list" && report.settings.select !== "recommended") {
    throw new ImportancesError("bad-option", `show="${shown}" chooses its own columns. Leave out the option select.`);
  }
  if (rankedFeatures(report).length > 0 && scoredFeatures(report).length === 0) {
    const notes = rankedFeatures(report).flatMap((feature) => feature.notes);
    const cause = notes.find((note) => note.code === "undefined" && note.metric === metric.id)?.message;
    const sentences = [`No column has a score by ${metric.title}.`, cause, "Choose another metric."];
    throw new ImportancesError("undefined", sentences.filter(Boolean).join(" "));
  }
}
