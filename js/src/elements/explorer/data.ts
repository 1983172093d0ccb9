import { html, nothing, svg, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { count } from "../../format.js";
import type { Summary } from "../../index.js";
import type { Bench } from "./bench.js";
import { notesView } from "./notes.js";
import { matching, paged, searchField, targetPicker } from "./parts.js";
import { readingControls } from "./reading.js";

function histogram({ histogram: bars, kind }: Summary): TemplateResult {
  const [most, step] = [Math.max(...bars), Math.min(96 / bars.length, 16)];
  return html`<svg width="96" height="24" role="img" aria-label="Rows by value: ${bars.join(", ")}">${bars.map(
    (rows, i) => {
      const height = rows > 0 ? Math.max(1, (24 * rows) / most) : 0;
      return svg`<rect class=${kind === "categorical" ? "s2" : "bar"} x=${i * step} y=${24 - height} width=${step - 1} height=${height}></rect>`;
    },
  )}</svg>`;
}

function row(bench: Bench, column: Summary): TemplateResult {
  const { name, kind, missing, distinct, values } = column;
  const used = !bench.options.exclude?.includes(name);
  const forced = (["numeric", "categorical"] as const).find((option) => bench.options[option]?.includes(name));
  const retype = ({ target }: Event): void => {
    const { value } = target as HTMLSelectElement;
    bench.change({
      numeric: bench.list("numeric", [name], value === "numeric"),
      categorical: bench.list("categorical", [name], value === "categorical"),
    });
  };
  const words = { numeric: "Numbers", categorical: "Labels", date: "Dates" };
  return html`<tr>
    <th scope="row"><label class="tick"><input type="checkbox" .checked=${live(used)} ?disabled=${name === bench.options.target}
      @change=${() => bench.change({ exclude: bench.list("exclude", [name], used) })}><bdi>${name}</bdi></label></th>
    <td><select aria-label="Kind of ${name}" @change=${retype}>
      <option value="" .selected=${live(!forced)}>${forced ? "Automatic" : words[kind]}</option>
      ${(["numeric", "categorical"] as const).map((as) => html`<option value=${as} .selected=${live(forced === as)}>As ${words[as].toLowerCase()}</option>`)}
    </select></td>
    <td>${histogram(column)}</td>
    <td class="values"><bdi>${values}</bdi></td>
    <td class="number">${count(distinct)}</td>
    <td class="number">${missing > 0 ? count(missing) : html`<span class="muted">none</span>`}</td>
  </tr>`;
}

export function readingPanel(bench: Bench): TemplateResult {
  const open =
    Boolean(bench.view.settings) ||
    (!bench.description && bench.problem !== undefined && !["not-text", "encoding"].includes(bench.problem.code));
  const chosen = Object.entries(bench.options).filter(([, value]) => value !== undefined);
  return html`<details ?open=${open}><summary>How the file is read</summary>
    ${readingControls({ ...bench.description?.settings, ...Object.fromEntries(chosen) }, (options) => {
      bench.show({ settings: true });
      bench.change(options);
    })}</details>`;
}

export function dataView(bench: Bench): TemplateResult {
  const { description, options } = bench;
  const [columns, more] = paged(bench, matching(description?.columns ?? [], bench.view.filter));
  const question = html`<section class="card stack tight lead">
    <h2 tabindex="-1">${options.target ? html`The target is <bdi>${options.target}</bdi>` : "Which column do you want to explain?"}</h2>
    ${targetPicker(bench)}</section>`;
  return html`<div class="stack">
    ${description ? question : nothing}
    ${notesView(bench, description?.notes ?? [])}
    ${readingPanel(bench)}
    ${
      description
        ? html`<div class="row apart"><h3>Columns <small>Untick one to leave it out.</small></h3>${searchField(bench, "filter", "Filter columns")}</div>
          <div class="scroll" tabindex="0" role="group" aria-label="Columns as read"><table class="columns" aria-label="Columns">
            <thead><tr><th>Column</th><th>Kind</th><th>Spread</th><th>Values</th><th class="number">Different</th><th class="number">Gaps</th></tr></thead>
            <tbody>${columns.map((column) => row(bench, column))}</tbody>
          </table></div>${more}`
        : nothing
    }
  </div>`;
}
