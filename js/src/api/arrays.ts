// The metrics on plain arrays. They run in the same engine as a report, so they too return promises.

import { packColumns, type Value } from "../formats/columns.js";
import { once } from "../runtime/session.js";
import type { Metric } from "../types.gen.js";

type Column = ArrayLike<Value>;

export interface Binning {
  /** The number of bins for a column of numbers (default 10). */
  bins?: number;
}

/** The arrays' keys are the names that an error calls them by. */
async function measure(name: string, arrays: Record<string, Column>, options: Binning = {}): Promise<number> {
  return once("measure", { name, options }, { type: "columns", columns: packColumns(arrays) });
}

/** Pearson's correlation over the rows that have both values. Of two labels, the later in sort order counts as 1. */
export function pearson(x: Column, y: Column): Promise<number> {
  return measure("pearson", { x, y });
}

/** Entropy in nats. Numbers are probabilities or counts, as in SciPy; labels are observations, and are counted. */
export function entropy(p: Column): Promise<number> {
  return measure("entropy", { p });
}

/** KL(p‖q) in nats, from probabilities or counts. It is `Infinity` where q is 0 and p is not. */
export function klDivergence(p: ArrayLike<number>, q: ArrayLike<number>): Promise<number> {
  return measure("klDivergence", { p, q });
}

/** H(y | given) in nats, from two columns of observations. Numbers are put into bins. */
export function conditionalEntropy(y: Column, given: Column, options?: Binning): Promise<number> {
  return measure("conditionalEntropy", { y, given }, options);
}

/** I(x; y) in nats, from two columns of observations. Numbers are put into bins. */
export function mutualInformation(x: Column, y: Column, options?: Binning): Promise<number> {
  return measure("mutualInformation", { x, y }, options);
}

/** Lists every metric that a report can have. */
export function metrics(): Promise<Metric[]> {
  return once("metrics", {});
}
