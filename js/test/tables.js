// Tables for tests, and the way to other people's files where those are at hand.

import { existsSync } from "node:fs";
import { resolve } from "node:path";

export const shared = (path) => resolve("../shared", path);
export const withoutShared = !existsSync(shared("data")) && "there is no ../shared/data";

export function random(seed) {
  let state = seed;
  return () => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return state / 2 ** 32;
  };
}

/** `signal` decides `y` nine times in ten; the other columns are noise. */
export function signalCsv(rows, noiseColumns = 2) {
  const draw = random(7);
  const lines = [["signal", ...Array.from({ length: noiseColumns }, (_, i) => `noise${i + 1}`), "y"].join(",")];
  for (let row = 0; row < rows; row++) {
    const cells = Array.from({ length: noiseColumns + 1 }, () => draw().toFixed(4));
    lines.push([...cells, cells[0] > 0.5 !== draw() < 0.1 ? "yes" : "no"].join(","));
  }
  return `${lines.join("\n")}\n`;
}

export const byName = (report) => Object.fromEntries(report.features.map((feature) => [feature.name, feature]));
export const names = (report) => report.features.map((feature) => feature.name);
