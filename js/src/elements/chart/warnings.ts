// The notes that a reader of a chart must be told of, since they can make the picture mislead.

import { html, nothing } from "lit";
import { count } from "../../format.js";
import type { Note, Options, Report, Table } from "../../index.js";
import type { View } from "../content.js";

/** Their codes, the gravest first. */
const WARNINGS = [
  "leak",
  "no-evidence",
  "ragged",
  "header-width",
  "ambiguous-numbers",
  "ambiguous-dates",
  "read-as-labels",
  "sampled",
  "stray-values",
];
/** These are found only along with importance, yet are as true of a chart of any other metric. */
const FOUND_WITH_IMPORTANCE = ["leak", "no-evidence"];

async function allNotes(table: Table, report: Report, control: Options): Promise<Note[]> {
  if (report.metrics.some(({ id }) => id === "importance")) return report.notes;
  const { notes } = await table.rank({ ...control, metrics: ["importance"], select: undefined, onPartial: undefined });
  return [...report.notes, ...notes.filter(({ code }) => FOUND_WITH_IMPORTANCE.includes(code))];
}

/** The warnings about a report of this table, the gravest first. */
export async function warningsOf(table: Table, report: Report, control: Options): Promise<Note[]> {
  const notes = await allNotes(table, report, control);
  return WARNINGS.flatMap((warning) => notes.filter(({ code }) => code === warning));
}

/** Shows the gravest, and folds the others. */
export function warningsView([gravest, ...others]: Note[]): View {
  if (!gravest) return nothing;
  const folded = html`<details>
    <summary><small>${count(others.length, "more warning")}</small></summary>
    ${others.map(({ message }) => html`<p><small>${message}</small></p>`)}
  </details>`;
  return html`<p><small><b>${gravest.message}</b></small></p>${others.length > 0 ? folded : nothing}`;
}
