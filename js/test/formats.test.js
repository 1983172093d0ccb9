// The files in testdata are written by its make.py. Expected values are those that it puts in.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { createReadStream, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { open, rank } from "importances";

const url = (name) => new URL(`testdata/${name}`, import.meta.url);
const bytes = (name) => readFileSync(url(name));
const FORMATS = ["table.xlsx", "table.parquet", "table.json", "table.jsonl"];
const TARGET = { target: "y" };
const expected = await rank(url("table.csv"), TARGET);

async function read(source, options) {
  const table = await open(source, options);
  try {
    const description = await table.describe();
    const csv = await new Response(table.export(table.columns)).text();
    return { ...description, lines: csv.trimEnd().split("\n"), codes: description.notes.map(({ code }) => code) };
  } finally {
    table.close();
  }
}

for (const name of FORMATS) {
  test(`${name} gives the report and the export of its CSV, as a file, as bytes and as a stream`, async () => {
    for (const source of [url(name), bytes(name), createReadStream(url(name))]) {
      const report = await rank(source, TARGET);
      assert.deepEqual(report.features, expected.features);
      assert.deepEqual(report.notes, expected.notes);
    }
    const { lines, settings } = await read(url(name));
    const unquoted = (rows) => rows.map((row) => row.replaceAll('"', ""));
    assert.deepEqual(unquoted(lines), unquoted((await read(url("table.csv"))).lines));
    assert.deepEqual((await rank(url(name), { ...settings, ...TARGET })).features, expected.features);
  });
}

test("the command reads them from a path and from standard input", () => {
  const run = (args, input) => spawnSync("node", ["dist/cli.js", "--target=y", "--json", ...args], { input });
  assert.deepEqual(JSON.parse(run(["-"], bytes("table.parquet")).stdout).features, expected.features);
  const { status, stderr } = run([fileURLToPath(url("sheets.xlsx")), "--sheet=Read mee"]);
  assert.equal(status, 2);
  assert.match(String(stderr), /Did you mean "Read me"\? \[unknown-sheet\]/);
});

test("the visible sheet with the most values is read, below its title, and another can be chosen", async () => {
  const main = await read(url("sheets.xlsx"));
  assert.deepEqual(main.sheets, ["Read me", "Sales & costs", "Old", "Empty"]);
  assert.deepEqual([main.settings.sheet, main.settings.skip], ["Sales & costs", 2]);
  assert.ok(main.codes.includes("sheet"));
  assert.deepEqual((await rank(url("sheets.xlsx"), TARGET)).features, expected.features);

  const other = await read(url("sheets.xlsx"), { sheet: "Read me" });
  assert.deepEqual(other.lines, ["item,cost", "a,1", "b,2", "c,3"]);
  assert.ok(!other.codes.includes("sheet"));
  await assert.rejects(open(url("sheets.xlsx"), { sheet: "Empty" }), { code: "empty", message: /"Empty"/ });
});

test("a workbook's cells keep their types, in both systems of dates", async () => {
  for (const name of ["types.xlsx", "types-1904.xlsx"]) {
    const { lines, codes } = await read(url(name));
    assert.equal(lines[2], '2.3450,"1,5",0.12345,00502,2024-02-29T10:20:30,18:01:00,TRUE,"#DIV/0!",,2.5');
    assert.ok(codes.includes("unsaved-formulas"));
  }
});

test("shared strings are read without their pronunciation, and tags may have a prefix and no place", async () => {
  assert.deepEqual((await read(url("shared.xlsx"))).lines, ["city name,n", "東京,1", "a_x0041_,2", "😀,3"]);
});

test("a number is never read as thousands, whatever text is beside it", async () => {
  const records = [1.234, 2.345, 3.456].map((number, i) => ({ number, text: `${i},5` }));
  for (const decimal of [undefined, ","]) {
    const { columns } = await read(JSON.stringify(records), { decimal });
    assert.match(columns[0].values, /^1\.23\d? .* 3\.4\d+$/);
    assert.match(columns[1].values, /^0\.5 .* 2\.5$/);
  }
});

test("Parquet's types are read, a struct as columns and a list as text", async () => {
  assert.deepEqual((await read(url("types.parquet"))).lines, [
    "label,decimal,long,single,moment,date,time,flag,list,home.city,home.floor",
    'a,1.1,9007199254740993,0.1,2024-02-29T10:20:30.500,2024-02-29,18:05:00,true,"[1,2]",Oslo,1',
    "b,-0.3,-5,,1960-01-01T01:00:00,1960-01-01,00:00:00,false,[],,",
    ",,,,,,,,,,3",
  ]);
});

test("JSON may have missing, late and nested keys, long numbers and NaN", async () => {
  const text = `\ufeff{"id": 9007199254740993, "7": 1, "home": null, "tags": ["a}", 1]}
    {"id": 2, "7": NaN, "home": {"city": "O\\"slo"}}\r\n\n{"id": 3, "constructor": true}`;
  assert.deepEqual((await read(text)).lines, [
    "id,7,home.city,tags,constructor",
    '9007199254740993,1,,"[""a}"",1]",',
    '2,NaN,"O""slo",,',
    "3,,,,true",
  ]);
});

test("the one list of records in a JSON object is its table", async () => {
  const text = '{"total": 2, "result": {"data": [{"land": "a", "2020": 1}, {"land": "b", "2020": 2}]}}';
  assert.deepEqual((await read(text)).lines, ["land,2020", "a,1", "b,2"]);
});

test("an empty file on disk is called empty", async (t) => {
  const folder = mkdtempSync(join(tmpdir(), "importances-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const path = join(folder, "empty.csv");
  writeFileSync(path, "");
  await assert.rejects(read(pathToFileURL(path)), { code: "empty" });
});

test("long JSON is read across chunks, gzipped too, and sampled past the memory", async () => {
  const text = JSON.stringify(Array.from({ length: 30_000 }, (_, i) => ({ x: i, label: `é\\"}${i % 3}` })));
  const { rows, fileRows, columns, lines } = await read(gzipSync(text), { memory: 0.1 });
  assert.deepEqual([fileRows, lines.length, columns[1].distinct], [30_000, 30_001, 3]);
  assert.ok(rows < fileRows);
});

test("gzip may have several members, and zeros at its end", async () => {
  const csv = bytes("table.csv");
  const joined = Buffer.concat([gzipSync(csv.subarray(0, 999)), gzipSync(csv.subarray(999)), Buffer.alloc(512)]);
  assert.deepEqual(await rank(joined, TARGET), expected);
});

test("a CSV whose first name looks like a signature is still CSV", async () => {
  for (const name of ["PAR1", "PARENT", "[id]", "{x}"]) {
    assert.equal((await read(`${name},weight\n1,2\n3,4\n`)).columns[0].name, name);
  }
});

test("what cannot be read is refused with its cause", async () => {
  const flipped = bytes("table.xlsx");
  flipped[flipped.indexOf("xl/worksheets/sheet1.xml") + 900] ^= 1;
  const cases = [
    [bytes("bomb.xlsx"), "too-large", /300 times/],
    [bytes("other.xlsb"), "not-text", /\.xlsb/],
    [bytes("other.ods"), "not-text", /\.ods/],
    [bytes("other.zip"), "not-text", /Unzip/],
    [Buffer.from("d0cf11e0a1b11ae1", "hex"), "not-text", /\.xls\b.*password/],
    [flipped, "unreadable", /workbook is damaged/],
    [bytes("table.xlsx").subarray(0, 3000), "unreadable", /workbook is damaged/],
    [bytes("table.parquet").subarray(0, 3000), "unreadable", /Parquet file is damaged/],
    [Buffer.from("PARE\x15\0\0\0PARE"), "not-text", /encrypted/],
    [gzipSync(bytes("table.parquet")), "not-text", /Decompress/],
    [bytes("table.json").subarray(0, 3000), "unreadable", /cut short/],
    ['{"a":1}\n{"a":oops}', "unreadable", /Record 2 is not valid JSON/],
    ['{"a":{"0":1,"1":2}}', "not-text", /only one object/],
    ['{"a":[{"x":1},{"x":2}],"b":[{"y":1},{"y":2}]}', "not-text", /several lists, such as "a" and "b"/],
    ["[[1,2],[3,4]]", "not-text", /Record 1 .* not an object/],
    ["[]", "empty", /no rows/],
  ];
  for (const [source, code, message] of cases) await assert.rejects(open(source), { code, message });
});
