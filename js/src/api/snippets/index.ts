// Whole programs that fit a model to a report's chosen columns, in another library.

import type { Report } from "../../types.gen.js";
import { type Field, type Plan, planOf } from "./parts.js";
import { pythonBaseline, sklearn, xgboost } from "./python.js";
import { glmnet, ranger, rBaseline } from "./r.js";

export const SNIPPETS = {
  sklearn: { title: "pandas and scikit-learn", language: "python" },
  glmnet: { title: "glmnet", language: "r" },
  ranger: { title: "ranger", language: "r" },
  xgboost: { title: "XGBoost", language: "python" },
} as const;

export type SnippetId = keyof typeof SNIPPETS;

interface Writer {
  field: Field;
  write(plan: Plan): string;
}

const WRITERS: Record<SnippetId, Writer> = {
  sklearn: { field: "weight", write: sklearn },
  glmnet: { field: "penalty", write: glmnet },
  ranger: { field: "probability", write: ranger },
  xgboost: { field: "probability", write: xgboost },
};

const BASELINES = { python: pythonBaseline, r: rBaseline };

/**
 * A program that reads the clean export of the report's selection and target from `file`, fits a `model` to those
 * columns, and last prints its score on held-out rows.
 */
export function snippet(report: Report, id: SnippetId, file = "clean.csv"): string {
  if (!Object.hasOwn(WRITERS, id)) {
    throw new RangeError(`There is no snippet "${id}". Choose from ${Object.keys(WRITERS).join(", ")}.`);
  }
  const { field, write } = WRITERS[id];
  const plan = planOf(report, field, file);
  return plan.inputs.length > 0 ? write(plan) : BASELINES[SNIPPETS[id].language](plan);
}
