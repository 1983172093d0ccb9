import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { open } from "importances";
import { signalCsv } from "./tables.js";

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
