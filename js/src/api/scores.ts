import { type Cell, spreadsheetCsv } from "../formats/spreadsheet.js";
import type { Feature, Report } from "../types.gen.js";

/** For each heading of the file, how to get its cell from a feature. */
type Fields = Record<string, (feature: Feature) => Cell>;

/** The scores at full precision, one row a column. Text that would be a formula gets an apostrophe in front. */
export function scoresCsv(report: Report): string {
  const fields = fieldsOf(report);
  const getters = Object.values(fields);
  const rows = report.features.map((feature) => getters.map((get) => get(feature)));
  return spreadsheetCsv([Object.keys(fields), ...rows]);
}

function fieldsOf(report: Report): Fields {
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
