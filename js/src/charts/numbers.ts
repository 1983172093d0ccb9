// Short forms of numbers, for the small spaces in a chart.

import { NO_VALUE } from "../format.js";

/** From this size on, a number is written as "12K" or "3.4M". */
const COMPACT_FROM = 1e4;

export function brief(value: number, significantDigits = 3): string {
  return value.toLocaleString("en-US", {
    notation: Math.abs(value) >= COMPACT_FROM ? "compact" : "standard",
    maximumSignificantDigits: significantDigits,
  });
}

/** A fraction as a percentage without decimals. */
export function wholePercent(fraction: number): string {
  return `${Math.round(100 * fraction)}%`;
}

/** A fraction as a percentage with one decimal, unless that is zero. */
export function shortPercent(fraction: number | undefined): string {
  if (fraction === undefined) return NO_VALUE;
  return `${Number((100 * fraction).toFixed(1))}%`;
}
