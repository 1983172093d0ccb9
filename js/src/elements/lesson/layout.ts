// The measures that the lesson element, its style sheet and its charts must agree on.

import type { Space } from "../../charts/space.js";
import type { Topic } from "../types.js";

/** In an element wider than this many pixels, the two halves of a figure stand side by side. */
export const SIDE_BY_SIDE_ABOVE = 600;
/** The pixels between the halves. */
export const BETWEEN_HALVES = 30;

/** The height in ems to hold for each figure, with its halves side by side and one above the other. */
export const HEIGHTS: Record<Topic, { wide: number; narrow: number }> = {
  correlation: { wide: 25, narrow: 40 },
  entropy: { wide: 16.5, narrow: 30 },
  "conditional-entropy": { wide: 23, narrow: 41 },
  "kl-divergence": { wide: 28, narrow: 41.5 },
  "mutual-information": { wide: 30, narrow: 50 },
  noise: { wide: 35, narrow: 51.5 },
  relief: { wide: 34.5, narrow: 72 },
  choosing: { wide: 18.5, narrow: 30.5 },
  weighting: { wide: 26, narrow: 46.5 },
  sampling: { wide: 19.5, narrow: 39 },
  spearman: { wide: 7, narrow: 13 },
  "two-classes": { wide: 7, narrow: 13 },
  "information-value": { wide: 22, narrow: 36 },
  groups: { wide: 20.5, narrow: 36.5 },
  drift: { wide: 17, narrow: 33 },
  adding: { wide: 9, narrow: 17.5 },
  "held-out": { wide: 13, narrow: 13 },
  playground: { wide: 30.5, narrow: 59 },
};

/** The ems that the reset button adds to every figure. */
const RESET_HEIGHT = 2.2;

/** A figure's height as CSS. It follows the container's width, so it is right before any script has measured that. */
export function heightToHold(topic: Topic): string {
  const { wide, narrow } = HEIGHTS[topic];
  // Far below zero in a wide container, and far above any height in a narrow one.
  const step = `(${SIDE_BY_SIDE_ABOVE + 0.5}px - 100cqw) * 10000`;
  return `calc(${RESET_HEIGHT}em + clamp(${wide}em, ${step}, ${narrow}em))`;
}

/** The space of one half of a figure. */
export function halfOf(space: Space): Space {
  if (space.width <= SIDE_BY_SIDE_ABOVE) return space;
  return { ...space, width: (space.width - BETWEEN_HALVES) / 2 };
}
