// The selection that follows from the user's request and the results.

import type { Note, Report } from "../../../index.js";
import { methodFor, type UserRequest } from "./request.js";
import type { Results } from "./results.js";

const BY_HAND: Note = { code: "picked-by-hand", message: "The selection was picked by hand, not by a method." };

/** The report with another selection, and without what it said of its own short list. */
function withSelection(report: Report, changes: Partial<Report>): Report {
  const features = report.features.map(({ coveredBy: _coveredBy, ...feature }) => ({ ...feature, adds: null }));
  const { gains: _gains, ...rest } = report;
  return { ...rest, features, explained: null, ...changes };
}

/** The report with the selection that the user asked for, or undefined while that is not known. */
export function selectedReport({ picked, method }: UserRequest, { report, selection }: Results): Report | undefined {
  if (!report) return undefined;
  const { select: _select, top: _top, ...settings } = report.settings;
  if (picked) {
    const ranked = new Set(report.features.map(({ name }) => name));
    const columns = picked.filter((name) => ranked.has(name));
    return withSelection(report, { selection: columns, settings, notes: [...report.notes, BY_HAND] });
  }
  if (!methodFor(method, report).select) return report.pending?.includes("selection") ? undefined : report;
  if (!selection) return undefined;
  const { select, top } = selection.settings;
  return withSelection(report, {
    selection: selection.selection,
    settings: { ...settings, ...(select && { select }), ...(top && { top }) },
    ...(selection.gains && { gains: selection.gains }),
  });
}
