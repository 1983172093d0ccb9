// Why one column scores as it does.

import { html, nothing, type TemplateResult } from "lit";
import { distributionsFigure } from "../../charts/distributions.js";
import { heatmapFigure } from "../../charts/heatmap.js";
import type { Space } from "../../charts/space.js";
import { uncertaintyFigure } from "../../charts/uncertainty.js";
import { count, probability, share } from "../../format.js";
import type { Explanation, Feature, Report, Target } from "../../index.js";
import type { View } from "../content.js";
import { EXPLANATION_PADDING, halfOf } from "./layout.js";
import { smallNotes } from "./notes.js";
import type { ExplorerState } from "./state/explorer-state.js";

function facts({ interval, p, q, missing, positive }: Feature, { entropy }: Target): string {
  const items: string[] = [];
  if (interval) items.push(`95% interval ${share(interval[0], entropy)} to ${share(interval[1], entropy)}`);
  if (p !== null) items.push(`p ${probability(p)}, q ${probability(q)}`);
  if (missing > 0) items.push(count(missing, "missing value"));
  if (positive) items.push(`“${positive}” counts as 1 in correlations`);
  return items.join(" · ");
}

function pairFigure({ pair }: Explanation, { name, partner }: Feature, space: Space): View {
  if (!pair || !partner) return nothing;
  return heatmapFigure(pair, `Together with ${partner}`, { across: name, up: partner }, space);
}

function densityFigure({ density }: Explanation, column: string, target: string, space: Space): View {
  if (!density) return nothing;
  return heatmapFigure(density, `${target} against ${column}`, { across: column, up: target }, space);
}

function figures(state: ExplorerState, feature: Feature, target: Target, space: Space): TemplateResult {
  const explanation = state.results.explanations.get(feature.name);
  if (!explanation) {
    const status = state.jobs.busy ? "Working it out…" : "Cancelled. Close this and open it again.";
    return html`<p class="muted">${status}</p>`;
  }
  return html`<div class="halves">
    ${pairFigure(explanation, feature, space)}
    ${distributionsFigure(explanation, explanation.view ? `${feature.name}, ${explanation.view}` : feature.name, target, space)}
    ${densityFigure(explanation, feature.name, target.name, space)}
    ${uncertaintyFigure(explanation, target.name, space)}
  </div>`;
}

/** `space` is that of the whole element. */
export function explanationView(state: ExplorerState, report: Report, feature: Feature, space: Space): TemplateResult {
  // Why a metric is undefined is said in its cell of the table.
  const notes = feature.notes.filter(({ code }) => code !== "undefined");
  return html`<div class="explanation stack" role="group" aria-label="Why ${feature.name}">
    <div>
      ${feature.verdict ? html`<p>${feature.verdict.detail}</p>` : nothing}
      <p><small>${facts(feature, report.target)}</small></p>
      ${smallNotes(notes)}
    </div>
    ${figures(state, feature, report.target, halfOf(space, EXPLANATION_PADDING))}
  </div>`;
}
