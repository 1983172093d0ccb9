// The explorer's state, with the real engine and no page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { build } from "rolldown";
import { random } from "./tables.js";

const engine = {
  name: "built engine",
  resolveId: (id) => (id.endsWith("../index.js") ? { id: import.meta.resolve("importances"), external: true } : null),
};
const { output } = await build({
  input: "js/src/elements/explorer/state/explorer-state.ts",
  plugins: [engine],
  write: false,
});
const { ExplorerState } = await import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);

/** `kind` and `amount` both follow from `a`; `copy` leaks `amount`. */
function table() {
  const draw = random(5);
  const rows = Array.from({ length: 90 }, () => {
    const [a, b, grade] = [draw(), draw(), Math.floor(4 * draw())];
    const amount = 3 * a + b + draw();
    return [a, b, grade, 2 * amount, a + draw() / 3 > 0.6 ? "yes" : "no", amount].join(",");
  });
  return new Blob([`a,b,grade,copy,kind,amount\n${rows.join("\n")}\n`]);
}

async function settled(state) {
  while (state.jobs.busy) await pause(1);
  return state;
}

function opened(t, target, content = table()) {
  const state = new ExplorerState({ requestUpdate() {}, emit() {} });
  t.after(() => state.close());
  state.open("table.csv", content, { target });
  return state;
}

const metricIds = (state) => state.results.report.metrics.map(({ id }) => id);

test("a metric that is ticked during a ranking joins the others", async (t) => {
  const usual = metricIds(await settled(opened(t, "kind")));
  const state = opened(t, "kind");
  state.tickMetric("gain-ratio", true);
  assert.deepEqual(metricIds(await settled(state)).sort(), [...usual, "gain-ratio"].sort());
});

test("metrics for classes go when the target is a number, and return with the classes", async (t) => {
  const state = await settled(opened(t, "kind"));
  for (const { id } of state.offeredMetrics) state.tickMetric(id, id === "relief");
  state.changeOptions({ target: "amount" });
  assert.deepEqual(metricIds(await settled(state)), ["importance"]);
  state.changeOptions({ target: "kind" });
  assert.deepEqual(metricIds(await settled(state)), ["relief", "relief-excess"]);
});

test("a method that needs importance waits for it", async (t) => {
  const state = await settled(opened(t, "kind"));
  state.chooseMethod({ select: "fdr" });
  state.tickMetric("importance", false);
  state.goTo("export");
  await settled(state);
  assert.equal(state.failure, undefined);
  assert.ok(state.results.curve);
  assert.equal(state.selectedReport.settings.select, "top");
  state.tickMetric("importance", true);
  assert.equal((await settled(state)).selectedReport.settings.select, "fdr");
});

test("what refers to a column holds whenever the file has that column", async (t) => {
  const state = opened(t, "kind");
  state.changeOptions({ categorical: ["grade"], exclude: ["b"], missing: { grade: ["0"] } });
  const { features } = (await settled(state)).results.report;
  state.changeOptions({ delimiter: "," });
  assert.deepEqual((await settled(state)).results.report.features, features);
  state.changeOptions({ header: false });
  await settled(state);
  assert.deepEqual([state.failure, state.step, state.options.target], [undefined, "data", undefined]);
  state.changeOptions({ header: undefined });
  assert.deepEqual((await settled(state)).results.report.features, features);
});

test("picks outlast a setting, and are not passed off as the short list", async (t) => {
  const state = await settled(opened(t, "kind"));
  state.pickColumns(["grade", "b"]);
  state.changeOptions({ k: 3 });
  const { selection, settings, explained } = (await settled(state)).selectedReport;
  assert.deepEqual([selection, settings.select, settings.k, explained], [["grade", "b"], undefined, 3, null]);
});

test("undoing a remedy keeps what was set before it and after it", async (t) => {
  const state = opened(t, "amount");
  state.changeOptions({ exclude: ["b"] });
  state.applyRemedy((await settled(state)).results.report.notes.find(({ code }) => code === "leak"));
  assert.deepEqual(state.options.exclude, ["b", "copy"]);
  state.changeOptions({ exclude: ["b", "copy", "grade"] });
  state.undoRemedy(state.remedies[0]);
  assert.deepEqual([state.options.exclude, state.remedies], [["b", "grade"], []]);
});

test("a step whose work was cancelled says so, and can carry on", async (t) => {
  const state = await settled(opened(t, "kind"));
  state.goTo("relations");
  state.cancel();
  assert.equal(state.interrupted, true);
  state.resume();
  assert.ok((await settled(state)).results.relations);
  assert.equal(state.interrupted, false);
});

function actionsOn(state, draw) {
  const any = (items) => items[Math.floor(draw() * items.length)];
  const some = (items) => items.filter(() => draw() < 0.4);
  return [
    () => state.changeOptions({ target: any(["kind", "amount"]) }),
    () => state.changeOptions(any([{ k: any([3, undefined]) }, { bins: 4 }, { fdr: any([0.2, undefined]) }])),
    () => state.changeOptions({ exclude: some(["b", "grade", "copy"]) }),
    () => state.changeOptions({ categorical: some(["grade"]), missing: any([undefined, { grade: ["1"] }]) }),
    () => state.changeOptions(any([{ skip: 0 }, { delimiter: any([",", undefined]) }, { header: draw() < 0.6 }])),
    () => state.tickMetric(any(["importance", "mi", "relief", "cramers-v", "gain-ratio"]), draw() < 0.5),
    () => state.chooseMethod(any([{ select: "recommended" }, { select: "fdr" }, { select: "jmi", top: 2 }])),
    () => state.pickColumns(some(["a", "b", "grade"])),
    () => state.goTo(any(["data", "ranking", "relations", "export"])),
    () => state.toggleExplanation("a"),
    () => state.applyRemedy(any(state.results.report?.notes ?? []) ?? {}),
    () => state.remedies.length > 0 && state.undoRemedy(any(state.remedies)),
    () => state.cancel(),
  ];
}

/** Visits every step, and gathers what they show. */
async function everythingShown(state) {
  state.resume();
  for (const step of ["relations", "export"]) {
    await settled(state);
    state.goTo(step);
  }
  await settled(state);
  const { report, relations, curve } = state.results;
  const { description, selectedReport, step, interrupted, failure } = state;
  return { description, report, relations, curve, selectedReport, step, interrupted, failure };
}

for (let seed = 1; seed <= 20; seed++) {
  test(`random actions end as a fresh run of the final request does: seed ${seed}`, async (t) => {
    const draw = random(seed * 7919);
    const state = opened(t, "kind");
    const actions = actionsOn(state, draw);
    for (let i = 0; i < 14; i++) {
      actions[Math.floor(draw() * actions.length)]();
      // The next action comes at once, in the midst of the work, or after it.
      const wait = draw();
      if (wait > 0.7) await settled(state);
      else if (wait > 0.3) await pause(1);
    }
    const shown = await everythingShown(state);
    assert.equal(shown.failure, undefined);

    const fresh = opened(t);
    fresh.cancel();
    fresh.request = structuredClone(state.request);
    assert.deepEqual(shown, await everythingShown(fresh));
  });
}
