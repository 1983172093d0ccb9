import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { test } from "node:test";
import { build } from "rolldown";
import { signalCsv } from "./tables.js";

/** Imports a module of the command, which the package does not export. */
async function load(name) {
  const { output } = await build({ input: `js/src/cli/${name}.ts`, write: false });
  return import(`data:text/javascript,${encodeURIComponent(output[0].code)}`);
}

const { showNotes } = await load("notes");
const { joinByColumn, splitByColumn, splitList } = await load("flags");

function remedyLines(changes, given = {}) {
  const note = { code: "any", message: "A message.", remedy: { label: "Mend it", changes } };
  return showNotes([note], given).split("\n").slice(1);
}

test("each action of a remedy becomes its flag", () => {
  const add = { option: "exclude", action: "add", values: ["a", "net price"] };
  assert.deepEqual(remedyLines([add]), ["  Mend it: --exclude=a --exclude='net price'"]);
  assert.deepEqual(remedyLines([{ option: "exact", action: "enable" }]), ["  Mend it: --exact"]);
  assert.deepEqual(remedyLines([{ option: "skip", action: "choose" }]), ["  Mend it: --skip N"]);
});

test("a remedy asks only for what the command lacks", () => {
  const asLabels = [
    { option: "categorical", action: "add", values: ["a"] },
    { option: "numeric", action: "remove", values: ["a"] },
  ];
  assert.deepEqual(remedyLines(asLabels, { numeric: ["b"] }), ["  Mend it: --categorical=a"]);
  assert.deepEqual(remedyLines(asLabels, { numeric: ["a"] }), [
    "  Mend it: --categorical=a",
    "  and take a out of --numeric",
  ]);
  assert.deepEqual(remedyLines([{ option: "exact", action: "enable" }], { exact: true }), []);
});

test("a name stays text in a terminal and in a shell, and comes back whole", () => {
  const names = [
    ...["$(echo x)", "`echo x`", "a; echo x", "a' ; echo x '", '"$HOME"', "*", "~", "!!", "{a,b}", "# a", "--json"],
    ...["a,b", "a\\,b", "a\\", "größe 値", "a\nb", "a\x1b[2J7", "a\u202eb", "it's\t\\n$(echo x)"],
  ];
  const lines = remedyLines([{ option: "exclude", action: "add", values: names }]);
  assert.equal(lines.length, 1);
  assert.doesNotMatch(lines[0], /\p{C}/u);

  const flags = lines[0].replace("  Mend it: ", "");
  const printed = execFileSync("bash", ["-c", `printf '%s\\0' ${flags}`], { encoding: "utf8" });
  const words = printed.split("\0").slice(0, -1);
  assert.deepEqual(
    words.flatMap((word) => splitList(word.replace("--exclude=", ""))),
    names,
  );
});

test("a label cannot send commands to the terminal", () => {
  const remedy = { label: "a\x1b[2J", changes: [{ option: "exact", action: "enable" }] };
  assert.equal(showNotes([{ message: "b", remedy }], {}), "- b\n  a [2J: --exact");
});

test("the command prints a flag that does what the remedy says", () => {
  // Every tenth value of the first column is -999, far below the others, which are between 0 and 1.
  const lines = signalCsv(300).trimEnd().split("\n");
  const input = lines.map((line, row) => (row % 10 === 1 ? line.replace(/^[^,]*/, "-999") : line)).join("\n");
  const run = (...args) => execFileSync(process.execPath, ["dist/cli.js", "-", ...args], { encoding: "utf8", input });
  const missing = (...args) => JSON.parse(run("--json", ...args)).columns[0].missing;

  const [, flag] = run().match(/^ {2}.*: (--keep=signal=-999)$/m);
  assert.equal(missing(), 30);
  assert.equal(missing(flag), 0);
  assert.equal(missing("--keep=-999"), 0);
});

test("a value for one column comes back whole from its flag", () => {
  assert.deepEqual(splitByColumn("kids=98,99"), [{ kids: ["98", "99"] }]);
  assert.deepEqual(splitByColumn("-999,99\\,9"), ["-999", "99,9"]);
  assert.deepEqual(splitByColumn(joinByColumn("a=b, c", "<=1,5")), [{ "a=b, c": ["<=1,5"] }]);
  assert.deepEqual(splitByColumn(joinByColumn(undefined, "<=1")), ["<=1"]);
});
