import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { test } from "node:test";

/** The folders and files of js/src, lowest first. Each may import from itself and from the layers before it. */
const LAYERS = [
  ["types.gen", "error"],
  ["format", "formats"],
  ["runtime"],
  ["api", "virtual.d"],
  ["index"],
  ["charts"],
  ["elements", "cli"],
];

const partOf = (path) => path.split("/")[0].replace(/\.[jt]s$/, "");
const layerOf = (part) => LAYERS.findIndex((parts) => parts.includes(part));

test("the package's imports point one way", () => {
  const files = readdirSync("js/src", { recursive: true }).map((path) => path.replaceAll(sep, "/"));
  for (const file of files.filter((path) => path.endsWith(".ts"))) {
    const own = partOf(file);
    assert.notEqual(layerOf(own), -1, `${file} is in no layer`);
    const source = readFileSync(`js/src/${file}`, "utf8");
    for (const [, path] of source.matchAll(/(?:from |import ?\(?)"(\.[^"]*\.js)"/g)) {
      const other = partOf(posix.join(posix.dirname(file), path));
      assert.ok(other === own || layerOf(other) < layerOf(own), `${file} imports ${path}`);
    }
  }
});
