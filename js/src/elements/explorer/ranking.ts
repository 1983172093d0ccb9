import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { leading, strength } from "../../format.js";
import type { Feature, Metric, Report } from "../../index.js";
import { numberField } from "../controls.js";
import { barMarks, shownScore } from "../marks.js";
import type { Bench } from "./bench.js";
import { notesView } from "./notes.js";
import { matching, paged, searchField, targetPicker } from "./parts.js";
import { summarise } from "./summary.js";
import { whyView } from "./why.js";

function sorted(bench: Bench, report: Report, by: Metric): Feature[] {
  const features = matching(report.features, bench.view.filter);
  const scored = (feature: Feature): boolean => !feature.aside && strength(feature, by) !== undefined;
  const first = features.filter(scored);
  if (by.id !== report.orderedBy) first.sort((a, b) => (strength(b, by) ?? 0) - (strength(a, by) ?? 0));
  return [...(bench.view.reversed ? first.reverse() : first), ...features.filter((feature) => !scored(feature))];
}

export function rankingTable(bench: Bench, report: Report, width: number): TemplateResult {
  const lead = leading(report);
  const by = report.metrics.find(({ id }) => id === bench.view.sort) ?? lead;
  const others = report.metrics.filter((metric) => metric !== lead);
  const [features, more] = paged(bench, sorted(bench, report, by));
  const marks = barMarks(report, lead);
  const head = (metric: Metric): TemplateResult => {
    const direction =
      metric === by && (Boolean(bench.view.reversed) === (metric.best === "low") ? "descending" : "ascending");
    const sort = (): void => bench.show({ sort: metric.id, reversed: metric === by && !bench.view.reversed });
    return html`<th scope="col" class=${metric === lead ? "lead-score" : "number"} aria-sort=${direction || nothing}>
      <button title=${metric.meaning} @click=${sort}>${metric.title}</button></th>`;
  };
  const cell = (feature: Feature, metric: Metric): TemplateResult => {
    const why = feature.notes.find((note) => note.metric === metric.id)?.message;
    const waiting = bench.results.partial && bench.busy && !why && !feature.aside && feature.scores[metric.id] === null;
    return html`<td class="number" title=${why ?? nothing}>${waiting ? "…" : shownScore(report, feature, metric)}</td>`;
  };
  const row = (feature: Feature): TemplateResult => {
    const open = bench.opened === feature.name;
    const leak = feature.notes.some(({ code }) => code === "leak");
    return html`<tr class=${feature.aside || feature.verdict?.code === "no-evidence" ? "weak" : nothing}>
      <th scope="row"><button class="name" aria-expanded=${open} @click=${() => bench.toggle(feature.name)}><bdi>${feature.name}</bdi>
        <small>${leak ? html`<b>possible leak</b> · ` : nothing}${feature.aside ? `set aside: ${feature.aside}` : feature.verdict?.text}</small></button></th>
      <td class="lead-score"><div><svg height="14" aria-hidden="true">${marks(feature)}</svg><b>${shownScore(report, feature, lead)}</b></div></td>
      ${others.map((metric) => cell(feature, metric))}
    </tr>${open ? html`<tr><td class="opened" colspan=${others.length + 2}>${whyView(bench, report, feature, width)}</td></tr>` : nothing}`;
  };
  return html`<div class="scroll" tabindex="0" role="group" aria-label="Scores"><table class="ranking" aria-label="Ranking" part="table">
    <thead><tr><th scope="col">Column</th>${[lead, ...others].map(head)}</tr></thead>
    <tbody>${features.map(row)}</tbody>
  </table></div>${more}`;
}

export function summaryView(report: Report): TemplateResult {
  const [headline, rest] = summarise(report);
  return html`<div class="summary" part="summary"><h2 tabindex="-1">${headline}</h2><p>${rest}</p></div>`;
}

function settings(bench: Bench): TemplateResult {
  const now = {
    ...(bench.results.report ?? bench.previous)?.settings,
    ...Object.fromEntries(Object.entries(bench.options).filter(([, value]) => value !== undefined)),
  };
  const chosen = now.metrics ?? [];
  const offered = bench.known.filter(({ id }) => id !== "relief-excess");
  const flip = (id: string): void =>
    bench.change({ metrics: offered.map((m) => m.id).filter((other) => chosen.includes(other) !== (other === id)) });
  return html`<details class="panel"><summary>Target and settings</summary><div class="card stack">
    ${targetPicker(bench)}
    <div class="fields">
      ${numberField("Neighbours (K)", now.k, 1, (k) => bench.change({ k }))}
      ${numberField("Bins", now.bins, 2, (bins) => bench.change({ bins }))}
      ${numberField("Relief smoothing", now.smoothing, 0, (smoothing) => bench.change({ smoothing }))}
      <label class="tick"><input type="checkbox" .checked=${live(Boolean(now.exact))} @change=${() => bench.change({ exact: !now.exact })}>Never sample</label>
    </div>
    <div class="fields" role="group" aria-label="Metrics">${offered.map(
      ({ id, title }) =>
        html`<label class="tick"><input type="checkbox" .checked=${live(chosen.includes(id))} @change=${() => flip(id)}>${title}</label>`,
    )}</div>
  </div></details>`;
}

function leftOut(bench: Bench): TemplateResult | typeof nothing {
  const names = bench.options.exclude ?? [];
  if (names.length === 0) return nothing;
  const restore = (name: string) => (): void => bench.change({ exclude: bench.list("exclude", [name], false) });
  return html`<p class="row"><small>Left out:</small>${names
    .slice(0, 12)
    .map(
      (name) =>
        html`<button class="chip" aria-label="Bring back ${name}" @click=${restore(name)}><bdi>${name}</bdi> ↩</button>`,
    )}${names.length > 12 ? html`<small>and more, listed under Data</small>` : nothing}</p>`;
}

function guide(report: Report, lessons: string): TemplateResult {
  return html`<details><summary>What the metrics mean</summary><dl class="guide">${report.metrics.map(
    ({ title, meaning, lesson }) => html`<dt>${title}</dt>
      <dd>${meaning} ${lessons ? html`<a href="${lessons}${lesson}.html" target="_blank" aria-label="Lesson on ${title}">Lesson</a>` : nothing}</dd>`,
  )}</dl></details>`;
}

export function rankingView(bench: Bench, width: number, lessons: string): TemplateResult {
  const report = bench.results.report ?? (bench.busy ? bench.previous : undefined);
  const stale = !bench.results.report;
  const key = html`<small>Bars: the share of the target's uncertainty that a column removes. Lines: 95% intervals. Grey: how far chance reaches.
    Click a column to see why.</small>`;
  return html`<div class="stack">
    ${report ? html`<div class="stack" ?inert=${stale}>${summaryView(report)}${notesView(bench, report.notes)}</div>` : nothing}
    ${leftOut(bench)}
    ${bench.description ? settings(bench) : nothing}
    ${
      report
        ? html`<div class="stack" ?inert=${stale}><div class="row apart key">${report.orderedBy === "importance" ? key : html`<small>Click a column to see why.</small>`}${searchField(bench, "filter", "Filter columns")}</div>
          ${rankingTable(bench, report, width)}${guide(report, lessons)}
          <p><button class="primary" @click=${() => bench.go("use")}>Choose columns and export</button></p></div>`
        : nothing
    }
  </div>`;
}
