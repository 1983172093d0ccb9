// The command's flags. The parser, the help and the remedies all read this one table.

import type { ValueItem } from "../api/values.js";

export interface Flag {
  /** How its value is written in the help, which also says how it is read. A switch has none. */
  value?: string;
  help: string;
}

/** The form of a list of values that may be for one column alone. */
export const BY_COLUMN = "[COL=]TEXT,...";

/** The flags by their heading in the help. Each is the API's option of the same name, but for those of Output. */
export const FLAG_GROUPS: Record<string, Record<string, Flag>> = {
  Output: {
    json: { help: "print the whole report as JSON" },
    csv: { help: "print the scores, weights and probabilities as CSV" },
    snippet: {
      value: "LIBRARY",
      help: "print a program that fits the clean export: sklearn, glmnet, ranger or xgboost",
    },
    curve: { help: "also test what the weights do for a model of nearest rows" },
    export: { value: "FILE", help: "write the selected columns and the target, for every row, to a new file" },
    clean: { help: "export the table as it was understood, with plain numbers, ISO dates and safe names" },
    help: { help: "print this text" },
    version: { help: "print the version" },
  },
  Scoring: {
    target: { value: "NAME", help: "the column to explain; without it, the file is described" },
    metrics: { value: "ID,...", help: "compute only these; the first sets the order" },
    exclude: { value: "COL,...", help: "leave these columns out" },
    include: { value: "COL,...", help: "rank these although they look like identifiers or constants" },
    group: { value: "COL|false", help: "the column that says whose row it is (worked out)" },
    time: { value: "COL|false", help: "the column that orders the rows in time (worked out)" },
    k: { value: "N", help: "neighbours for Relief (10)" },
    bins: { value: "N", help: "bins for numbers (10)" },
    smoothing: { value: "S", help: "smoothing of the Relief ratio (1); 0 gives the plain ratio" },
    exact: { help: "never sample or screen, however long it takes" },
    workers: { value: "N", help: "the most workers to use (one for each core)" },
  },
  Choosing: {
    select: { value: "METHOD", help: "recommended (the default), top, fdr, mrmr, jmi or cmim" },
    top: { value: "N", help: "how many to choose with top, mrmr, jmi or cmim (10)" },
    fdr: { value: "Q", help: "the false discovery rate below which a column beats chance (0.05)" },
  },
  "Reading (worked out from the file unless given)": {
    numeric: { value: "COL,...", help: "read these as numbers" },
    categorical: { value: "COL,...", help: "read these as labels" },
    missing: { value: BY_COLUMN, help: "more values that mean missing: --missing=-999, or --missing kids=98,99" },
    keep: { value: BY_COLUMN, help: "values to take as they are: --keep=NA, or --keep country=NA" },
    sheet: { value: "NAME", help: "the sheet of a workbook" },
    delimiter: { value: "CHAR", help: 'the separator: one character, "tab" or "space"' },
    skip: { value: "N", help: "lines above the header" },
    header: { value: "true|false", help: "whether the first row holds names" },
    decimal: { value: ".|,", help: "the decimal mark" },
    dates: { value: "dmy|mdy|ymd", help: "the order of a date's parts" },
    encoding: { value: "NAME", help: "such as windows-1252 (UTF-8)" },
    ragged: { value: "skip|pad", help: "what to do with rows of the wrong length" },
    memory: { value: "MB", help: "sample rows beyond a table of this size (512)" },
  },
};

/** Every flag by its name. */
export const FLAGS = new Map(Object.values(FLAG_GROUPS).flatMap((group) => Object.entries(group)));

/** A flag as the help shows it, such as `--top N`. */
export function synopsis(name: string): string {
  const value = FLAGS.get(name)?.value;
  return value ? `--${name} ${value}` : `--${name}`;
}

/** Splits the value of a flag that is a list. A comma after a backslash is part of an item. */
export function splitList(text: string): string[] {
  const items = text.split(/(?<!\\),/).map((item) => item.replaceAll("\\,", ",").trim());
  return items.filter((item) => item !== "");
}

/** Writes an item so that `splitList` reads it as one. */
export function escapeItem(item: string): string {
  return item.replaceAll(",", "\\,");
}

/** Splits a flag of the form BY_COLUMN at its first equals sign. One after a backslash is part of the text. */
export function splitByColumn(text: string): ValueItem[] {
  const restoreEquals = (part: string): string => part.replaceAll("\\=", "=");
  const equals = text.search(/(?<!\\)=/);
  if (equals <= 0) return splitList(text).map(restoreEquals);
  const column = restoreEquals(text.slice(0, equals)).trim();
  return [{ [column]: splitList(text.slice(equals + 1)).map(restoreEquals) }];
}

/** Writes a value, and its column if it has one, so that `splitByColumn` reads them back. */
export function joinByColumn(column: string | undefined, value: string): string {
  const escapeEquals = (part: string): string => part.replaceAll("=", "\\=");
  const item = escapeEquals(escapeItem(value));
  return column === undefined ? item : `${escapeEquals(column)}=${item}`;
}
