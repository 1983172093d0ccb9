// The benchmark: node js/bench/main.js [PART]...

import { awkward } from "./awkward.js";
import { compare } from "./compare.js";
import { evidence } from "./evidence.js";
import { interfaces } from "./interfaces.js";
import { page } from "./page.js";
import { real } from "./real.js";
import { sizes } from "./sizes.js";
import { speed } from "./speed.js";
import { truth } from "./truth.js";
import { uses } from "./uses.js";

const DEFAULT_PARTS = { speed, awkward, sizes, interfaces, page, truth, evidence, real, uses };

/** @type {Record<string, () => Promise<void>>} */
const PARTS = { ...DEFAULT_PARTS, compare };

const asked = process.argv.slice(2);
const names = asked.length > 0 ? asked : Object.keys(DEFAULT_PARTS);
for (const name of names) {
  const part = PARTS[name];
  if (!part) throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(", ")}.`);
  await part();
}
