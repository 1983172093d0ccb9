// What the user asked for, and what of it applies to a given table. A wish that does not apply is kept, and holds
// again when it does: nothing that the engine computes is ever written here.

import { entriesOf, listOf, type ValueList } from "../../../api/values.js";
import type { Options, Report } from "../../../index.js";

/** How to select columns. Changing it needs no new ranking. */
export type SelectionMethod = Pick<Options, "select" | "top">;

/** Whether each metric was ticked or unticked, by id. The others follow the engine's choice for the target. */
export type MetricChoices = Record<string, boolean>;

export interface UserRequest {
  /** Only the options that the user set. The engine works out the rest. */
  options: Options;
  metrics: MetricChoices;
  method: SelectionMethod;
  /** The columns that were picked by hand, in place of a method. */
  picked?: string[] | undefined;
}

export const IMPORTANCE = "importance";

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

export function emptyRequest(): UserRequest {
  return { options: {}, metrics: {}, method: {} };
}

/** Text that is equal for equal settings, whatever their order, and whether one is unset or an empty list. */
export function keyOf(settings: object): string {
  const isSet = (value: unknown): boolean => (Array.isArray(value) ? value.length > 0 : value !== undefined);
  const entries = Object.entries(settings).filter(([, value]) => isSet(value));
  return JSON.stringify(entries.sort(([a], [b]) => a.localeCompare(b)));
}

/** Every reading option, with undefined for those that are not set. */
export function readingOptions(options: Options): Options {
  return Object.fromEntries(READING_OPTIONS.map((name) => [name, options[name]]));
}

/** The options, less whatever refers to a column that is not among these. */
export function forColumns(options: Options, names: ReadonlySet<string>): Options {
  const one = <T>(name: T): T | undefined => (typeof name === "string" && !names.has(name) ? undefined : name);
  const several = (list: string[] | undefined): string[] | undefined => list?.filter((name) => names.has(name));
  const values = (list: ValueList): ValueList =>
    listOf(entriesOf(list).filter(({ column }) => column === undefined || names.has(column)));
  return {
    ...options,
    target: one(options.target),
    group: one(options.group),
    time: one(options.time),
    exclude: several(options.exclude),
    include: several(options.include),
    numeric: several(options.numeric),
    categorical: several(options.categorical),
    missing: values(options.missing),
    keep: values(options.keep),
  };
}

/** The metrics to compute, in the order of `offered`. Something must set the order, so with none it is importance. */
export function metricsFor(choices: MetricChoices, offered: string[], defaults: string[]): string[] {
  const wanted = offered.filter((id) => choices[id] ?? defaults.includes(id));
  return wanted.length > 0 ? wanted : [IMPORTANCE];
}

/** The method, if the report needs one beside its own. Those that test columns against chance need importance. */
export function methodFor(method: SelectionMethod, report: Report): SelectionMethod {
  if (method.select === "recommended") return {};
  return method.select === "fdr" && report.orderedBy !== IMPORTANCE ? {} : method;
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
