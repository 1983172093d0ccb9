// The package's sources import in one direction and in no cycle. Imports of types alone, and lazy ones, count too.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { test } from "node:test";

const SOURCES = "js/src";

/** The folders and top-level files, from the bottom up. Each may import only itself and those in earlier lines. */
const LAYERS = [
  ["types.gen.ts", "error.ts"],
  ["formats"],
  ["runtime"],
  ["api", "virtual.d.ts"],
  ["index.ts", "format.ts"],
  ["charts"],
  ["elements", "cli"],
];

/** Matches `from "x"`, `import "x"` and `import("x")`, where x is a script's relative path or `#platform`. */
const IMPORT = /\b(?:from|import)\s*\(?\s*"(\.[^"]+\.js|#platform)"/g;
const PLATFORMS = ["runtime/platform/browser.ts", "runtime/platform/node.ts"];

function importsOf(file, text) {
  return [...text.matchAll(IMPORT)].flatMap(([, path]) => {
    if (path === "#platform") return PLATFORMS;
    return posix.join(posix.dirname(file), path).replace(/\.js$/, ".ts");
  });
}

/** Maps each source file to those that it imports. */
function readGraph() {
  const files = readdirSync(SOURCES, { recursive: true })
    .filter((file) => file.endsWith(".ts"))
    .map((file) => file.replaceAll(sep, "/"));
  return new Map(files.map((file) => [file, importsOf(file, readFileSync(`${SOURCES}/${file}`, "utf8"))]));
}

/** A depth-first search. Returns the files along one cycle, or undefined if there is none. */
function findCycle(graph) {
  const finished = new Set();
  function visit(file, path) {
    if (path.includes(file)) return [...path.slice(path.indexOf(file)), file];
    if (finished.has(file)) return undefined;
    for (const imported of graph.get(file) ?? []) {
      const cycle = visit(imported, [...path, file]);
      if (cycle) return cycle;
    }
    finished.add(file);
    return undefined;
  }
  return [...graph.keys()].map((file) => visit(file, [])).find(Boolean);
}

const folderOf = (file) => file.split("/")[0];
const layerOf = (file) => LAYERS.findIndex((names) => names.includes(folderOf(file)));

function importsAgainstTheFlow(graph) {
  const isAllowed = (file, imported) => folderOf(imported) === folderOf(file) || layerOf(imported) < layerOf(file);
  return [...graph].flatMap(([file, imports]) =>
    imports.filter((imported) => !isAllowed(file, imported)).map((imported) => `${file} imports ${imported}`),
  );
}

const graph = readGraph();

test("every source file has a layer, and every import is found", () => {
  for (const [file, imports] of graph) {
    assert.notEqual(layerOf(file), -1, `${file} is in no layer`);
    for (const imported of imports) assert.ok(graph.has(imported), `${file} imports ${imported}, which is no source`);
  }
});

test("no import is part of a cycle", () => {
  assert.equal(findCycle(graph)?.join(" → "), undefined);
});

test("imports between folders point one way", () => {
  assert.deepEqual(importsAgainstTheFlow(graph), []);
});

test("the checks notice a cycle through a type and a lazy import, and an import from above", () => {
  const sources = {
    "charts/a.ts": 'import type { B } from "../elements/b.js";',
    "elements/b.ts": 'await import("../charts/a.js");',
  };
  const faulty = new Map(Object.entries(sources).map(([file, text]) => [file, importsOf(file, text)]));
  assert.deepEqual(findCycle(faulty), ["charts/a.ts", "elements/b.ts", "charts/a.ts"]);
  assert.deepEqual(importsAgainstTheFlow(faulty), ["charts/a.ts imports elements/b.ts"]);
});
