// What the user asked for. Nothing here is computed from the table.

import { entriesOf, listOf, type ValueList } from "../../../api/values.js";
import type { Options } from "../../../index.js";
import type { Remedy } from "../../../types.gen.js";

/** How to select columns. Changing it needs no new ranking. */
export type SelectionMethod = Pick<Options, "select" | "top">;

export interface UserRequest {
  /** Only the options that the user set. The engine works out the rest. */
  options: Options;
  method: SelectionMethod;
  /** The columns that were picked by hand, which stand in for the method's. */
  picked?: string[] | undefined;
}

/** Changing one of these reads the file again. */
const READING_OPTIONS: (keyof Options)[] = [
  "delimiter",
  "skip",
  "header",
  "decimal",
  "dates",
  "encoding",
  "sheet",
  "missing",
  "keep",
  "ragged",
  "memory",
  "numeric",
  "categorical",
];
/** Changing one of these may change the columns' names. */
const NAMING_OPTIONS: (keyof Options)[] = ["delimiter", "skip", "header", "encoding", "sheet"];
/** Unsets every option that refers to a column by its name. */
const WITHOUT_NAMES: Options = {
  target: undefined,
  exclude: undefined,
  include: undefined,
  group: undefined,
  time: undefined,
  numeric: undefined,
  categorical: undefined,
};

export function changesReading(changes: Options): boolean {
  return READING_OPTIONS.some((name) => name in changes);
}

/** Every reading option, with undefined for those that are not set. */
export function readingOptions(options: Options): Options {
  return Object.fromEntries(READING_OPTIONS.map((name) => [name, options[name]]));
}

/** The options after a change. If the columns' names may change, whatever refers to a name goes. */
export function withChanges(options: Options, changes: Options): Options {
  const mayRename = NAMING_OPTIONS.some((name) => name in changes);
  if (!mayRename) return { ...options, ...changes };
  const inAllColumns = (list: ValueList): ValueList => listOf(entriesOf(list).filter(({ column }) => !column));
  const values = { missing: inAllColumns(options.missing), keep: inAllColumns(options.keep) };
  return { ...options, ...WITHOUT_NAMES, ...values, ...changes };
}

/** The settings that the engine reported, overlaid with those that the user has set. */
export function settingsInForce(reported: Options | undefined, options: Options): Options {
  const set = Object.entries(options).filter(([, value]) => value !== undefined);
  return { ...reported, ...Object.fromEntries(set) };
}

export function without(list: string[] | undefined, items: string[]): string[] {
  return (list ?? []).filter((item) => !items.includes(item));
}

export function including(list: string[] | undefined, items: string[]): string[] {
  return [...without(list, items), ...items];
}

/** Whether a remedy needs a value that only the user knows. */
export function needsChoice(remedy: Remedy): boolean {
  return remedy.changes.some(({ action }) => action === "choose");
}

/** Whether a remedy only turns on what is on already. */
export function isInForce(remedy: Remedy, options: Options): boolean {
  return remedy.changes.every(({ option, action }) => action === "enable" && options[option as keyof Options]);
}

/** The changes to the options that carry out a remedy. */
export function changesFor(remedy: Remedy, options: Options): Options {
  const changes: Record<string, unknown> = {};
  for (const { option, action, column, values = [] } of remedy.changes) {
    if (option === "missing" || option === "keep") {
      const entries = entriesOf((changes[option] as ValueList) ?? options[option]);
      changes[option] = listOf([...entries, ...values.map((value) => ({ column, value }))]);
      continue;
    }
    const list = (changes[option] ?? options[option as keyof Options]) as string[] | undefined;
    if (action === "add") changes[option] = including(list, values);
    if (action === "remove") changes[option] = without(list, values);
    if (action === "enable") changes[option] = true;
    if (action === "disable") changes[option] = false;
  }
  return changes;
}
