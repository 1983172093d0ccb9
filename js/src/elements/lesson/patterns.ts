// Points whose truth is known. The plain numbers here are places in the unit square, chosen to look well.

import type { Dot } from "../../charts/scatter.js";
import { listOf, seededRandom } from "./random.js";

/** Steps of the golden ratio along a line, or of the golden angle round a circle, spread points evenly. */
const GOLDEN_STEP = 0.618;
const GOLDEN_ANGLE = 2.4;

/** The class follows x, and y is noise. */
export function halves(count: number): Dot[] {
  const random = seededRandom(5);
  return listOf(count, (i) => {
    const label = i % 2;
    const x = 0.06 + 0.5 * label + 0.38 * random();
    const height = (i * GOLDEN_STEP + 0.2 * random() + 0.4) % 1;
    return { x, y: 0.08 + 0.84 * height, label };
  });
}

/** One cluster mirrored into four corners, so that x and y alone say exactly nothing. */
export function xor(count: number, clusterWidth = 0.3): Dot[] {
  const random = seededRandom(8);
  const place = (): number => 0.1 + clusterWidth * random();
  const cluster = listOf(count / 4, () => ({ x: place(), y: place() }));
  return cluster.flatMap(({ x, y }) => [
    { x, y, label: 0 },
    { x: 1 - x, y, label: 1 },
    { x: 1 - x, y: 1 - y, label: 0 },
    { x, y: 1 - y, label: 1 },
  ]);
}

/** A disc of one class inside a ring of the other. */
export function ring(count: number): Dot[] {
  const random = seededRandom(3);
  return listOf(count, (i) => {
    const label = i % 2;
    const radius = label === 1 ? 0.32 + 0.12 * random() : 0.2 * Math.sqrt(random());
    const angle = GOLDEN_ANGLE * i;
    return { x: 0.5 + radius * Math.cos(angle), y: 0.5 + radius * Math.sin(angle), label };
  });
}

/** The class has nothing to do with the place. */
export function noise(count: number): Dot[] {
  const random = seededRandom(12);
  return listOf(count, (i) => ({ x: random(), y: random(), label: i % 2 }));
}

/** Upright stripes of alternating class, with room between them. */
export function stripes(count: number): Dot[] {
  const stripeCount = 6;
  const perStripe = count / stripeCount;
  const random = seededRandom(2);
  return listOf(count, (i) => {
    const stripe = i % stripeCount;
    const level = Math.floor(i / stripeCount);
    const x = (stripe + 0.2 + 0.6 * random()) / stripeCount;
    const y = 0.07 + (0.86 * (level + random())) / perStripe;
    return { x, y, label: stripe % 2 };
  });
}

// The patterns below have one class.

export function parabola(): Dot[] {
  return listOf(21, (i) => ({ x: 0.1 + 0.04 * i, y: 0.15 + 0.007 * (i - 10) ** 2, label: 0 }));
}

export function line(): Dot[] {
  return listOf(21, (i) => ({ x: 0.1 + 0.04 * i, y: 0.15 + 0.035 * i, label: 0 }));
}

/** A small square of unrelated values, and one point far from it. */
export function squareWithOutlier(): Dot[] {
  const square = listOf(16, (i) => ({ x: 0.1 + 0.05 * (i % 4), y: 0.1 + 0.05 * Math.floor(i / 4), label: 0 }));
  return [{ x: 0.92, y: 0.92, label: 0 }, ...square];
}

/** Sine against cosine, over a share of their period. */
export function arc(shareOfPeriod: number): Dot[] {
  const count = 40;
  return listOf(count, (i) => {
    const angle = (2 * Math.PI * shareOfPeriod * i) / count;
    return { x: 0.5 + 0.42 * Math.cos(angle), y: 0.5 + 0.42 * Math.sin(angle), label: 0 };
  });
}
