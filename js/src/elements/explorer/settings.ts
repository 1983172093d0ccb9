// The controls for the target, the metrics and their settings.

import { html, type TemplateResult } from "lit";
import type { Report } from "../../index.js";
import { checkbox, numberField, toggled } from "../controls.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { settingsInForce } from "./state/request.js";
import { targetPicker } from "./target-picker.js";

function metricBoxes(state: ExplorerState, chosen: string[]): TemplateResult[] {
  // The Relief excess comes with the Relief ratio, and has no box of its own.
  const offered = state.availableMetrics.filter(({ id }) => id !== "relief-excess");
  const ids = offered.map(({ id }) => id);
  return offered.map(({ id, title }) =>
    checkbox(title, chosen.includes(id), () => state.changeOptions({ metrics: toggled(ids, chosen, id) })),
  );
}

export function settingsPanel(state: ExplorerState, report: Report | undefined): TemplateResult {
  const current = settingsInForce(report?.settings, state.options);
  return html`<details>
    <summary>Target and settings</summary>
    <div class="card stack">
      ${targetPicker(state)}
      <div class="fields">
        ${numberField("Neighbours (K)", current.k, 1, (k) => state.changeOptions({ k }))}
        ${numberField("Bins", current.bins, 2, (bins) => state.changeOptions({ bins }))}
        ${numberField("Relief smoothing", current.smoothing, 0, (smoothing) => state.changeOptions({ smoothing }))}
        ${checkbox("Never sample", Boolean(current.exact), () => state.changeOptions({ exact: !current.exact }))}
      </div>
      <div class="fields" role="group" aria-label="Metrics">${metricBoxes(state, current.metrics ?? [])}</div>
    </div>
  </details>`;
}
