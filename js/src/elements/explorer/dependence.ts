// The Data step's card on how the rows depend on each other: what was found, and the controls that overrule it.

import { html, nothing } from "lit";
import type { Description, Options, Report } from "../../index.js";
import type { View } from "../content.js";
import { type MenuItem, menu } from "../controls.js";
import { awaited } from "./header.js";
import { MAX_MENU_COLUMNS } from "./lists.js";
import type { ExplorerState } from "./state/explorer-state.js";

type Role = Options["group"];

function roleItems(automatic: string, none: string, names: string[], chosen: Role): MenuItem<Role>[] {
  const offered = new Set(names.slice(0, MAX_MENU_COLUMNS));
  if (chosen) offered.add(chosen);
  return [[undefined, automatic], [false, none], ...Array.from(offered, (name): MenuItem<Role> => [name, name])];
}

/** Words the automatic choice. `unnamed` is for one that was found without a column. */
function automaticText(found: { column?: string } | undefined, unnamed: string): string {
  return `Automatic: ${found ? (found.column ?? unnamed) : "none"}`;
}

function finding(state: ExplorerState, report: Report | undefined): View {
  if (!report) return awaited(state, "Working it out");
  const note = report.notes.find(({ code }) => code === "dependent-rows");
  return html`<p>${note?.message ?? "Each row is taken as independent of the others."}</p>`;
}

export function dependenceCard(state: ExplorerState, { columns }: Description): View {
  const { target, group, time } = state.options;
  if (!target) return nothing;
  // The last finding holds its place, so that what is below it does not move.
  const report = state.results.report ?? (state.jobs.busy ? state.previousReport : undefined);
  const names = columns.map(({ name }) => name).filter((name) => name !== target);
  const found = report?.dependence;
  const automaticGroup = found && group === undefined ? automaticText(found.group, "rows that are alike") : "Automatic";
  const automaticTime = found && time === undefined ? automaticText(found.time, "the file's order") : "Automatic";
  const groups = roleItems(automaticGroup, "No groups", names, group);
  const times = roleItems(automaticTime, "No order in time", names, time);
  return html`<section class="card stack tight">
    <h3>Do the rows depend on each other?</h3>
    ${state.failure ? nothing : finding(state, report)}
    <div class="fields roomy">
      ${menu("Whose row it is", groups, group, (chosen) => state.changeOptions({ group: chosen }))}
      ${menu("When it was", times, time, (chosen) => state.changeOptions({ time: chosen }))}
    </div>
  </section>`;
}
