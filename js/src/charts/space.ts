// Charts are laid out in pixels, but their horizontal places are written as percentages. A chart then still fills its
// box when that is not quite as wide as expected, as on paper or during a resize, and its text keeps its size.

import type { Font } from "./font.js";

/** What a chart is drawn for. */
export interface Space {
  /** In pixels. */
  width: number;
  font: Font;
}

/** How far below the middle of a line of text its baseline lies, in pixels. */
export const BASELINE_SHIFT = 4;

/** A fraction as a length in CSS or SVG. */
export function percent(fraction: number): string {
  return `${(100 * fraction).toFixed(2)}%`;
}

/** A horizontal place or length in pixels, as a percentage of the chart's width. */
export function relative(space: Space, pixels: number): string {
  return percent(pixels / space.width);
}
