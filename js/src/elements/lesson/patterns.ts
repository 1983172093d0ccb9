// Scatters of two classes whose truth is known.

import { seeded, times } from "./figure.js";
import type { Dot } from "./scatter.js";

/** The class follows x; y is noise. */
export function halves(count: number): Dot[] {
  const draw = seeded(5);
  return times(count, (i) => [
    0.06 + 0.5 * (i % 2) + 0.38 * draw(),
    0.08 + 0.84 * ((i * 0.618 + 0.2 * draw() + 0.4) % 1),
    i % 2,
  ]);
}

/** One cluster mirrored into four corners, so that x and y alone say exactly nothing. */
export function xor(count: number): Dot[] {
  const draw = seeded(8);
  return times(count / 4, () => [0.1 + 0.3 * draw(), 0.1 + 0.3 * draw()] as const).flatMap(([x, y]): Dot[] => [
    [x, y, 0],
    [1 - x, y, 1],
    [1 - x, 1 - y, 0],
    [x, 1 - y, 1],
  ]);
}

export function ring(count: number): Dot[] {
  const draw = seeded(3);
  return times(count, (i) => {
    const [radius, angle] = [i % 2 ? 0.32 + 0.12 * draw() : 0.2 * Math.sqrt(draw()), 2.4 * i];
    return [0.5 + radius * Math.cos(angle), 0.5 + radius * Math.sin(angle), i % 2];
  });
}

export function noise(count: number): Dot[] {
  const draw = seeded(12);
  return times(count, (i) => [draw(), draw(), i % 2]);
}

/** Six upright stripes of alternating class, with room between them. */
export function stripes(count: number): Dot[] {
  const draw = seeded(2);
  return times(count, (i) => [
    ((i % 6) + 0.2 + 0.6 * draw()) / 6,
    0.07 + (0.86 * (Math.floor(i / 6) + draw())) / (count / 6),
    i % 2,
  ]);
}
