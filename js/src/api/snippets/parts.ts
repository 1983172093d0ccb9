// What the snippets for Python and for R share.

import type { Kind, Report } from "../../types.gen.js";

/** The number of a feature that a snippet applies. */
export type Field = "weight" | "penalty" | "probability";

/** A column with the value of that field. */
export interface Column {
  name: string;
  kind: Kind;
  value: number;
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

/** Whether the model is to classify. A target of two numbers has a positive class, and counts as classes. */
export function hasClasses({ target }: Report): boolean {
  return target.kind === "categorical" || target.positive !== undefined;
}

/** The kind that a snippet converts the target to. */
export function targetKind(report: Report): Kind {
  return hasClasses(report) ? "categorical" : report.target.kind;
}

export function hasDates({ target }: Report, columns: Column[]): boolean {
  return target.kind === "date" || columns.some((column) => column.kind === "date");
}
