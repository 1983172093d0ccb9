import { type Cell, spreadsheetCsv } from "../formats/spreadsheet.js";
import type { Explanation, Feature, Report } from "../types.gen.js";

/** For each heading of the file, how to get its cell from a feature. */
type Fields = Record<string, (feature: Feature) => Cell>;

/** The scores at full precision, one row a column. Text that would be a formula gets an apostrophe in front. */
export function scoresCsv(report: Report): string {
  const fields = { ...scoreFields(report), ...meaningFields(report) };
  const getters = Object.values(fields);
  const rows = report.features.map((feature) => getters.map((get) => get(feature)));
  return spreadsheetCsv([Object.keys(fields), ...rows]);
}

/** A column's weight-of-evidence table. It has only its header unless the target has two classes. */
export function evidenceCsv({ evidenceTable = [] }: Explanation): string {
  const header = ["value", "rows", "positives", "rate", "weight_of_evidence", "information_value"];
  const rows = evidenceTable.map((row) => [
    row.label,
    row.rows,
    row.positives,
    row.rate,
    row.weight,
    row.informationValue,
  ]);
  return spreadsheetCsv([header, ...rows]);
}

function scoreFields(report: Report): Fields {
  const selected = new Set(report.selection);
  const fields: Fields = {
    name: (feature) => feature.name,
    kind: (feature) => feature.kind,
    missing: (feature) => feature.missing,
    importance: (feature) => feature.importance,
    interval_low: (feature) => feature.interval?.[0],
    interval_high: (feature) => feature.interval?.[1],
    p: (feature) => feature.p,
    q: (feature) => feature.q,
    partner: (feature) => feature.partner,
    verdict: (feature) => feature.verdict?.code ?? feature.aside,
    weight: (feature) => feature.weight,
    probability: (feature) => feature.probability,
    penalty: (feature) => feature.penalty,
    selected: (feature) => selected.has(feature.name),
  };
  // Importance is a metric too, and keeps its place above.
  for (const { id } of report.metrics) fields[id] ??= (feature) => feature.scores[id];
  return fields;
}

/** What the scores mean, in the terms of the page. */
function meaningFields(report: Report): Fields {
  const { target, explained, pending } = report;
  const flags = flagsByColumn(report);
  const fields: Fields = {
    share_percent: (feature) => percent(feature.importance, target.entropy),
    importance_unit: (feature) => (feature.importance === null ? null : "nats"),
    adds: (feature) => feature.adds,
    adds_unit: (feature) => (feature.adds === null ? null : explained?.unit),
    adds_percent: (feature) => percent(feature.adds, explained?.total),
    covered_by: (feature) => feature.coveredBy?.join(", "),
    view: (feature) => feature.view,
    effect: ({ effect }) => effect?.text,
    effect_unit: ({ effect }) => effect?.unit,
    effect_class: ({ effect }) => effect?.class,
    effect_direction: ({ effect }) => effect?.direction,
    effect_high_label: ({ effect }) => effect?.high.label,
    effect_high: ({ effect }) => effect?.high.value,
    effect_low_label: ({ effect }) => effect?.low.label,
    effect_low: ({ effect }) => effect?.low.value,
    effect_difference: ({ effect }) => effect?.difference,
    effect_interval_low: ({ effect }) => effect?.interval[0],
    effect_interval_high: ({ effect }) => effect?.interval[1],
    flags: (feature) => [...(flags.get(feature.name) ?? [])].join(" "),
  };
  if (pending?.length) fields.unfinished = () => `Still being computed: ${pending.join(", ")}`;
  return fields;
}

function percent(part: number | null, whole: number | undefined): number | null {
  return typeof part === "number" && whole ? (100 * part) / whole : null;
}

/** The codes of each column's own notes, and of the report's notes that name it. */
function flagsByColumn({ features, notes }: Report): Map<string, Set<string>> {
  const flags = new Map(features.map((feature) => [feature.name, new Set(feature.notes?.map(({ code }) => code))]));
  for (const { code, columns } of notes ?? []) {
    for (const column of columns ?? []) flags.get(column)?.add(code);
  }
  return flags;
}
