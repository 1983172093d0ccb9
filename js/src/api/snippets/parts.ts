// What the snippets for Python and for R share.

import type { Feature, Report } from "../../types.gen.js";
import { HOLDOUT, partName, safeNames } from "../clean.js";

/** The number of a feature that a snippet applies. */
export type Field = "weight" | "penalty" | "probability";

/** A column of the clean export that the model takes, with the value of that field. */
export interface Input {
  name: string;
  isLabel: boolean;
  value: number;
}

/** What a program is to do, by the names in the clean export. */
export interface Plan {
  file: string;
  target: string;
  hasClasses: boolean;
  field: Field;
  inputs: Input[];
}

export const FOLD = partName(HOLDOUT, "fold");
export const PERIOD = partName(HOLDOUT, "period");

/** Both languages start a comment in the same way. */
export const INTRODUCTION = `# Reads the clean export of the chosen columns and the target:
# "Save the clean table" on the page, or --export FILE --clean. Fits a model, and prints its held-out score.`;

export const HOLDOUT_COMMENT = `# Each fold is predicted by a model of the others.
# The export's folds keep groups and periods whole, and leave out copied rows.
# With both groups and time, the model sees neither the groups nor the period.`;

const CYCLES = ["hour", "weekday", "day-of-month", "month"];
const TAILS = ["low-tail", "high-tail"];

export function planOf(report: Report, field: Field, file: string): Plan {
  const { target, features, selection, settings } = report;
  const safe = safeNames([target.name, ...features.map(({ name }) => name), ...(settings.exclude ?? [])]);
  const chosenNames = new Set(selection);
  const chosen = features.filter(({ name }) => chosenNames.has(name));
  const fallback = weakest(chosen, field);
  // A target of two numbers has a positive class, and counts as classes.
  const hasClasses = target.kind === "categorical" || target.positive !== undefined;
  const targetPart = target.kind === "date" && !hasClasses ? "seconds" : "";
  return {
    file,
    target: partName(safe.get(target.name) as string, targetPart),
    hasClasses,
    field,
    inputs: chosen.flatMap((feature) =>
      inputsOf(feature, safe.get(feature.name) as string, feature[field] || fallback),
    ),
  };
}

/** A chosen column must count even if it has no weight. It then counts as much as the weakest that has one. */
function weakest(chosen: Feature[], field: Field): number {
  const values = chosen.map((feature) => feature[field] ?? 0).filter((value) => value > 0);
  values.sort((a, b) => a - b);
  return (field === "penalty" ? values.at(-1) : values[0]) ?? 1;
}

/** The column itself, or for a date its seconds, and then its derived part. */
function inputsOf({ kind, view = "" }: Feature, name: string, value: number): Input[] {
  const isLabel = kind === "categorical" || view === "labels";
  const inputs = [{ name: partName(name, kind === "date" ? "seconds" : ""), isLabel, value }];
  const isCycle = CYCLES.includes(view);
  if (isCycle || TAILS.includes(view)) inputs.push({ name: partName(name, view), isLabel: isCycle, value });
  return inputs;
}

/** The names of the labels or of the numbers, as literals between commas. */
export function namesOf({ inputs }: Plan, isLabel: boolean): string {
  const wanted = inputs.filter((input) => input.isLabel === isLabel);
  return wanted.map(({ name }) => quote(name)).join(", ");
}

/** Characters that cannot be seen, or that could end a line. */
const INVISIBLE = /[\p{C}\p{Zl}\p{Zp}]/gu;

/** A string literal for Python and R alike. A user's text enters a snippet only through this. */
export function quote(text: string): string {
  const escaped = text.replace(/["\\]/g, "\\$&").replace(INVISIBLE, escapeCharacter);
  return `"${escaped}"`;
}

function escapeCharacter(character: string): string {
  if (character === "\n") return "\\n";
  const hex = (character.codePointAt(0) ?? 0).toString(16);
  return `\\U${hex.padStart(8, "0")}`;
}
