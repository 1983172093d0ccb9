import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { names, signalCsv } from "./tables.js";

const file = join(mkdtempSync(join(tmpdir(), "importances-")), "signal.csv");
writeFileSync(file, signalCsv(300));
const run = (args, input) => spawnSync(process.execPath, ["dist/cli.js", ...args], { encoding: "utf8", input });

test("prints a table, best first", () => {
  const { status, stdout, stderr } = run([file, "--target", "y"]);
  assert.deepEqual([status, stderr], [0, ""]);
  assert.match(stdout, /^column .*\nsignal +█{12} /m);
  assert.match(
    stdout,
    /^Short list: 1 column explains .* is left\.\n {2}signal \(\+.*%\): .* where signal is .*, against /,
  );
});

test("prints JSON, with the options given", () => {
  const report = JSON.parse(
    run([file, "--target=y", "--json", "--metrics", "relieff,mi", "--k", "3", "--exclude", "noise2"]).stdout,
  );
  assert.deepEqual(names(report), ["signal", "noise1"]);
  assert.deepEqual([report.settings.k, report.orderedBy], [3, "relieff"]);
});

test("describes standard input when there is no target", () => {
  const { rows, columns } = JSON.parse(run(["-", "--json", "--missing", "-9"], "a,b\n1,x\n-9,x\n3,y\n").stdout);
  assert.equal(rows, 3);
  assert.deepEqual(
    columns.map(({ name, kind, missing, distinct }) => [name, kind, missing, distinct]),
    [
      ["a", "numeric", 1, 2],
      ["b", "categorical", 0, 2],
    ],
  );
});

test("exits with 1 for bad input and 2 for bad usage", () => {
  for (const [args, status, message] of [
    [[`${file}.gone`], 1, /does not exist/],
    [["-", "--target", "y"], 1, /only one value/],
    [[], 2, /Name a file/],
    [[file, "--targt", "y"], 2, /Did you mean "--target"/],
    [[file, "--target", "yy"], 2, /Did you mean "y"/],
    [[file, "--target", "--json"], 2, /needs a value/],
    [[file, "--k", "many"], 2, /needs a number/],
  ]) {
    const result = run(args, "x,y\np,k\nq,k\n");
    assert.deepEqual([result.status, result.stdout], [status, ""]);
    assert.match(result.stderr, message);
  }
});

test("the help lists the metrics", () => {
  assert.match(run(["--help"]).stdout, /--target NAME.*relieff +ReliefF/s);
});

test("a name cannot send commands to the terminal", () => {
  assert.match(run(["-"], "a\x1b[2Jb,y\n1,2\n").stdout, /^a \[2Jb /m);
});
