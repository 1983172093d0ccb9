// Sizes that an element must know to hold its place, before any drawing code has loaded.

/** The pixels of one row of the ranking chart. */
export const RANKING_ROW_HEIGHT = 26;
