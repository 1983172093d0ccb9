// Code that applies a report in another library.

import type { Report } from "../../types.gen.js";
import type { Column, Field } from "./parts.js";
import { sklearn, xgboost } from "./python.js";
import { glmnet, ranger } from "./r.js";

export const SNIPPETS = {
  sklearn: { title: "pandas and scikit-learn", language: "python" },
  glmnet: { title: "glmnet", language: "r" },
  ranger: { title: "ranger", language: "r" },
  xgboost: { title: "XGBoost", language: "python" },
} as const;

export type SnippetId = keyof typeof SNIPPETS;

interface Writer {
  field: Field;
  write(report: Report, columns: Column[]): string;
}

const WRITERS: Record<SnippetId, Writer> = {
  sklearn: { field: "weight", write: sklearn },
  glmnet: { field: "penalty", write: glmnet },
  ranger: { field: "probability", write: ranger },
  xgboost: { field: "probability", write: xgboost },
};

/** Code that fits a `model` to the user's data frame `df` with the report's weights, penalties or probabilities. */
export function snippet(report: Report, id: SnippetId): string {
  if (!Object.hasOwn(WRITERS, id)) {
    throw new RangeError(`There is no snippet "${id}". Choose from ${Object.keys(WRITERS).join(", ")}.`);
  }
  const { field, write } = WRITERS[id];
  const columns = columnsWith(report, field);
  if (columns.length === 0) return `# No column has a ${field}, so there is nothing to apply.\n`;
  return write(report, columns);
}

/** The columns that have a value for the field. One that is set aside has none. */
function columnsWith(report: Report, field: Field): Column[] {
  const columns: Column[] = [];
  for (const feature of report.features) {
    const value = feature[field];
    if (typeof value === "number") columns.push({ name: feature.name, kind: feature.kind, value });
  }
  return columns;
}
