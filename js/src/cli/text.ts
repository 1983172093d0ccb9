import { barScale, count, leading, probability, score, share } from "../format.js";
import type { Curve, Description, Metric, Note, Report } from "../types.gen.js";
import { FLAGS } from "./flags.js";

/** Keeps a file's text from moving the cursor or changing the terminal. */
export function safe(text: string): string {
  return text.replace(/[\p{Cc}\u202a-\u202e\u2066-\u2069]/gu, " ");
}

/** The columns that text takes in a terminal. */
function width(text: string): number {
  const wide = text.match(
    /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Hangul}\p{Emoji_Presentation}\uff01-\uff60]/gu,
  );
  return [...text.replace(/\p{Mn}/gu, "")].length + (wide?.length ?? 0);
}

/** Lines up cells. `align` has an l or an r for each column. */
function grid(rows: string[][], align: string): string {
  const cells = rows.map((row) => row.map(safe));
  const widths = [...align].map((_, i) => cells.reduce((most, row) => Math.max(most, width(row[i] ?? "")), 0));
  const line = (row: string[]): string =>
    row
      .map((cell, i) => {
        const padding = " ".repeat((widths[i] ?? 0) - width(cell));
        return align[i] === "r" ? padding + cell : cell + padding;
      })
      .join("  ")
      .trimEnd();
  return cells.map(line).join("\n");
}

function notes(list: Note[]): string[] {
  return list.length > 0 ? [list.map((note) => `- ${safe(note.message)}`).join("\n")] : [];
}

export function showDescription({ rows, columns, notes: list }: Description): string {
  const lines = columns.map((c) => [c.name, c.kind, count(c.missing), count(c.distinct)]);
  return [
    `${count(rows, "row")}, ${count(columns.length, "column")}`,
    grid([["column", "kind", "missing", "distinct"], ...lines], "llrr"),
    ...notes(list),
    "To rank the columns, add --target NAME.",
  ].join("\n\n");
}

function showSelection({ selection, gains, settings }: Report): string {
  const picks = selection.map((name, i) => (gains ? `${name} (${score(gains[i])})` : name));
  return safe(`Selected (${settings.select}${gains ? ", with each pick's gain" : ""}): ${picks.join(", ") || "none"}`);
}

function showCurve({ measure, chance, points, enough }: Curve): string {
  const lines = points.map((point) => [count(point.columns), score(point.score), score(point.weighted)]);
  const verdict = enough > 0 ? `Enough: ${count(enough, "column")}.` : "No number of columns beats that.";
  return `Held-out ${measure}; ${score(chance)} with no columns. ${verdict}\n${grid([["columns", "plain", "weighted"], ...lines], "rrr")}`;
}

export function showReport(report: Report, curve?: Curve): string {
  const { target, metrics, features } = report;
  const lead = leading(report);
  const bar = barScale(report, lead);
  const judged = metrics.some(({ id }) => id === "importance");
  const lines = features.map((feature) => [
    feature.name,
    feature.aside ? `(${feature.aside})` : "█".repeat(Math.round(12 * bar(feature))),
    ...metrics.map(({ id }) =>
      id === "importance" ? share(feature.importance, target.entropy) : score(feature.scores[id]),
    ),
    ...(judged ? [probability(feature.q), feature.verdict?.text ?? ""] : []),
  ]);
  const heading = ["column", "", ...metrics.map(({ id }) => id), ...(judged ? ["q", "verdict"] : [])];
  const kind =
    target.kind === "categorical" ? `${target.levels} classes` : `${target.kind}, in ${count(target.levels, "bin")}`;
  const about = `${target.name} (${kind}; entropy ${score(target.entropy)} nats), ${count(report.rows, "row")}. Best first, by ${lead.id}.`;
  return [
    safe(about) + (judged ? "\nImportance is the share of that entropy which a column removes, beyond chance." : ""),
    grid([heading, ...lines], `ll${"r".repeat(metrics.length + 1)}l`),
    showSelection(report),
    ...(curve ? [showCurve(curve)] : []),
    ...notes([...report.notes, ...(curve?.notes ?? [])]),
  ].join("\n\n");
}

export function showHelp(metrics: Metric[]): string {
  const section = (title: string, rows: string[][]): string =>
    `${title}:\n${grid(
      rows.map((row) => ["", ...row]),
      "lll",
    )}`;
  return [
    "Usage: importances FILE [--target NAME] [options]",
    "Ranks the columns of a CSV file by what they tell about the target. FILE may be gzipped, or - for\nstandard input. In a list, write a comma that is part of a name as \\,",
    ...Object.entries(FLAGS).map(([title, group]) =>
      section(
        title,
        Object.entries(group).map(([name, { value = "", help }]) => [`--${name} ${value}`, help]),
      ),
    ),
    section(
      "Metrics",
      metrics.map(({ id, title }) => [id, title]),
    ),
    "Exit status: 0 done, 1 bad input, 2 bad usage.",
  ].join("\n\n");
}
