// The marks of a square scatter plot of two classes. It is drawn in units of its own, and scaled as a whole.

import { scaleLinear } from "d3-scale";
import { nothing, svg, type TemplateResult } from "lit";

/** x and y run from 0 to 1, with y upward. The class is 0 or 1. */
export interface Dot {
  x: number;
  y: number;
  label: number;
}

/** The side of the plot's viewBox. */
export const SCATTER_SIZE = 300;
/** Keeps a point at the very edge, and its ring, inside the plot. */
const MARGIN = 10;
const RADIUS = 5;
/** With more points than this, they are drawn smaller. */
const CROWD = 100;
const CROWDED_RADIUS = 3.5;
/** A square with this side, in radii, has about the area of the circle. */
const SQUARE_SIDE = 1.8;
const RING_RADIUS = 9;
const CROSS_ARM = 8;

const toX = scaleLinear([0, 1], [MARGIN, SCATTER_SIZE - MARGIN]);
const toY = scaleLinear([0, 1], [SCATTER_SIZE - MARGIN, MARGIN]);

/** The x and y of a place on the screen, in a plot with this bounding box. */
export function placeInPlot(box: DOMRect, clientX: number, clientY: number): { x: number; y: number } {
  const unitsPerPixel = SCATTER_SIZE / box.width;
  return {
    x: toX.invert((clientX - box.left) * unitsPerPixel),
    y: toY.invert((clientY - box.top) * unitsPerPixel),
  };
}

export function axisTitles(across: string, up: string): TemplateResult {
  return svg`
    <text class="faint" x="6" y="15">↑ ${up}</text>
    <text class="faint" x=${SCATTER_SIZE - 6} y=${SCATTER_SIZE - 7} text-anchor="end">${across} →</text>`;
}

/** Circles for class 0 and squares for class 1, so that colour is not the only sign. */
export function dotMarks(dots: Dot[]): TemplateResult[] {
  const radius = dots.length > CROWD ? CROWDED_RADIUS : RADIUS;
  const side = SQUARE_SIDE * radius;
  return dots.map(({ x, y, label }) => {
    if (label === 0) return svg`<circle class="series-0" cx=${toX(x)} cy=${toY(y)} r=${radius}></circle>`;
    return svg`<rect class="series-1" x=${toX(x) - side / 2} y=${toY(y) - side / 2}
      width=${side} height=${side}></rect>`;
  });
}

export function ringAround({ x, y }: Dot): TemplateResult {
  return svg`<circle class="ring ink" cx=${toX(x)} cy=${toY(y)} r=${RING_RADIUS}></circle>`;
}

export function crossOver({ x, y }: Dot): TemplateResult {
  const size = 2 * CROSS_ARM;
  const path = `M${toX(x) - CROSS_ARM} ${toY(y) - CROSS_ARM} l${size} ${size} m0 ${-size} l${-size} ${size}`;
  return svg`<path class="wrong" d=${path}></path>`;
}

/** A line between two points, unless one of them has been removed. */
export function link(from: Dot | undefined, to: Dot | undefined, className: string): TemplateResult | typeof nothing {
  if (!from || !to) return nothing;
  return svg`<line class="link ${className}"
    x1=${toX(from.x)} y1=${toY(from.y)} x2=${toX(to.x)} y2=${toY(to.y)}></line>`;
}
