// The answer: the summary, the short list, and which way its main columns point.

import { html, nothing, type TemplateResult } from "lit";
import { caption } from "../../charts/figure.js";
import { groupsFigure, SHORT_LIST_CAPTION, shortListFigure, shortListHeight } from "../../charts/short-list.js";
import type { Space } from "../../charts/space.js";
import { awaitsSelection, lacksEvidence, mayLeak, rankedFeatures } from "../../format.js";
import type { Feature, Report } from "../../index.js";
import type { View } from "../content.js";
import { effectView, largestDifferences } from "./effects.js";
import { halfOf } from "./layout.js";
import { leadingGroups, mainColumns, summaryView } from "./summary.js";

/** How many of the best columns stand in for the short list's main ones. */
const BEST_COLUMNS = 3;
/** How many effects are shown when none has evidence. */
const UNSURE_COLUMNS = 2;

/** Keeps the short list's place, so that little moves when it arrives. */
function placeholder(report: Report): TemplateResult {
  return html`<figure class="stack tight">
    ${caption(SHORT_LIST_CAPTION)}
    <p class="placeholder muted" .style="height: ${shortListHeight(report)}px">Not worked out yet</p>
    <div class="figure-tools">&nbsp;</div>
  </figure>`;
}

function shortList(report: Report, significant: Feature[], space: Space): View {
  const { explained, selection } = report;
  if (explained && selection.length > 0) return shortListFigure(report, explained, space);
  return awaitsSelection(report) && significant.length > 0 ? placeholder(report) : nothing;
}

/** Where only the groups stand out, a reader still asks what comes nearest. */
function largestEffects(features: Feature[]): Feature[] {
  const size = ({ effect }: Feature): number => Math.abs(effect?.difference ?? 0);
  return [...features].sort((a, b) => size(b) - size(a)).slice(0, UNSURE_COLUMNS);
}

function effectList(report: Report, title: string, features: Feature[]): View {
  const shown = features.filter(({ effect }) => effect);
  if (shown.length === 0) return nothing;
  const reach = largestDifferences(shown);
  const item = (feature: Feature): TemplateResult => html`<li>
    <b><bdi>${feature.name}</bdi></b>
    ${mayLeak(feature) ? html`<small class="flag">possible leak</small>` : nothing}
    ${effectView(report, feature, reach)}
  </li>`;
  return html`<section class="stack tight">
    <h3>${title}</h3>
    <ul class="effects">${shown.map(item)}</ul>
    <small>Ranges are 95% intervals. A pattern in a table need not be a cause.</small>
  </section>`;
}

export function answerView(report: Report, space: Space): TemplateResult {
  const ranked = report.orderedBy === "importance" ? rankedFeatures(report) : [];
  const significant = ranked.filter((feature) => !lacksEvidence(feature));
  const group = leadingGroups(report);
  const list = shortList(report, significant, halfOf(space));
  const groups = group ? groupsFigure(report, group, halfOf(space)) : nothing;
  const figures = [groups, list].filter((view) => view !== nothing);
  const main = report.explained ? mainColumns(report) : [];
  const effects =
    group && significant.length === 0
      ? effectList(report, "The largest other differences are unsure", largestEffects(ranked))
      : effectList(report, "Which way, and by how much", main.length > 0 ? main : significant.slice(0, BEST_COLUMNS));
  const details = html`<div class="halves">
    ${figures.length > 0 ? html`<div class="stack">${figures}</div>` : nothing}
    ${effects}
  </div>`;
  // The words change when the list arrives, so a full answer keeps the room that they usually need.
  const isFull = list !== nothing && significant.length >= BEST_COLUMNS;
  return html`<div class="stack answer ${isFull ? "full" : ""}">
    ${summaryView(report)}
    ${figures.length > 0 || effects !== nothing ? details : nothing}
  </div>`;
}
