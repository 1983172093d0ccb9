// What the screens remember. None of it changes a result.

import type { SnippetId } from "../../../index.js";

export type Step = "data" | "ranking" | "relations" | "export";

/** The text in each search field. */
export interface Searches {
  targetSearch?: string;
  columnFilter?: string;
  addSearch?: string;
}

export interface Display extends Searches {
  /** The column whose explanation is open. */
  openColumn?: string;
  /** The id of the metric that the ranking's table is sorted by. */
  sortBy?: string;
  reversed?: boolean;
  /** How many rows of a long list are shown. */
  shownRows?: number;
  /** The library whose code is shown. */
  snippet?: SnippetId;
  /** How many of the chosen columns get a chip. */
  shownChips?: number;
  readingPanelOpen?: boolean;
  /** The name of a control to take the user to, once it is drawn. */
  wantedControl?: string;
  /** Whether the textbook metrics are in view. */
  showsMetrics?: boolean;
}

/** What is remembered across changes of the target and of the file. */
export function lastingDisplay({ showsMetrics }: Display): Display {
  return { showsMetrics };
}
