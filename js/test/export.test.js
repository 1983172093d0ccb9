import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { csvParse } from "d3-dsv";
import { open } from "importances";
import { random, signalCsv } from "./tables.js";

async function exported(source, columns, options) {
  const table = await open(source, options);
  try {
    return await new Response(table.export(columns)).text();
  } finally {
    table.close();
  }
}

test("cells are exported as the file has them", async () => {
  const text = 'Title\n\nprice;skip;"a;b"\r\n1.234,50 €;1; x \r\nNA;2;"p ""q""\nr"\r\n-999;3;\r\n';
  assert.equal(await exported(text, ["a;b", "price"]), 'price;"a;b"\n1.234,50 €; x \nNA;"p ""q""\nr"\n-999;\n');
  assert.equal(await exported("a,b\n1,\n2,x\n", ["b"]), 'b\n""\nx\n');
  assert.equal(
    await exported({ a: [1.5, null], b: ['x,"y"', "z"], c: [1, 2] }, ["a", "b"]),
    'a,b\n1.5,"x,""y"""\n,z\n',
  );
  await assert.rejects(exported(text, ["prize"]), { code: "unknown-column" });
});

test("every row is exported although only a sample was kept", async () => {
  const text = signalCsv(150_000);
  assert.equal(await exported(text, ["signal", "noise1", "noise2", "y"], { memory: 0.1 }), text);
});

test("a cancelled export leaves the table open", async () => {
  const table = await open(signalCsv(150_000));
  const reader = table.export(table.columns).getReader();
  await reader.read();
  await reader.cancel();
  assert.equal((await table.describe()).rows, 150_000);
  table.close();
});

test("the command exports the selection, tests it, and replaces no file", () => {
  const folder = mkdtempSync(join(tmpdir(), "importances-"));
  const [from, to] = [join(folder, "in.csv"), join(folder, "out.csv")];
  writeFileSync(from, signalCsv(600));
  const run = (...args) =>
    spawnSync(process.execPath, ["dist/cli.js", from, "--target", "y", ...args], { encoding: "utf8" });
  const { selection, curve } = JSON.parse(run("--export", to, "--curve", "--json").stdout);
  assert.deepEqual([selection, curve.enough], [["signal"], 1]);
  assert.equal(readFileSync(to, "utf8"), signalCsv(600).replace(/,[^,\n]*,[^,\n]*,/g, ","));
  assert.equal(run("--export", from).status, 1);
  assert.equal(readFileSync(from, "utf8"), signalCsv(600));
});

const cleaned = (source, columns, options) => exported(source, columns, { ...options, clean: true });

test("the clean export has the table as it was understood", async () => {
  const text = [
    "Title",
    "",
    "Preis (€);rate %;day;1st;a b;a_b;if",
    "1.234,50 €;12%;31/01/2024;Café;=1;1;18:00",
    "5 €;12,3%;01/02/2024;café;x;NA;07:30",
    "NA;7%;;Café;;3;",
  ].join("\n");
  assert.deepEqual((await cleaned(text, text.split("\n")[2].split(";"))).split("\n"), [
    "Preis,rate,day,x_1st,a_b_2,a_b,x_if",
    `1234.5,0.12,2024-01-31,"Café","'=1",1,18:00:00`,
    '5,0.123,2024-02-01,"Café",x,,07:30:00',
    ',0.07,,"Café",,3,',
    "",
  ]);
  const arrays = { price: ["$5", null], at: [new Date("2024-01-31T10:20:30.5Z"), new Date("2024-02-01")] };
  assert.equal(await cleaned(arrays, ["price", "at"]), "price,at\n5,2024-01-31T10:20:30.5Z\n,2024-02-01T00:00:00Z\n");
  assert.equal(await cleaned(arrays, ["price"]), 'price\n5\n""\n');
  await assert.rejects(cleaned(arrays, ["prize"]), { code: "unknown-column" });
});

test("the clean export of a sample is that of the whole table, with folds on the sample's rows", async () => {
  const draw = random(3);
  const lines = Array.from({ length: 20_000 }, (_, row) => {
    const age = row % 10 === 0 ? -999 : Math.floor(20 + 50 * draw());
    const town = draw() < 0.1 ? "OSLO" : ["Oslo", "Bergen", "NA"][row % 3];
    return `$${row},${age},${town},${draw() < 0.3 ? "x" : ""}`;
  });
  const text = `price,age,town,y\n${lines.join("\n")}`;
  const columns = ["price", "age", "town", "y"];
  const whole = await cleaned(text, columns);
  assert.doesNotMatch(whole, /-999|OSLO|NA|\$/);
  assert.equal(await cleaned(text, columns, { memory: 0.1 }), whole);

  const table = await open(text, { memory: 0.1, target: "y" });
  const rows = csvParse(await new Response(table.export(columns, { clean: true })).text());
  table.close();
  assert.equal(rows.length, lines.length);
  assert.equal(rows.filter((row) => row.holdout__fold).length, table.rows);
  assert.deepEqual(new Set(rows.map(({ y }) => y)), new Set(["x", "(blank)"]));
});

test("the clean export keeps each group in one fold, and has the derived parts", async () => {
  const draw = random(5);
  const rows = Array.from({ length: 900 }, (_, row) => {
    const when = new Date(Date.UTC(2020, 0, 1 + Math.floor(1000 * draw())));
    return { patient: row % 60, when, y: row % 7 === 0 ? null : draw() + (when.getUTCDay() === 0 ? 3 : 0) };
  });
  const written = csvParse(await cleaned(rows, ["patient", "when", "y"], { target: "y", group: "patient" }));
  const foldOf = new Map();
  written.forEach((row, index) => {
    assert.equal(row.when__weekday, rows[index].when.toLocaleDateString("en", { weekday: "long", timeZone: "UTC" }));
    assert.equal(1000 * row.when__seconds, rows[index].when.getTime());
    assert.equal(row.holdout__fold === "", row.y === "");
    if (row.y === "") return;
    assert.equal(foldOf.get(row.patient) ?? row.holdout__fold, row.holdout__fold);
    foldOf.set(row.patient, row.holdout__fold);
  });
  assert.deepEqual(new Set(foldOf.values()), new Set(["1", "2", "3"]));
});

test("the command names the clean export in the snippet, and marks it as UTF-8", () => {
  const file = join(mkdtempSync(join(tmpdir(), "importances-")), "out.csv");
  const run = (...args) =>
    spawnSync(process.execPath, ["dist/cli.js", "-", "--target", "y", ...args], { input: signalCsv(600) });
  assert.ok(run("--export", file, "--clean", "--snippet", "ranger").stdout.includes(JSON.stringify(file)));
  assert.ok(readFileSync(file, "utf8").startsWith("\ufeffsignal,y,holdout__fold\n"));
  assert.equal(run("--clean").status, 2);
});
