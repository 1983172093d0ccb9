// Made-up data that is the same for every reader.

/** Gives the next number from 0 up to 1. */
export type Random = () => number;

/** A counter that steps by 2³² over the golden ratio, scrambled with the multipliers of MurmurHash3's finaliser. */
export function seededRandom(seed: number): Random {
  let counter = seed;
  return () => {
    counter = (counter + 0x9e3779b9) | 0;
    let bits = counter;
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    bits ^= bits >>> 16;
    return (bits >>> 0) / 2 ** 32;
  };
}

export function listOf<T>(length: number, make: (index: number) => T): T[] {
  return Array.from({ length }, (_, index) => make(index));
}

/** A Fisher–Yates shuffle of a copy. */
export function shuffled<T>(values: T[], random: Random): T[] {
  const copy = [...values];
  for (let i = copy.length - 1; i > 0; i--) {
    const j = Math.floor(random() * (i + 1));
    [copy[i], copy[j]] = [copy[j] as T, copy[i] as T];
  }
  return copy;
}

/**
 * Draws indexes without replacement, in proportion to their weights. Each index waits an exponential time whose rate
 * is its weight, and the first to arrive are taken.
 */
export function weightedSample(weights: number[], size: number, random: Random): number[] {
  return weights
    .map((weight, index) => ({ index, time: -Math.log(random()) / weight }))
    .sort((a, b) => a.time - b.time)
    .slice(0, size)
    .map(({ index }) => index);
}
