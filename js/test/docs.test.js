import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { test } from "node:test";
import { metrics } from "importances";
import { examples } from "./examples.js";

// A project that has the package installed, and the penguins at hand.
const cwd = mkdtempSync(join(tmpdir(), "importances-"));
mkdirSync(join(cwd, "node_modules"));
symlinkSync(resolve("."), join(cwd, "node_modules/importances"));
symlinkSync(resolve("dist/cli.js"), join(cwd, "importances"));
symlinkSync(resolve("site/dist/samples/penguins.csv"), join(cwd, "penguins.csv"));
const options = {
  cwd,
  encoding: "utf8",
  stdio: "pipe",
  env: { ...process.env, PATH: cwd + delimiter + process.env.PATH },
};

test("the JavaScript examples print what their comments say", () => {
  for (const code of [...examples("docs/api.md", "js"), ...examples("README.md", "js")]) {
    const printed = execFileSync(process.execPath, ["--input-type=module", "-e", code], options);
    const promised = [...code.matchAll(/^console\.log.*; \/\/ (.*)$/gm)].map((match) => match[1]);
    assert.deepEqual(
      printed
        .trimEnd()
        .split("\n")
        .map((line) => line.trim()),
      promised,
    );
  }
});

test("the command-line examples run", () => {
  for (const line of examples("docs/cli.md", "sh").join("").trim().split("\n")) {
    const printed = execFileSync("sh", ["-c", line], options) || readFileSync(join(cwd, "scores.csv"), "utf8");
    assert.match(printed, /Island|Usage/, line);
  }
});

test("the docs name every flag and metric", async () => {
  const reference = ["api", "cli", "metrics"].map((page) => readFileSync(`docs/${page}.md`, "utf8")).join("");
  const flags = [...execFileSync("sh", ["-c", "importances --help"], options).matchAll(/^ +--(\w+)/gm)].map(
    (match) => match[1],
  );
  for (const name of [...flags, ...(await metrics()).map(({ id }) => id)])
    assert.match(reference, new RegExp(`\`(--)?${name}[\` ]`));
});

test("every link between the docs leads somewhere", () => {
  for (const file of [
    "README.md",
    ...readdirSync("docs")
      .filter((name) => name.endsWith(".md"))
      .map((name) => `docs/${name}`),
  ]) {
    const prose = readFileSync(file, "utf8").replace(/^```.*?^```$/gms, "");
    for (const [, path, anchor] of prose.matchAll(/\]\((?!http)([^)#]+)#?([^)]*)\)/g)) {
      const target = join(dirname(file), path);
      assert.ok(existsSync(target), `${file} links to ${path}`);
      const headings =
        anchor &&
        readFileSync(target, "utf8")
          .match(/^#+ .*/gm)
          .map((line) =>
            line
              .toLowerCase()
              .replace(/^#+ |[^\w -]/g, "")
              .replaceAll(" ", "-"),
          );
      assert.ok(!anchor || headings.includes(anchor), `${file} links to ${path}#${anchor}`);
    }
  }
});
