import { html, nothing, type TemplateResult } from "lit";
import { count, probability, share } from "../../format.js";
import type { Feature, Report } from "../../index.js";
import type { Bench } from "./bench.js";
import { gridFigure, partsFigure, uncertaintyFigure } from "./charts.js";

/** Why one column scores as it does. `width` is that of the whole element. */
export function whyView(bench: Bench, report: Report, feature: Feature, width: number): TemplateResult {
  const { name, verdict, interval, partner, missing } = feature;
  const { target } = report;
  const e = bench.results.explanations.get(name);
  const half = width > 820 ? (width - 64) / 2 : width - 32;
  const facts = [
    interval && `95% interval ${share(interval[0], target.entropy)} to ${share(interval[1], target.entropy)}`,
    feature.p !== null && `p ${probability(feature.p)}, q ${probability(feature.q)}`,
    missing > 0 && count(missing, "gap"),
    feature.positive && `“${feature.positive}” counts as 1 in correlations`,
  ];
  return html`<div class="why stack" role="group" aria-label="Why ${name}">
    <div>${verdict ? html`<p>${verdict.detail}</p>` : nothing}<p><small>${facts.filter(Boolean).join(" · ")}</small></p>
      ${feature.notes.filter(({ code }) => code !== "undefined").map(({ message }) => html`<p><small>${message}</small></p>`)}</div>
    ${
      e
        ? html`<div class="halves">
            ${e.pair && partner ? gridFigure(e.pair, `Together with ${partner}`, [name, partner], half) : nothing}
            ${partsFigure(e, name, target.name, target.kind !== "categorical", half)}
            ${e.density ? gridFigure(e.density, `${target.name} against ${name}`, [name, target.name], half) : nothing}
            ${uncertaintyFigure(e, target.name, half)}
          </div>`
        : html`<p class="muted">${bench.busy ? "Working it out…" : "Cancelled. Close this and open it again."}</p>`
    }
  </div>`;
}
