// The Data step: the choice of a target, and the columns as they were read.

import { html, nothing, type TemplateResult } from "lit";
import { live } from "lit/directives/live.js";
import { smallHistogram } from "../../charts/histogram.js";
import { count } from "../../format.js";
import type { Description, Kind, Summary } from "../../index.js";
import { dependenceCard } from "./dependence.js";
import { matching, paged, searchField } from "./lists.js";
import { notesView } from "./notes.js";
import { readingPanel } from "./reading.js";
import type { ExplorerState } from "./state/explorer-state.js";
import { including, without } from "./state/request.js";
import { targetPicker } from "./target-picker.js";

const KIND_NAMES: Record<Kind, string> = { numeric: "Numbers", categorical: "Labels", date: "Dates" };

/** The kinds that a column can be given. Each is also the option that lists the columns given it. */
const FORCED_KINDS = ["numeric", "categorical"] as const;
type ForcedKind = (typeof FORCED_KINDS)[number];

function kindMenu(state: ExplorerState, { name, kind }: Summary): TemplateResult {
  const forced = FORCED_KINDS.find((option) => state.options[option]?.includes(name));
  const onChange = (event: Event): void => {
    const chosen = (event.target as HTMLSelectElement).value;
    const columnsOf = (option: ForcedKind): string[] => {
      const columns = state.options[option];
      return option === chosen ? including(columns, [name]) : without(columns, [name]);
    };
    state.changeOptions({ numeric: columnsOf("numeric"), categorical: columnsOf("categorical") });
  };
  const item = (option: ForcedKind): TemplateResult =>
    html`<option value=${option} .selected=${live(forced === option)}>As ${KIND_NAMES[option].toLowerCase()}</option>`;
  return html`<select aria-label="Kind of ${name}" @change=${onChange}>
    <option value="" .selected=${live(!forced)}>${forced ? "Automatic" : KIND_NAMES[kind]}</option>
    ${FORCED_KINDS.map(item)}
  </select>`;
}

function inclusionBox(state: ExplorerState, name: string): TemplateResult {
  const { exclude, target } = state.options;
  const used = !exclude?.includes(name);
  const toggle = (): void =>
    state.changeOptions({ exclude: used ? including(exclude, [name]) : without(exclude, [name]) });
  return html`<label class="tick">
    <input type="checkbox" .checked=${live(used)} ?disabled=${name === target} @change=${toggle}>
    <bdi>${name}</bdi>
  </label>`;
}

function columnRow(state: ExplorerState, column: Summary): TemplateResult {
  return html`<tr>
    <th scope="row">${inclusionBox(state, column.name)}</th>
    <td>${kindMenu(state, column)}</td>
    <td>${smallHistogram(column)}</td>
    <td class="values"><bdi>${column.values}</bdi></td>
    <td class="number">${count(column.distinct)}</td>
    <td class="number">${column.missing > 0 ? count(column.missing) : html`<span class="muted">none</span>`}</td>
  </tr>`;
}

function columnTable(state: ExplorerState, description: Description): TemplateResult {
  const { shown, footer } = paged(state, matching(description.columns, state.display.columnFilter));
  return html`
    <div class="row apart">
      <h3>Columns <small>Untick one to leave it out.</small></h3>
      ${searchField(state, "columnFilter", "Filter columns")}
    </div>
    <div class="scroll" tabindex="0" role="group" aria-label="Columns as read">
      <table class="columns" aria-label="Columns">
        <thead><tr>
          <th>Column</th><th>Kind</th><th>Spread</th><th>Values</th>
          <th class="number">Different</th><th class="number">Missing</th>
        </tr></thead>
        <tbody>${shown.map((column) => columnRow(state, column))}</tbody>
      </table>
    </div>
    ${footer}`;
}

function targetCard(state: ExplorerState): TemplateResult {
  const { target } = state.options;
  const heading = target ? html`The target is <bdi>${target}</bdi>` : "Which column do you want to explain?";
  return html`<section class="card stack tight lead">
    <h2 tabindex="-1">${heading}</h2>
    ${targetPicker(state)}
  </section>`;
}

export function dataView(state: ExplorerState): TemplateResult {
  const { description } = state;
  return html`<div class="stack">
    ${description ? targetCard(state) : nothing}
    ${notesView(state, description?.notes ?? [])}
    ${description ? dependenceCard(state, description) : nothing}
    ${readingPanel(state)}
    ${description ? columnTable(state, description) : nothing}
  </div>`;
}
