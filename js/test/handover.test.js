import assert from "node:assert/strict";
import { test } from "node:test";
import { SNIPPETS, scoresCsv, snippet } from "importances";

const IDS = Object.keys(SNIPPETS);

function feature(name, fields) {
  const evidence = { importance: 0.1 + 0.2, interval: [-0.01, 0.5], p: 1e-30, q: 0.02, partner: null };
  const uses = { weight: 0.125, probability: 0.375, penalty: 0.875 };
  const scores = { importance: 0.1 + 0.2, pearson: -0.5 };
  return { name, kind: "numeric", missing: 2, verdict: { code: "straight" }, scores, ...evidence, ...uses, ...fields };
}

function report(features, target = { name: "y", kind: "categorical" }) {
  return { target, features, metrics: [{ id: "importance" }, { id: "pearson" }], settings: {} };
}

const blank = ["importance", "interval", "p", "q", "verdict", "weight", "probability", "penalty"];
const aside = feature("serial", {
  aside: "identifier",
  scores: {},
  ...Object.fromEntries(blank.map((key) => [key, null])),
});

test("the scores keep full precision, negative numbers and blanks", () => {
  assert.deepEqual(scoresCsv({ ...report([feature("a"), aside]), selection: ["a"] }).split("\n"), [
    "name,kind,missing,importance,interval_low,interval_high,p,q,partner,verdict,weight,probability,penalty,selected,pearson",
    "a,numeric,2,0.30000000000000004,-0.01,0.5,1e-30,0.02,,straight,0.125,0.375,0.875,true,-0.5",
    "serial,numeric,2,,,,,,,identifier,,,,false,",
    "",
  ]);
});

test("neither a name nor a partner is a formula", () => {
  for (const name of ["=1+1", "+1", "-1", "@SUM(A1)", "\tx", "\rx", "  =1", "＝1"]) {
    const csv = scoresCsv(report([feature(name, { partner: name })]));
    assert.equal(csv.split(`"'${name}",`).length, 3, name);
  }
  assert.ok(scoresCsv(report([feature('a",=1')])).includes('\n"a"",=1",numeric'));
});

test("a name is quoted if any spreadsheet could split it", () => {
  for (const name of ["a;=1", "a\t=1", "a =1", "a|=1", "a,=1", "a,b,c"]) {
    assert.ok(scoresCsv(report([feature(name)])).includes(`\n"${name}",numeric`), name);
  }
  assert.ok(scoresCsv(report([feature(",a")])).includes('\n",a",numeric'));
});

test("a name is only ever an escaped string in a snippet", () => {
  const name = 'Ω"\\\n`$&\u202e';
  const literal = '"Ω\\"\\\\\\n`$&\\U0000202e"';
  for (const id of IDS) {
    const code = snippet({ ...report([feature(name)], { name, kind: "numeric" }), selection: [name] }, id);
    assert.ok(code.includes(literal), id);
    assert.doesNotMatch(code.replaceAll(literal, ""), /Ω/);
    assert.doesNotMatch(code, /#.*Ω/);
  }
});

test("each snippet applies its own number, and leaves out what is set aside", () => {
  for (const [id, value] of Object.entries({ sklearn: 0.125, glmnet: 0.875, ranger: 0.375, xgboost: 0.375 })) {
    const code = snippet(report([feature("a"), aside]), id);
    assert.ok(code.includes(` ${value})`), id);
    assert.doesNotMatch(code, /serial/);
    assert.match(snippet(report([aside]), id), /^# No column has/);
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
