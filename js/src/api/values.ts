// The options `missing` and `keep`, whose values may be for all columns or for one.

import type { Settings } from "../types.gen.js";

export type ValueList = Settings["missing"];
/** A value for all columns, or lists of values by column. */
export type ValueItem = string | Record<string, string[]>;

export interface ValueEntry {
  /** Undefined for all columns. */
  column: string | undefined;
  value: string;
}

export function entriesOf(list: ValueList): ValueEntry[] {
  const items: ValueItem[] = Array.isArray(list) ? list : [list ?? {}];
  return items.flatMap((item): ValueEntry[] => {
    if (typeof item === "string") return [{ column: undefined, value: item }];
    return Object.entries(item).flatMap(([column, values]) => values.map((value) => ({ column, value })));
  });
}

/** The simplest form that holds the entries, each once. */
export function listOf(entries: ValueEntry[]): ValueList {
  const valuesByColumn = new Map<string | undefined, Set<string>>();
  for (const { column, value } of entries) {
    valuesByColumn.set(column, (valuesByColumn.get(column) ?? new Set<string>()).add(value));
  }
  const everywhere = [...(valuesByColumn.get(undefined) ?? [])];
  valuesByColumn.delete(undefined);
  if (valuesByColumn.size === 0) return everywhere.length > 0 ? everywhere : undefined;
  const byColumn = Object.fromEntries(Array.from(valuesByColumn, ([column, values]) => [column, [...values]]));
  return everywhere.length > 0 ? [...everywhere, byColumn] : byColumn;
}
