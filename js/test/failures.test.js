import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { existsSync, mkdtempSync, openSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Readable } from "node:stream";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { open, rank } from "importances";
import { signalCsv } from "./tables.js";

const textOf = (stream) => new Response(stream).text();

test("an export fails once the file has changed on disk", async () => {
  const path = join(mkdtempSync(join(tmpdir(), "importances-")), "table.csv");
  writeFileSync(path, "a,b\n1,2\n3,4\n");
  const table = await open(pathToFileURL(path));
  assert.equal(await textOf(table.export(["a"])), "a\n1\n3\n");
  writeFileSync(path, "b,a\n2,1\n4,3\n");
  await assert.rejects(textOf(table.export(["a"])), { code: "unreadable", message: /changed/ });
  table.close();
});

test("aborting an export that nobody has read frees the table", async () => {
  const table = await open(signalCsv(50_000));
  const controller = new AbortController();
  const stream = table.export(["signal"], { signal: controller.signal });
  await setTimeout(200);
  controller.abort();
  assert.equal((await table.describe()).rows, 50_000);
  await assert.rejects(textOf(stream), { code: "cancelled" });
  table.close();
});

test("a callback that throws rejects its call, and the table stays open", async () => {
  const cause = new Error("my own fault");
  const fail = () => {
    throw cause;
  };
  const table = await open(signalCsv(5000));
  for (const callback of [{ onProgress: fail }, { onPartial: fail }, { onPartial: async () => fail() }]) {
    await assert.rejects(table.rank({ target: "y", ...callback }), { code: "callback", cause });
  }
  assert.equal((await table.rank({ target: "y" })).features[0].name, "signal");
  table.close();
});

test("a stream that breaks off rejects with a code and its cause", async () => {
  const cause = new Error("the line dropped");
  async function* chunks() {
    yield "a,y\n1,2\n";
    throw cause;
  }
  const web = () => new ReadableStream({ pull: (controller) => controller.error(cause) });
  for (const source of [Readable.from(chunks()), web(), new Response(web())]) {
    await assert.rejects(rank(source, { target: "y" }), { code: "unreadable", message: /the line dropped/ });
  }
});

test("a full disk on standard output gets a message", { skip: !existsSync("/dev/full") && "no /dev/full" }, () => {
  const stdio = ["pipe", openSync("/dev/full", "w"), "pipe"];
  const options = { input: signalCsv(100), stdio, encoding: "utf8" };
  const { status, stderr } = spawnSync(process.execPath, ["dist/cli.js", "-"], options);
  assert.equal(status, 1);
  assert.match(stderr, /the disk is full/);
});
