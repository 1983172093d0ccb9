import assert from "node:assert/strict";
import { test } from "node:test";
import { csvParse } from "d3-dsv";
import { evidenceCsv, SNIPPETS, scoresCsv, snippet } from "importances";

const IDS = Object.keys(SNIPPETS);

function feature(name, fields) {
  const evidence = { importance: 0.1 + 0.2, interval: [-0.01, 0.5], p: 1e-30, q: 0.02, partner: null };
  const uses = { weight: 0.125, probability: 0.375, penalty: 0.875 };
  const scores = { importance: 0.1 + 0.2, pearson: -0.5 };
  return { name, kind: "numeric", missing: 2, verdict: { code: "straight" }, scores, ...evidence, ...uses, ...fields };
}

function report(features, target = { name: "y", kind: "categorical" }) {
  const selection = features.map(({ name }) => name);
  return { target, features, selection, metrics: [{ id: "importance" }, { id: "pearson" }], settings: {} };
}

const blank = ["importance", "interval", "p", "q", "verdict", "weight", "probability", "penalty"];
const aside = feature("serial", {
  aside: "identifier",
  scores: {},
  ...Object.fromEntries(blank.map((key) => [key, null])),
});

const parsedScores = (given) => csvParse(scoresCsv(given));

test("the scores keep full precision, negative numbers and blanks", () => {
  const lines = scoresCsv({ ...report([feature("a"), aside]), selection: ["a"] }).split("\n");
  assert.deepEqual(
    lines.map((line) => line.split(",").slice(0, 15).join(",")),
    [
      "name,kind,missing,importance,interval_low,interval_high,p,q,partner,verdict,weight,probability,penalty,selected,pearson",
      "a,numeric,2,0.30000000000000004,-0.01,0.5,1e-30,0.02,,straight,0.125,0.375,0.875,true,-0.5",
      "serial,numeric,2,,,,,,,identifier,,,,false,",
      "",
    ],
  );
});

test("the scores have the page's share, with units, effects and flags", () => {
  const levels = { high: { label: "yes", value: 0.5 }, low: { label: "no", value: 0.25 } };
  const effect = { text: "More with yes", unit: "share", ...levels, difference: 0.25, interval: [0.1, 0.4] };
  const features = [
    feature("a", { importance: 0.25, adds: 0.125, effect, notes: [{ code: "own" }] }),
    feature("b", { adds: null, coveredBy: ["a"] }),
  ];
  const [a, b] = parsedScores({
    ...report(features, { name: "y", entropy: 0.5 }),
    explained: { unit: "nats", total: 0.5 },
    notes: [{ code: "leak", columns: ["a"] }],
  });
  assert.deepEqual([a.share_percent, a.importance_unit, a.adds_percent, a.adds_unit], ["50", "nats", "25", "nats"]);
  assert.deepEqual([a.effect, a.effect_high, a.effect_interval_low], ["More with yes", "0.5", "0.1"]);
  assert.deepEqual([a.flags, b.flags, b.covered_by, b.adds_percent], ["own leak", "", "a", ""]);
});

test("half-finished scores say so", () => {
  assert.match(parsedScores({ ...report([feature("a")]), pending: ["selection"] })[0].unfinished, /selection/);
  assert.equal(parsedScores(report([feature("a")]))[0].unfinished, undefined);
});

test("the weights of evidence are a table", () => {
  const row = { label: "=a", rows: 4, positives: 1, rate: 0.25, weight: -0.5, informationValue: 0.125 };
  assert.equal(
    evidenceCsv({ evidenceTable: [row] }),
    `value,rows,positives,rate,weight_of_evidence,information_value\n"'=a",4,1,0.25,-0.5,0.125\n`,
  );
});

test("no formula starts where a spreadsheet with another separator would start a cell", () => {
  for (const separator of [";", "\t", "\n", "\r"]) {
    for (const formula of ["=1", " @a", '"+1']) {
      const [{ name }] = parsedScores(report([feature(`a${separator}${formula}${separator}${formula}`)]));
      assert.equal(name, `a${separator}'${formula}${separator}'${formula}`);
    }
  }
});

test("neither a name nor a partner is a formula", () => {
  for (const name of ["=1+1", "+1", "-1+1", "@SUM(A1)", "\tx", "\rx", "  =1", "＝1"]) {
    const csv = scoresCsv(report([feature(name, { partner: name })]));
    assert.equal(csv.split(`"'${name}",`).length, 3, name);
  }
  assert.ok(scoresCsv(report([feature('a",=1')])).includes('\n"a"",=1",numeric'));
});

test("a name is quoted if any spreadsheet could split it", () => {
  for (const name of ["a;b", "a\tb", "a =1", "a|=1", "a,=1", "a,b,c"]) {
    assert.ok(scoresCsv(report([feature(name)])).includes(`\n"${name}",numeric`), name);
  }
  assert.ok(scoresCsv(report([feature(",a")])).includes('\n",a",numeric'));
});

test("a snippet has only safe names, and its file's name only as an escaped string", () => {
  const name = 'a"\\\n`$&\u202eb';
  for (const id of IDS) {
    const code = snippet(report([feature(name)]), id, name);
    const [before, after, ...others] = code.split('"a\\"\\\\\\n`$&\\U0000202eb"');
    assert.deepEqual([typeof after, others], ["string", []], id);
    assert.match(before, /"a_b"/);
    assert.doesNotMatch(before + after, /`/);
  }
});

test("each snippet applies its own number to exactly the chosen columns", () => {
  for (const [id, value] of Object.entries({ sklearn: 0.125, glmnet: 0.875, ranger: 0.375, xgboost: 0.375 })) {
    const all = report([feature("leak"), feature("a", { view: "labels" }), aside]);
    const code = snippet({ ...all, selection: ["a"] }, id);
    assert.match(code, new RegExp(`"a"(:| =) ${value}`));
    assert.match(code, /labels (= \[|<- c\()"a"/);
    assert.doesNotMatch(code, /serial|leak/);
    assert.match(snippet({ ...all, selection: ["a", "serial"] }, id), new RegExp(`"serial"(:| =) ${value}`));
    assert.match(snippet({ ...all, selection: [] }, id), /No column was chosen/);
  }
});

test("the model suits the target", () => {
  const code = (target) => snippet(report([feature("a")], { name: "y", ...target }), "sklearn");
  assert.match(code({ kind: "categorical" }), /KNeighborsClassifier/);
  assert.match(code({ kind: "numeric", positive: "1" }), /KNeighborsClassifier/);
  assert.match(code({ kind: "numeric" }), /KNeighborsRegressor/);
});

test("an unknown snippet is refused with the choices", () => {
  assert.throws(() => snippet(report([]), "keras"), /Choose from sklearn, glmnet, ranger, xgboost/);
});
