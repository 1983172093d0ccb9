// The measures that the explorer's style sheet and its charts must agree on, in pixels.

import type { Space } from "../../charts/space.js";

/** In an element wider than this, figures stand two abreast. */
export const TWO_COLUMNS_ABOVE = 820;
export const BETWEEN_COLUMNS = 32;
/** Around a column's explanation. */
export const EXPLANATION_PADDING = 16;
/** The width of the ranking chart that is saved as a file. */
export const SAVED_CHART_WIDTH = 640;

/** The space of one figure inside the class `halves`, given the element's space and any padding around the figures. */
export function halfOf(space: Space, padding = 0): Space {
  const inner = space.width - 2 * padding;
  const width = space.width > TWO_COLUMNS_ABOVE ? (inner - BETWEEN_COLUMNS) / 2 : inner;
  return { ...space, width };
}
