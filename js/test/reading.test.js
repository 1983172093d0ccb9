import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { rank } from "importances";
import { names, signalCsv } from "./tables.js";

test("a gzipped file gives the same report, and a damaged one an error", async () => {
  const text = signalCsv(20_000, 9);
  const options = { target: "y", metrics: ["mi"] };
  assert.deepEqual(await rank(gzipSync(text), options), await rank(text, options));
  await assert.rejects(rank(gzipSync(text).subarray(0, 5000), options), { code: "unreadable", message: /gzip/ });
});

test("a named encoding is used, and its absence is explained", async () => {
  // In windows-1252, 0x80 is the euro sign and 0xe9 is é.
  const bytes = Buffer.from("caf\xe9 \x80,y\n1,a\n2,a\n8,b\n9,b\n", "latin1");
  assert.deepEqual(names(await rank(bytes, { target: "y", encoding: "windows-1252" })), ["café €"]);
  await assert.rejects(rank(bytes, { target: "y" }), { code: "encoding", message: /Line 1 .* windows-1252/ });
  await assert.rejects(rank(bytes, { target: "y", encoding: "utf-8" }), { code: "encoding" });
  await assert.rejects(rank(bytes, { target: "y", encoding: "klingon" }), { code: "bad-option" });
});

test("UTF-16 is known by its byte order mark", async () => {
  assert.deepEqual(names(await rank(Buffer.from("\ufeffгород\ty\n1\ta\n2\ta\n8\tb\n", "utf16le"), { target: "y" })), [
    "город",
  ]);
});

test("a file beyond the memory budget is sampled, and the report says so first", async () => {
  const report = await rank(signalCsv(20_000), { target: "y", memory: 0.1 });
  assert.ok(report.rows < 3000);
  assert.deepEqual([report.notes[0].code, names(report)[0]], ["sampled", "signal"]);
});
