// The benchmark: node js/bench/main.js [PART]...

import { awkward, interfaces, sizes } from "./cliffs.js";
import { page } from "./page.js";
import { speed } from "./speed.js";
import { truth } from "./truth.js";
import { uses } from "./uses.js";

/** @type {Record<string, () => Promise<void>>} */
const PARTS = { speed, awkward, sizes, interfaces, page, truth, uses };

const asked = process.argv.slice(2);
for (const name of asked.length > 0 ? asked : Object.keys(PARTS)) {
  const part = PARTS[name];
  if (!part) throw new Error(`There is no part "${name}". Choose from ${Object.keys(PARTS).join(", ")}.`);
  await part();
}
