import { ImportancesError, messageOf } from "../../error.js";

/** Takes a failure that has no explanation, such as a library's, for a sign of a damaged file. */
export function explainFailure(noun: string, cause: unknown): ImportancesError {
  if (cause instanceof ImportancesError) return cause;
  const advice = "Copy or download it again, or save the table as CSV.";
  return new ImportancesError("unreadable", `The ${noun} is damaged or cut short (${messageOf(cause)}). ${advice}`);
}

/** The error for a file past a limit. `excess` is a sentence without its full stop. */
export function tooLarge(excess: string, advice = "Save the table as CSV, which may have any size."): ImportancesError {
  return new ImportancesError("too-large", `${excess}. ${advice}`);
}

export function notATable(message: string): ImportancesError {
  return new ImportancesError("not-text", message);
}

export function noRows(what: string): ImportancesError {
  return new ImportancesError("empty", `${what} has no rows of data. Choose one with a table in it.`);
}

/** Writes a count with separators of thousands. */
export function count(value: number): string {
  return value.toLocaleString("en");
}
