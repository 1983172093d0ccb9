import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { Readable } from "node:stream";
import { test } from "node:test";
import { conditionalEntropy, entropy, klDivergence, mutualInformation, open, pearson, rank } from "importances";
import { byName, names, signalCsv } from "./tables.js";

const near = (got, want) => assert.ok(Math.abs(got - want) < 1e-12, `${got} is not ${want}`);
const large = signalCsv(6000, 40);

const threads = new Set();
process.on("worker", (worker) => threads.add(worker));

test("every kind of source gives the same report", async () => {
  const text = "x,kind,y\n1.5,u,a\n2,u,a\n,v,a\n8,v,b\n9,,b\n7,v,b\n";
  const bytes = new TextEncoder().encode(text);
  const columns = { x: [1.5, 2, null, 8, 9, 7], kind: ["u", "u", "v", "v", undefined, "v"], y: [..."aaabbb"] };
  const want = (await rank(text, { target: "y" })).features;
  for (const source of [
    bytes,
    bytes.buffer,
    new Blob([text]),
    new Response(text),
    new Blob([text]).stream(),
    Readable.from([text.slice(0, 9), text.slice(9)]),
    columns,
    { ...columns, x: Float64Array.of(1.5, 2, Number.NaN, 8, 9, 7) },
    { ...columns, x: ["1.5", "2", "NA", "8", "9", "7"] },
    columns.y.map((y, row) => ({ x: columns.x[row], kind: columns.kind[row], y })),
  ]) {
    assert.deepEqual((await rank(source, { target: "y" })).features, want);
  }
});

test("the report is the same on any number of workers", async () => {
  const options = { target: "y", metrics: ["importance", "mi", "relief", "relieff"] };
  const alone = await rank(large, { ...options, workers: 1 });
  assert.equal(names(alone)[0], "signal");
  const table = await open(large);
  for (const workers of [2, 3, 3]) assert.deepEqual(await table.rank({ ...options, workers }), alone);
  table.close();
  assert.ok(threads.size >= 3, "helpers were started");
});

test("a table answers many questions, and is read again when a kind changes", async () => {
  const table = await open("code,y\n1,a\n1,a\n2,b\n2,b\n3,a\n3,a\n");
  assert.deepEqual([table.rows, table.columns], [6, ["code", "y"]]);
  assert.equal(byName(await table.rank({ target: "y" })).code.kind, "numeric");
  assert.equal(byName(await table.rank({ target: "y", categorical: ["code"] })).code.kind, "categorical");
  assert.deepEqual(names(await table.rank({ target: "code" })), ["y"]);
  table.close();
  await assert.rejects(table.rank({ target: "y" }), { code: "closed" });
});

test("a report's settings give the same report again", async () => {
  const text = "Title\n\nx;y\n1,5;a\n2,5;a\n7,5;b\n8,25;b\n";
  const { features, settings } = await rank(text, { target: "y", k: 1 });
  assert.deepEqual((await rank(text, settings)).features, features);
});

test("progress is reported, and cancelling leaves the table open", async () => {
  const table = await open(large);
  const stop = new AbortController();
  const onProgress = ({ stage, fraction }) => {
    assert.ok(fraction >= 0 && fraction <= 1);
    if (stage === "ReliefF") stop.abort();
  };
  await assert.rejects(table.rank({ target: "y", metrics: ["relieff"], onProgress, signal: stop.signal }), {
    code: "cancelled",
    name: "AbortError",
  });
  assert.equal(names(await table.rank({ target: "y", metrics: ["relieff"] }))[0], "signal");
  table.close();
  await assert.rejects(rank(large, { target: "y", signal: AbortSignal.abort() }), { code: "cancelled" });
});

test("a dead worker rejects the call, and the next call works", async () => {
  const table = await open(large);
  let killed;
  const onProgress = ({ stage }) => {
    if (stage !== "ReliefF" || killed) return;
    killed = Promise.all([...threads].map((worker) => worker.terminate()));
  };
  await assert.rejects(table.rank({ target: "y", metrics: ["relieff"], onProgress }), { code: "worker-died" });
  await killed;
  assert.equal(names(await table.rank({ target: "y", metrics: ["mi"] }))[0], "signal");
  table.close();
});

test("a panic rejects the call, and the next call works", async () => {
  const table = await open(signalCsv(50));
  await assert.rejects(table.call("an operation that the engine lacks"), { code: "internal" });
  assert.equal((await table.rank({ target: "y" })).rows, 50);
  table.close();
});

test("mistakes get a code and a suggestion", async () => {
  const text = signalCsv(30);
  for (const [options, code, message] of [
    [{ target: "Signl" }, "unknown-column", /Did you mean "signal"/],
    [{ target: "y", exclude: ["noise"] }, "unknown-column", /Did you mean "noise1"/],
    [{ target: "y", metrics: ["person"] }, "unknown-metric", /Did you mean "pearson"/],
    [{ target: "y", bin: 3 }, "unknown-option", /Did you mean "bins"/],
    [{ target: "y", onprogress() {} }, "unknown-option", /Did you mean "onProgress"/],
    [{ target: "y", k: 0 }, "bad-option", /more than 0/],
    [{ target: "y", k: 2.5 }, "bad-option", /whole number/],
    [{ target: "y", k: Number.NaN }, "bad-option", /a number/],
    [{ target: "y", metrics: "mi" }, "bad-option", /a list/],
    [{ target: "y", workers: 0 }, "bad-option", /workers/],
    [{}, "no-target", /Choose from "signal"/],
  ]) {
    await assert.rejects(rank(text, options), { code, message });
  }
  await assert.rejects(rank("data.csv", { target: "y" }), { code: "bad-source" });
  await assert.rejects(rank({ x: [1, 2, 3], y: [1, 2] }, { target: "y" }), { code: "unequal-lengths" });
  await assert.rejects(rank([], { target: "y" }), { code: "empty" });
});

test("the functions on plain arrays give worked values", async () => {
  // Deviations -2, -1, 0, 1, 2 and -1, -2, 1, 0, 2: products sum to 8, squares to 10 each.
  near(await pearson([1, 2, 3, 4, 5], [2.5, 1.5, 4.5, 3.5, 5.5]), 0.8);
  near(await entropy([0.5, 0.25, 0.25]), 1.5 * Math.LN2);
  near(await entropy(["a", "a", "b", "c"]), 1.5 * Math.LN2);
  near(await klDivergence([1, 0], [0.25, 0.75]), Math.log(4));
  assert.equal(await klDivergence([0.5, 0.5], [1, 0]), Number.POSITIVE_INFINITY);
  // Half the rows leave no doubt, and half a coin toss.
  const [f, y] = [
    ["u", "u", "v", "v"],
    ["a", "a", "b", "c"],
  ];
  near(await conditionalEntropy(y, f), 0.5 * Math.LN2);
  near(await mutualInformation(f, y), Math.LN2);
  await assert.rejects(pearson([1, 1, 1], [1, 2, 3]), { code: "undefined" });
  await assert.rejects(entropy([1, -1]), { code: "bad-distribution" });
});

test("a script exits by itself, even with a table left open", () => {
  const script = 'import { open } from "importances"; console.log((await open("x,y\\n1,2\\n")).rows, typeof Go)';
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "-e", script], { encoding: "utf8", timeout: 20_000 }),
    "1 undefined\n",
  );
});
