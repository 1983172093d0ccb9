// What the figures ask of the engine. Beside ranking, these are the calculations in core/lesson.

import { type Feature, type Options, type Report, rank, type Source } from "../../index.js";
import { once } from "../../runtime/session.js";
import type { Counts, Direction, Step, Vote } from "../../types.gen.js";

/** Points of two classes, as the columns of a table. */
export type PointColumns = { x: number[]; y: number[]; label: number[] };

/** The entropies and the mutual information of a table of counts, with a row for each value of the feature. */
export function analyseCounts(counts: number[][]): Promise<Counts> {
  return once("count", { numbers: counts, options: {} });
}

/** The KL divergence of two lists of counts: KL(P‖Q), then KL(Q‖P). */
export function divergences(p: number[], q: number[]): Promise<[Direction, Direction]> {
  return once("diverge", { numbers: [p, q], options: {} });
}

/** Every term of the Relief ratio. */
export function traceRelief({ x, y, label }: PointColumns, options: Options): Promise<Step[]> {
  return once("trace", { numbers: [x, y, label], options });
}

/** How each point's k nearest neighbours vote, when x has the weight 1. */
export function voteOfNeighbours({ x, y, label }: PointColumns, weightOfY: number, k: number): Promise<Vote> {
  return once("weigh", { numbers: [x, y, label, [1, weightOfY]], options: { k } });
}

/** Ranks a figure's columns, none of which is to be set aside. Its points are independent, in whatever order. */
export function rankAll(columns: Record<string, unknown[]>, options: Options & { target: string }): Promise<Report> {
  return rank(columns as Source, { include: Object.keys(columns), group: false, time: false, workers: 1, ...options });
}

export function featureOf(report: Report | undefined, name: string): Feature | undefined {
  return report?.features.find((feature) => feature.name === name);
}

export function scoreOf(report: Report | undefined, name: string, metric: string): number | undefined {
  return featureOf(report, name)?.scores[metric] ?? undefined;
}

/** One column of labels, with a label for each combination of the columns' values. */
export function combined(columns: unknown[][]): string[] {
  const [first = []] = columns;
  return first.map((_, row) => columns.map((column) => column[row]).join(" and "));
}

/** How many questions each outcome takes, in nats: the divergence of being sure of it from the counts. */
export function surprises(counts: number[]): Promise<number[]> {
  const surprise = async (outcome: number): Promise<number> => {
    const certainty = counts.map((_, other) => Number(other === outcome));
    const [forward] = await divergences(certainty, counts);
    return forward.total;
  };
  return Promise.all(counts.map((_, outcome) => surprise(outcome)));
}
