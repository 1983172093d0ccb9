// Descriptions and reports as text for a terminal.

import { barScale, count, leading, probability, score, share } from "../format.js";
import type { Curve, Description, Explained, Feature, Metric, Report } from "../types.gen.js";
import { type GivenOptions, showNotes } from "./notes.js";
import { type Alignment, alignColumns, printable } from "./terminal.js";

/** The length of the best column's bar. */
const BAR_CELLS = 12;

/** A column of a printed table, which has a row for each T. */
interface TableColumn<T> {
  heading: string;
  align: Alignment;
  cell(item: T): string;
}

export function showDescription({ rows, columns, notes }: Description, given: GivenOptions): string {
  return paragraphs([
    `${count(rows, "row")}, ${count(columns.length, "column")}`,
    showTable(columns, [
      { heading: "column", align: "left", cell: (column) => column.name },
      { heading: "kind", align: "left", cell: (column) => column.kind },
      { heading: "missing", align: "right", cell: (column) => count(column.missing) },
      { heading: "distinct", align: "right", cell: (column) => count(column.distinct) },
    ]),
    showNotes(notes, given),
    "To rank the columns, add --target NAME.",
  ]);
}

export function showReport(report: Report, curve: Curve | undefined, given: GivenOptions): string {
  const notes = [...report.notes, ...(curve?.notes ?? [])];
  return paragraphs([
    showSelection(report),
    showOtherEffects(report),
    showTarget(report),
    showRanking(report),
    curve ? showCurve(curve) : "",
    showNotes(notes, given),
  ]);
}

function hasImportance(report: Report): boolean {
  return report.metrics.some(({ id }) => id === "importance");
}

function showTarget(report: Report): string {
  const { name, kind, levels, entropy } = report.target;
  const values = kind === "categorical" ? `${levels} classes` : `${kind}, in ${count(levels, "bin")}`;
  const target = `${name} (${values}; entropy ${score(entropy)} nats)`;
  const summary = printable(`${target}, ${count(report.rows, "row")}. Best first, by ${leading(report).id}.`);
  if (!hasImportance(report)) return summary;
  return `${summary}\nImportance is the share of that entropy which a column removes, beyond chance.`;
}

function showRanking(report: Report): string {
  const barLength = barScale(report, leading(report));

  function bar(feature: Feature): string {
    if (feature.aside) return `(${feature.aside})`;
    return "█".repeat(Math.round(BAR_CELLS * barLength(feature)));
  }

  const columns: TableColumn<Feature>[] = [
    { heading: "column", align: "left", cell: (feature) => feature.name },
    { heading: "", align: "left", cell: bar },
  ];
  for (const metric of report.metrics) {
    columns.push({ heading: metric.id, align: "right", cell: (feature) => showScore(report, feature, metric) });
  }
  if (hasImportance(report)) {
    columns.push(
      { heading: "q", align: "right", cell: (feature) => probability(feature.q) },
      { heading: "verdict", align: "left", cell: (feature) => feature.verdict?.text ?? "" },
    );
  }
  return showTable(report.features, columns);
}

function showScore(report: Report, feature: Feature, metric: Metric): string {
  if (metric.id === "importance") return share(feature.importance, report.target.entropy);
  return score(feature.scores[metric.id]);
}

/** The short list, with what each column adds and its effect. */
function showShortList({ selection, features, target }: Report, { value, interval, total }: Explained): string {
  const byName = new Map(features.map((feature) => [feature.name, feature]));
  const [low, high] = interval.map((end) => share(end, total));
  const subject = selection.length === 1 ? "1 column explains" : `${count(selection.length, "column")} explain`;
  const explained = `${share(value, total)} (${low} to ${high})`;
  const lines = [`Short list: ${subject} ${explained} of ${target.name}; ${share(total - value, total)} is left.`];
  for (const name of selection) {
    const feature = byName.get(name);
    lines.push(effectLine(`${name} (+${share(feature?.adds ?? 0, total)})`, feature));
  }
  return lines.map(printable).join("\n");
}

/** The effects of the columns that beat chance and are not on the short list, with what covers each. */
function showOtherEffects(report: Report): string {
  const listed = new Set(report.explained ? report.selection : []);
  const lines: string[] = [];
  for (const feature of report.features) {
    // Where nothing beats chance, as in a test without a winner, the best column's difference is still the answer.
    const isWorthTelling = feature.effect?.direction !== "none" || feature === report.features[0];
    if (!feature.effect || !isWorthTelling || listed.has(feature.name)) continue;
    const cover = feature.coveredBy?.length ? ` (covered by ${feature.coveredBy.join(", ")})` : "";
    lines.push(printable(effectLine(feature.name + cover, feature)));
  }
  if (lines.length === 0) return "";
  return [listed.size > 0 ? "Other columns:" : "Effects:", ...lines].join("\n");
}

function effectLine(heading: string, feature: Feature | undefined): string {
  return feature?.effect ? `  ${heading}: ${feature.effect.text}.` : `  ${heading}`;
}

function showSelection(report: Report): string {
  const { selection, gains, settings, explained } = report;
  if (explained && selection.length > 0) return showShortList(report, explained);
  const method = gains ? `${settings.select}, with each pick's gain` : settings.select;
  const picks = selection.map((name, index) => (gains ? `${name} (${score(gains[index])})` : name));
  return printable(`Selected (${method}): ${picks.join(", ") || "none"}`);
}

function showCurve({ measure, chance, points }: Curve): string {
  const table = showTable(points, [
    { heading: "columns", align: "right", cell: (point) => count(point.columns) },
    { heading: "plain", align: "right", cell: (point) => score(point.score) },
    { heading: "weighted", align: "right", cell: (point) => score(point.weighted) },
  ]);
  return `Held-out ${measure} of a model of nearest rows; ${score(chance)} with no columns.\n${table}`;
}

function showTable<T>(items: T[], columns: TableColumn<T>[]): string {
  const headings = columns.map((column) => column.heading);
  const alignments = columns.map((column) => column.align);
  const rows = items.map((item) => columns.map((column) => column.cell(item)));
  return alignColumns([headings, ...rows], alignments);
}

/** Puts a blank line between the parts that are not empty. */
function paragraphs(parts: string[]): string {
  return parts.filter((part) => part !== "").join("\n\n");
}
