// Facts about public data sets, which are no part of this project. The tests skip where those are absent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open, rank } from "importances";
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

async function described(file, options) {
  const table = await open(pathToFileURL(shared(`data/${file}`)), options);
  try {
    const { rows, columns } = await table.describe();
    return {
      shape: [rows, columns.length],
      columns,
      ...Object.fromEntries(columns.map((column) => [column.name, column])),
    };
  } finally {
    table.close();
  }
}

test("files have the shapes, kinds and gaps that their sources state", { skip }, async () => {
  const titanic = await described("titanic_train.csv");
  assert.deepEqual([titanic.shape, titanic.Age.missing, titanic.Ticket.kind], [[891, 12], 177, "categorical"]);
  const { TotalCharges } = await described("telco_churn.csv");
  assert.deepEqual([TotalCharges.kind, TotalCharges.missing], ["numeric", 11]);
  assert.equal((await described("bike_day.csv")).dteday.kind, "date");
  assert.deepEqual((await described("AirQualityUCI.csv")).shape, [9357, 15]);
  assert.deepEqual((await described("winequality-red.csv")).shape, [1599, 12]);
  const adult = await described("adult_first5000.data");
  assert.deepEqual([adult.shape, adult["column 15"].distinct], [[5000, 15], 2]);
  assert.equal(
    adult.columns.reduce((sum, column) => sum + column.missing, 0),
    759,
  );

  await assert.rejects(described("ru_regions_2011_cp1251.csv"), { code: "encoding" });
  const regions = await described("ru_regions_2011_cp1251.csv", { encoding: "windows-1251" });
  assert.deepEqual([regions.shape, regions["Unemp.2011"].kind], [[92, 10], "numeric"]);
});
