// The elements as their users see them. These types name nothing of Lit, which is bundled and not installed.

import type { Options, Report, Source } from "../index.js";

/** What a chart can show. */
export type Shown = "ranking" | "short-list" | "effects";

/** `<importances-chart>`: the ranking, the short list or the effects of given data. */
export interface ChartElement extends HTMLElement {
  /** The URL of a CSV file. */
  src: string;
  /** The table itself. It wins over `src`, which wins over CSV text inside the element. */
  data: Source | null | undefined;
  target: string;
  show: Shown;
  /** The id of the metric to draw. */
  metric: string;
  /** Columns to leave out, with commas between. */
  exclude: string;
  /** The most bars to draw. The element holds room for this many from the start. */
  top: number;
  /** Any other options of `rank`. */
  options: Options;
  /** The report that is drawn, once there is one. */
  report: Report | undefined;
}

/** A table that the explorer offers on its first screen. */
export interface Sample {
  id: string;
  title: string;
  about: string;
  credit: string;
  target: string;
  load(): Promise<Blob>;
}

/** `<importances-explorer>`: the whole analysis. */
export interface ExplorerElement extends HTMLElement {
  /** Tables to offer on the first screen. */
  samples: Sample[];
  /** The id of a sample to open at once. */
  sample: string;
  /** The URL of the folder of lessons. Without it, metrics have no links. */
  lessons: string;
}

export type Topic =
  | "correlation"
  | "entropy"
  | "conditional-entropy"
  | "kl-divergence"
  | "mutual-information"
  | "noise"
  | "relief"
  | "choosing"
  | "weighting"
  | "sampling"
  | "spearman"
  | "two-classes"
  | "information-value"
  | "groups"
  | "drift"
  | "adding"
  | "held-out"
  | "playground";

/** `<importances-lesson>`: one teaching figure. */
export interface LessonElement extends HTMLElement {
  topic: Topic;
}
