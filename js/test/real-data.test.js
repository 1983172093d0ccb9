// Facts about public data sets, which are no part of this project. The tests skip where those are absent.

import assert from "node:assert/strict";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { open, rank } from "importances";
import { byName, names, shared, withoutShared as skip } from "./tables.js";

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

test("files have the shapes, kinds and missing values that their sources state", { skip }, async () => {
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

const noted = (report, code) => report.notes.filter((note) => note.code === code);
const aside = (report, why) =>
  report.features
    .filter((feature) => feature.aside === why)
    .map(({ name }) => name)
    .sort();

test("Titanic: Sex leads, and Ticket is no identifier", { skip }, async () => {
  const report = await ranked("titanic_train.csv", "Survived");
  assert.deepEqual([names(report)[0], aside(report, "identifier")], ["Sex", ["Name", "PassengerId"]]);
});

test("Telco: Contract leads, and gender is at chance", { skip }, async () => {
  const report = await ranked("telco_churn.csv", "Churn");
  assert.ok(names(report).slice(0, 2).includes("Contract"));
  assert.equal(names(await ranked("telco_churn.csv", "Churn", { metrics: ["mi"] }))[0], "Contract");
  assert.deepEqual([aside(report, "identifier"), byName(report).gender.verdict.code], [["customerID"], "no-evidence"]);
});

test("Ames and wine: the known best column leads", { skip }, async () => {
  const ames = await ranked("ames_kaggle_train.csv", "SalePrice");
  assert.deepEqual([ames.rows, names(ames)[0], aside(ames, "identifier")], [1460, "OverallQual", ["Id"]]);
  assert.equal(names(await ranked("winequality-red.csv", "quality"))[0], "alcohol");
});

test("bikes: the leak, the twins and the drift are pointed out", { skip }, async () => {
  const report = await ranked("bike_day.csv", "cnt");
  assert.deepEqual(
    noted(report, "leak").map(({ columns }) => columns.sort()),
    [["casual", "registered"]],
  );
  assert.deepEqual(
    noted(report, "redundant").map(({ columns }) => columns.sort()),
    [["atemp", "temp"]],
  );
  assert.deepEqual(noted(report, "identifier")[0].columns, ["instant"]);
  assert.deepEqual(noted(report, "dependent-rows")[0].columns, ["dteday"]);
});

test("air quality: -200 is missing", { skip }, async () => {
  const report = await ranked("AirQualityUCI.csv", "C6H6(GT)");
  assert.deepEqual([noted(report, "missing-code")[0].values, names(report)[0]], [["-200"], "PT08.S2(NMHC)"]);
});

test("penguins: two columns are constant, and Sex is at chance", { skip }, async () => {
  const report = await ranked("penguins_raw.csv", "Species");
  assert.deepEqual([aside(report, "constant"), byName(report).Sex.verdict.code], [["Region", "Stage"], "no-evidence"]);
});

test("breast cancer: the sizes are redundant, and nothing leaks", { skip }, async () => {
  const report = await ranked("wisc_bc_data.csv", "diagnosis");
  const sizes = ["radius_worst", "perimeter_worst", "area_worst"];
  assert.ok(noted(report, "redundant").some(({ columns }) => sizes.every((name) => columns.includes(name))));
  assert.deepEqual([aside(report, "identifier"), noted(report, "leak")], [["id"], []]);
});

test("GAMETES: importance finds the pairs", { skip }, async () => {
  const report = await ranked("gametes_2way.tsv", "class");
  const { P1, P2 } = byName(report);
  assert.deepEqual([topTwo(report), P1.partner, P2.partner], [["P1", "P2"], "P2", "P1"]);
  assert.ok(P1.scores.mi < 0.005 && P2.scores.mi < 0.005);
  for (const file of ["gametes_missing.tsv", "gametes_continuous_endpoint.tsv"]) {
    assert.deepEqual(topTwo(await ranked(file, "Class")), ["M0P0", "M0P1"]);
  }
});

test("effects state the known facts", { skip }, async () => {
  const effects = async (file, target) => {
    const { features } = await ranked(file, target, { metrics: ["importance"], top: 1 });
    return Object.fromEntries(features.map(({ name, effect }) => [name, effect]));
  };
  assert.match((await effects("titanic_train.csv", "Survived")).Age.high.label, /^under [678]$/);
  assert.match(
    (await effects("telco_churn.csv", "Churn")).Contract.text,
    /^43% .* Month-to-month, against 3% .* Two year$/,
  );
  const { smoker, bmi } = await effects("insurance.csv", "charges");
  assert.match(smoker.text, /32,050 where smoker is yes, against 8,434/);
  assert.match(bmi.text, /smoker is yes, .* 41,558 where bmi is 30 or more, against 21,363/);
  const holiday = (await effects("walmart.csv", "Weekly_Sales")).Holiday_Flag;
  assert.match(holiday.text, /^Within groups, .* Holiday_Flag is 1, .*\([78]% more\); that may be chance$/);
  assert.match((await effects("hmeq.csv", "BAD")).DEBTINC.text, /^62% .* missing, against 9% elsewhere$/);
});

test("information value and AUC have their known values", { skip }, async () => {
  const { features } = await ranked("telco_churn.csv", "Churn", { metrics: ["auc", "information-value"] });
  const scores = Object.fromEntries(features.map(({ name, scores }) => [name, scores]));
  assert.equal(scores.Contract["information-value"].toFixed(5), "1.23856");
  assert.equal(scores.tenure.auc.toFixed(5), "0.26013");
  assert.equal(features[0].name, "tenure");
});

test("the usual target is suggested", { skip }, async () => {
  const targets = {
    "hmeq.csv": "BAD",
    "telco_churn.csv": "Churn",
    "insurance.csv": "charges",
    "walmart.csv": "Weekly_Sales",
    "titanic_train.csv": "Survived",
    "ames_kaggle_train.csv": "SalePrice",
    "bike_day.csv": "cnt",
  };
  for (const [file, target] of Object.entries(targets)) {
    const table = await open(pathToFileURL(shared(`data/${file}`)));
    const { suggested } = await table.describe();
    table.close();
    assert.equal(suggested, target);
  }
});
