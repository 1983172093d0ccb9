// An opened column: what the target does at each of its values, and, on request, why it scores as it does.

import { html, nothing, type TemplateResult } from "lit";
import { evidenceCsv } from "../../api/scores.js";
import { distributionsFigure } from "../../charts/distributions.js";
import { byValueFigure } from "../../charts/effect.js";
import { linesFigure } from "../../charts/effect-lines.js";
import { flagsOf } from "../../charts/flags.js";
import { heatmapFigure } from "../../charts/heatmap.js";
import { save } from "../../charts/save.js";
import type { Space } from "../../charts/space.js";
import { plainTable } from "../../charts/table.js";
import { uncertaintyFigure } from "../../charts/uncertainty.js";
import { count, probability, score, share } from "../../format.js";
import { BYTE_ORDER_MARK } from "../../formats/spreadsheet.js";
import type { Explanation, Feature, Report, Target } from "../../index.js";
import type { View } from "../content.js";
import { EXPLANATION_PADDING, halfOf } from "./layout.js";
import { smallNotes } from "./notes.js";
import type { ExplorerState } from "./state/explorer-state.js";

/** Shows or hides the textbook metrics, everywhere at once. */
export function metricsSwitch(state: ExplorerState, label: string): TemplateResult {
  const shown = Boolean(state.display.showsMetrics);
  const toggle = (): void => state.changeDisplay({ showsMetrics: !shown });
  return html`<button aria-pressed=${shown} @click=${toggle}>${label}</button>`;
}

function facts({ interval, p, q, missing, positive }: Feature, { entropy }: Target): string {
  const items: string[] = [];
  if (interval)
    items.push(`Importance's 95% interval ${share(interval[0], entropy)} to ${share(interval[1], entropy)}`);
  if (p !== null) items.push(`p ${probability(p)}, q ${probability(q)}`);
  if (missing > 0) items.push(count(missing, "missing value"));
  if (positive) items.push(`“${positive}” counts as 1 in correlations`);
  return items.join(" · ");
}

function columnInView({ view }: Explanation, { name }: Feature): string {
  return view ? `${name}, ${view}` : name;
}

function effectFigures(explanation: Explanation, feature: Feature, target: Target, space: Space): View {
  const { byValue } = explanation;
  if (!byValue?.levels.length) return nothing;
  const { partner } = feature;
  const names = { column: columnInView(explanation, feature), target };
  const alone = byValueFigure(byValue, names.column, target, space);
  if (!partner || !byValue.lines?.length) return alone;
  const together = linesFigure(byValue, { ...names, partner }, space);
  return feature.verdict?.code === "only-together" ? html`${together}${alone}` : html`${alone}${together}`;
}

function weightOfEvidence(explanation: Explanation, column: string): View {
  const { evidenceTable, byValue } = explanation;
  if (!evidenceTable?.length) return nothing;
  const title = "Weight of evidence";
  const heading = [column, "Rows", `“${byValue?.class}”`, "Share", "Weight", "Information value"];
  const cells = evidenceTable.map(({ label, rows, positives, rate, weight, informationValue }) => [
    label,
    count(rows),
    count(positives),
    share(rate, 1),
    score(weight),
    score(informationValue),
  ]);
  const saveTable = (): void =>
    save(`${column}-weight-of-evidence.csv`, BYTE_ORDER_MARK + evidenceCsv(explanation), "text/csv");
  return html`<div class="stack tight evidence">
    <p><b>${title}</b><br><small>How far each value moves the log odds.</small></p>
    <div class="scroll" tabindex="0" role="group" aria-label=${title}>${plainTable(title, heading, cells)}</div>
    <p><button class="quiet" aria-label="Save CSV: ${title}" @click=${saveTable}>Save CSV</button></p>
  </div>`;
}

function metricFigures(explanation: Explanation, feature: Feature, target: Target, space: Space): TemplateResult {
  const { pair, density } = explanation;
  const { name, partner } = feature;
  const heatmap = (grid: Explanation["pair"], title: string, up: string | null): View =>
    grid && up ? heatmapFigure(grid, title, { across: name, up }, space) : nothing;
  return html`<p><small>${facts(feature, target)}</small></p>
    <div class="halves">
      ${distributionsFigure(explanation, columnInView(explanation, feature), target, space)}
      ${uncertaintyFigure(explanation, target.name, space)}
      ${heatmap(pair, `${target.name} over ${name} and ${partner}`, partner)}
      ${heatmap(density, `${target.name} against ${name}`, target.name)}
    </div>`;
}

/** `space` is that of the whole element. */
export function explanationView(state: ExplorerState, report: Report, feature: Feature, space: Space): TemplateResult {
  const { target } = report;
  const half = halfOf(space, EXPLANATION_PADDING);
  const explanation = state.results.explanations.get(feature.name);
  // Why a metric is undefined is said in its cell of the table.
  const notes = feature.notes.filter(({ code }) => code !== "undefined");
  const status = state.jobs.busy ? "Working it out…" : "Cancelled. Close this and open it again.";
  const standsAlone = !explanation?.byValue?.lines?.length && !explanation?.evidenceTable?.length;
  const whole = { ...space, width: space.width - 2 * EXPLANATION_PADDING };
  const figures = explanation
    ? html`<div class=${standsAlone ? "stack" : "halves"}>
        ${effectFigures(explanation, feature, target, standsAlone ? whole : half)}
        ${weightOfEvidence(explanation, feature.name)}
      </div>`
    : html`<p class="muted">${status}</p>`;
  return html`<div class="explanation stack" role="group" aria-label="Why ${feature.name}"
    data-flags=${flagsOf([feature]).join("\n")}>
    ${figures}
    <div class="row apart key">
      <div>${feature.verdict ? html`<p>${feature.verdict.detail}</p>` : nothing}${smallNotes(notes)}</div>
      ${metricsSwitch(state, "Entropy and KL")}
    </div>
    ${explanation && state.display.showsMetrics ? metricFigures(explanation, feature, target, half) : nothing}
  </div>`;
}
