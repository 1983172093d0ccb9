// The results beyond the ranking are computed only when a step shows them. This file says which a step still lacks.

import { rankedFeatures } from "../../../format.js";
import type { Options, Report, Table } from "../../../index.js";
import type { Display, Step } from "./display.js";
import { methodFor, type UserRequest } from "./request.js";
import { type Results, relatedColumns } from "./results.js";

/** With fewer rows, too few can be held out for the curve to mean anything. */
const LEAST_ROWS_FOR_CURVE = 30;

/** The names of the details that depend on the method of selection. */
export const METHOD_DETAILS = ["select", "curve"];

export function allowsCurve(report: Report): boolean {
  return report.rows >= LEAST_ROWS_FOR_CURVE && rankedFeatures(report).length > 0;
}

/** A result to compute. `compute` stores it among the results. */
export interface Detail {
  name: string;
  compute(table: Table, options: Options): Promise<void>;
}

function explanationDetails(report: Report, results: Results, openColumn: string | undefined): Detail[] {
  const feature = report.features.find(({ name }) => name === openColumn);
  if (!feature || results.explanations.has(feature.name)) return [];
  const compute: Detail["compute"] = async (table, options) => {
    const explanation = await table.explain([feature.name, feature.partner ?? undefined], options);
    results.explanations.set(feature.name, explanation);
  };
  return [{ name: `explain ${feature.name}`, compute }];
}

function relationDetails(report: Report, results: Results): Detail[] {
  const columns = relatedColumns(report);
  if (results.relations || columns.length < 2) return [];
  const compute: Detail["compute"] = async (table, options) => {
    results.relations = await table.relate(columns, options);
  };
  return [{ name: "relate", compute }];
}

function exportDetails(report: Report, results: Results, request: UserRequest): Detail[] {
  // Selecting needs only the first metric, so the others are not computed again.
  const method = { ...methodFor(request.method, report), metrics: report.metrics.slice(0, 1).map(({ id }) => id) };
  const select: Detail["compute"] = async (table, options) => {
    const selection = await table.rank({ ...options, ...method });
    options.signal?.throwIfAborted();
    results.selection = selection;
  };
  const curve: Detail["compute"] = async (table, options) => {
    const computed = await table.curve({ ...options, ...method });
    options.signal?.throwIfAborted();
    results.curve = computed;
  };

  const details: Detail[] = [];
  if (method.select && !results.selection) details.push({ name: "select", compute: select });
  if (!results.curve && allowsCurve(report)) details.push({ name: "curve", compute: curve });
  return details;
}

export function missingDetails(step: Step, display: Display, request: UserRequest, results: Results): Detail[] {
  const { report } = results;
  if (!report) return [];
  switch (step) {
    case "data":
      return [];
    case "ranking":
      return explanationDetails(report, results, display.openColumn);
    case "relations":
      return relationDetails(report, results);
    case "export":
      return exportDetails(report, results, request);
  }
}
