// Facts about public data sets, which are no part of this project. The tests skip where those are absent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { rank } from "importances";
import { names, shared, withoutShared as skip } from "./tables.js";

const ranked = (file, target, options) => rank(pathToFileURL(shared(`data/${file}`)), { target, ...options });
const topTwo = (report) => names(report).slice(0, 2).sort();

test("both Reliefs find the pair in the GAMETES data", { skip }, async () => {
  for (const metric of ["relief", "relieff"]) {
    assert.deepEqual(topTwo(await ranked("gametes_2way.tsv", "class", { metrics: [metric] })), ["P1", "P2"]);
  }
  for (const file of ["gametes_missing.tsv", "gametes_continuous_endpoint.tsv"]) {
    assert.deepEqual(topTwo(await ranked(file, "Class", { metrics: ["relieff"] })), ["M0P0", "M0P1"]);
  }
});
