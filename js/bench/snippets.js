// Runs every snippet in its library, on the clean exports of awkward files.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { runPeer } from "./peers.js";
import { printTable } from "./print.js";

/**
 * A table of peers/uses_tables.py, which says from how it made the table what to expect.
 * @typedef {object} Case
 * @property {string} name
 * @property {string} target
 * @property {string[]} [picked] columns chosen by hand, in place of the short list
 * @property {string[]} [inputs] what the model must be fitted on, by the names in the clean export
 * @property {[number, number]} range where the held-out score must lie
 */

/**
 * Throws if a snippet does not run, fits other columns, or scores outside the range.
 * @param {typeof import("../src/index.js")} importances
 * @param {string} folder
 * @param {Case[]} cases
 */
export async function runSnippets({ open, snippet, SNIPPETS }, folder, cases) {
  const ids = /** @type {(keyof typeof SNIPPETS)[]} */ (Object.keys(SNIPPETS));
  for (const { name, target, picked } of cases) {
    const table = await open(pathToFileURL(`${folder}/${name}.csv`), { target });
    const report = await table.rank();
    report.selection = picked ?? report.selection;
    const file = `${folder}/${name} "clean".csv`;
    await writeFile(file, table.export([...report.selection, target], { clean: true }));
    table.close();
    for (const id of ids) writeFileSync(`${folder}/${name}.${id}`, snippet(report, id, file));
  }

  const printed = ids.map((id) => {
    const runner = SNIPPETS[id].language === "r" ? "uses_snippets.R" : "uses_snippets.py";
    return runPeer(runner, ...cases.map(({ name }) => `${folder}/${name}.${id}`)).split("\n");
  });
  const rows = cases.map((given, index) => [
    given.name,
    ...printed.map((lines, library) => checkedScore(lines[index] ?? "", given, `${ids[library]} on ${given.name}`)),
  ]);
  printTable(["Held-out score", ...ids], rows);
}

/**
 * @param {string} line the model's columns, a tab, and the last line that the snippet printed
 * @param {Case} expected
 * @param {string} job
 * @returns {string}
 */
function checkedScore(line, { inputs, range: [low, high] }, job) {
  const [columns = "", last = ""] = line.split("\t");
  if (inputs) assert.deepEqual(columns.split(" ").filter(Boolean).sort(), [...inputs].sort(), `${job}: ${columns}`);
  const score = Number(last.match(/^Held-out .*: (\S+)$/)?.[1]);
  assert.ok(score >= low && score <= high, `${job} printed "${last}", outside ${low} to ${high}`);
  return score.toFixed(3);
}
