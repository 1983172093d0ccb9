// How numbers and names are written, for the command line and the page alike.

import type { Feature, Metric, Report, Target } from "./types.gen.js";

/** Stands where there is no number to show. */
export const NO_VALUE = "–";

/** From this size on, a score is written with an exponent, so that a table's column stays narrow. */
const EXPONENT_FROM = 1e6;
/** From this size on, one decimal already gives four significant digits. */
const ONE_DECIMAL_FROM = 100;
/** A percentage below this would round to "0.0%", and pass for exactly nothing. */
const SMALLEST_PERCENT = 0.05;
/** A probability below this is written as a bound, as journals do. */
const SMALLEST_PROBABILITY = 0.001;
/** A probability below this is near the usual levels of significance, and gets a third decimal. */
const THREE_DECIMALS_BELOW = 0.1;

/** A whole number with its thousands marked, and a noun in the singular or plural if one is given: "1,200 rows". */
export function count(n: number, noun?: string): string {
  const digits = n.toLocaleString("en-US");
  if (!noun) return digits;
  return n === 1 ? `${digits} ${noun}` : `${digits} ${noun}s`;
}

/** A metric's value. One that rounds to zero has no minus sign. */
export function score(value: number | null | undefined): string {
  if (value === null || value === undefined) return NO_VALUE;
  const size = Math.abs(value);
  if (size >= EXPONENT_FROM) return value.toExponential(2);
  const decimals = size >= ONE_DECIMAL_FROM ? 1 : 3;
  const rounded = value.toFixed(decimals);
  return Number(rounded) === 0 ? size.toFixed(decimals) : rounded;
}

/** Nats as a percentage of the target's uncertainty. */
export function share(nats: number | null | undefined, entropy: number): string {
  if (nats === null || nats === undefined) return NO_VALUE;
  const percent = (100 * nats) / entropy;
  if (percent === 0) return "0%";
  if (percent > 0 && percent < SMALLEST_PERCENT) return "<0.1%";
  return `${percent.toFixed(1)}%`;
}

/** A p-value or a q-value. */
export function probability(p: number | null): string {
  if (p === null) return NO_VALUE;
  if (p < SMALLEST_PROBABILITY) return `<${SMALLEST_PROBABILITY}`;
  return p.toFixed(p < THREE_DECIMALS_BELOW ? 3 : 2);
}

/** A column's score as the page shows it: importance as a share of the target's uncertainty, others as they are. */
export function shownScore(report: Report, feature: Feature, metric: Metric): string {
  if (metric.id === "importance") return share(feature.importance, report.target.entropy);
  return score(feature.scores[metric.id]);
}

/** The metric that sets a report's order. */
export function leading(report: Report): Metric {
  return report.metrics.find(({ id }) => id === report.orderedBy) as Metric;
}

/** The columns that were not set aside, best first. */
export function rankedFeatures(report: Report): Feature[] {
  return report.features.filter(({ aside }) => !aside);
}

/** A number that is higher the better a column scores, and undefined if it has no score. */
export function strength(feature: Feature, metric: Metric): number | undefined {
  const value = feature.scores[metric.id];
  if (value === null || value === undefined) return undefined;
  if (metric.best === "far") return Math.abs(value - (metric.centre ?? 0));
  if (metric.best === "low") return -value;
  return value;
}

/** Gives the length of each column's bar for a metric, from 0 to 1. */
export function barScale(report: Report, metric: Metric): (feature: Feature) => number {
  // Where lower is better, the score is the uncertainty that remains, and the bar shows the part that is removed.
  const offset = metric.best === "low" ? report.target.entropy : 0;
  const length = (feature: Feature): number => {
    const value = strength(feature, metric);
    if (feature.aside || value === undefined) return 0;
    return Math.max(0, value + offset);
  };
  const longest = report.features.reduce((most, feature) => Math.max(most, length(feature)), 0);
  return (feature) => (longest > 0 ? length(feature) / longest : 0);
}

export function mayLeak(feature: Feature): boolean {
  return feature.notes.some(({ code }) => code === "leak");
}

export function lacksEvidence(feature: Feature): boolean {
  return feature.verdict?.code === "no-evidence" || feature.verdict?.code === "drift";
}

/** How sure it is that a column bears on the target at all. Empty if that was not tested. */
export function evidence(feature: Feature): string {
  if (feature.q === null) return "";
  if (lacksEvidence(feature)) return "Could be chance";
  if (feature.verdict?.code === "adjusts") return "Helps only beside other columns";
  return feature.q < SMALLEST_PROBABILITY ? "Strong evidence" : "Some evidence";
}

/** The columns of the report's selection, in the order chosen. */
export function selectedFeatures({ features, selection }: Report): Feature[] {
  const byName = new Map(features.map((feature) => [feature.name, feature]));
  return selection.flatMap((name) => byName.get(name) ?? []);
}

/** Whether a partial report's selection is still to come. */
export function awaitsSelection(report: Report): boolean {
  return report.pending?.includes("selection") ?? false;
}

/** Names as in a sentence: "a, b and c". */
export function listed(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

/** What a share of the target is a share of: "the variation in price", or "the uncertainty about churn". */
export function wholeOf({ name, kind }: Target): string {
  return kind === "categorical" ? `the uncertainty about ${name}` : `the variation in ${name}`;
}
