// How numbers and names are written, for the command line and the page alike.

import type { Feature, Metric, Report } from "./types.gen.js";

export function count(n: number, noun?: string): string {
  return `${n.toLocaleString("en-US")}${noun ? ` ${noun}${n === 1 ? "" : "s"}` : ""}`;
}

export function score(value: number | null | undefined): string {
  if (value === null || value === undefined) return "–";
  if (Math.abs(value) >= 1e6) return value.toExponential(2);
  return value.toFixed(Math.abs(value) >= 100 ? 1 : 3).replace(/^-(0\.0+)$/, "$1");
}

/** Nats as a share of the target's uncertainty. */
export function share(nats: number | null | undefined, entropy: number): string {
  if (nats === null || nats === undefined) return "–";
  const percent = (100 * nats) / entropy;
  return percent > 0 && percent < 0.05 ? "<0.1%" : `${percent.toFixed(percent === 0 ? 0 : 1)}%`;
}

export function probability(p: number | null): string {
  if (p === null) return "–";
  return p < 0.001 ? "<0.001" : p.toFixed(p < 0.1 ? 3 : 2);
}

/** The metric that sets a report's order. */
export function leading(report: Report): Metric {
  return report.metrics.find(({ id }) => id === report.orderedBy) as Metric;
}

/** A number that is higher the better a column scores, and undefined if it has no score. */
export function strength(feature: Feature, metric: Metric): number | undefined {
  const value = feature.scores[metric.id];
  if (value === null || value === undefined) return undefined;
  return metric.best === "far" ? Math.abs(value) : metric.best === "low" ? -value : value;
}

/** Gives the length of each column's bar for a metric, from 0 to 1. */
export function barScale(report: Report, metric: Metric): (feature: Feature) => number {
  const offset = metric.best === "low" ? report.target.entropy : 0;
  const length = (feature: Feature): number =>
    feature.aside ? 0 : Math.max(0, (strength(feature, metric) ?? -offset) + offset);
  const longest = report.features.reduce((most, feature) => Math.max(most, length(feature)), 0);
  return (feature) => (longest > 0 ? length(feature) / longest : 0);
}
