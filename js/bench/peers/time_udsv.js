// Times uDSV from a file to typed columns: node time_udsv.js FILE. Prints the same JSON as time_python.py.

import { readFileSync } from "node:fs";
import { inferSchema, initParser } from "udsv";
import { MAX_RUNS, MAX_SECONDS } from "../trial.js";

/** @type {number[]} */
const times = [];
/** @type {unknown[][]} */
let columns = [];
while (times.length < MAX_RUNS && times.reduce((sum, time) => sum + time, 0) < MAX_SECONDS) {
  const start = performance.now();
  const text = readFileSync(String(process.argv[2]), "utf8");
  columns = initParser(inferSchema(text)).typedCols(text);
  times.push((performance.now() - start) / 1000);
}
console.log(JSON.stringify({ seconds: Math.min(...times), answer: [columns[0]?.length, columns.length] }));
