// The controls for the target, the metrics and their settings.

import { html, type TemplateResult } from "lit";
import type { Report } from "../../index.js";
import { checkbox, named, numberField } from "../controls.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { settingsInForce } from "./state/request.js";
import { targetPicker } from "./target-picker.js";

function metricBoxes(state: ExplorerState): TemplateResult[] {
  const ticked = state.tickedMetrics;
  const computed = state.results.report?.metrics;
  return state.offeredMetrics.map(({ id, title, takes }) => {
    const isTicked = ticked.includes(id);
    const doesNotApply = isTicked && computed?.every((metric) => metric.id !== id);
    const label = doesNotApply ? `${title} (not shown: it needs ${takes})` : title;
    return checkbox(label, isTicked, () => state.tickMetric(id, !isTicked));
  });
}

export function fdrField(state: ExplorerState, report: Report | undefined): TemplateResult {
  const fdr = state.options.fdr ?? report?.settings.fdr;
  const field = numberField("Share of false finds allowed", fdr, 0, (rate) => state.changeOptions({ fdr: rate }), 1);
  return named("fdr", field);
}

export function settingsPanel(state: ExplorerState, report: Report | undefined): TemplateResult {
  const current = settingsInForce((report ?? state.previousReport)?.settings, state.options);
  const { exact } = state.options;
  return html`<details>
    <summary>Target and settings</summary>
    <div class="card stack">
      ${targetPicker(state)}
      <div class="fields">
        ${numberField("Neighbours (K)", current.k, 1, (k) => state.changeOptions({ k }))}
        ${numberField("Bins", current.bins, 2, (bins) => state.changeOptions({ bins }))}
        ${numberField("Relief smoothing", current.smoothing, 0, (smoothing) => state.changeOptions({ smoothing }))}
        ${fdrField(state, report)}
        ${checkbox("Never sample", Boolean(exact), () => state.changeOptions({ exact: exact ? undefined : true }))}
      </div>
      <div class="fields" role="group" aria-label="Metrics">${metricBoxes(state)}</div>
    </div>
  </details>`;
}
