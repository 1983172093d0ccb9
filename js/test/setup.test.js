import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { test } from "node:test";

function temporaryFolder(context) {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "my projects ")));
  context.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

test("make quotes a folder with a space, and names npm's tools by path", (context) => {
  const cwd = temporaryFolder(context);
  for (const name of ["Makefile", "core", "wasm", "js", "go.mod", "package-lock.json"]) {
    symlinkSync(resolve(name), join(cwd, name));
  }
  const options = { cwd, encoding: "utf8", env: { PATH: process.env.PATH } };
  const commands = execFileSync("make", ["--dry-run", "test", "run", "bench"], options);
  assert.ok(commands.includes(cwd));
  assert.ok(!commands.replace(/"[^"\n]*"/g, "").includes(cwd));
  const tools = readdirSync("node_modules/.bin");
  const bare = commands.split("\n").filter((line) => tools.includes(line.split(" ")[0]));
  assert.deepEqual(bare, []);
});

test("system packages are installed only when asked for", {
  skip: process.getuid() !== 0 && "needs root",
}, (context) => {
  const folder = temporaryFolder(context);
  writeFileSync(join(folder, "apt-get"), '#!/bin/sh\necho "apt-get $*"\n', { mode: 0o755 });
  const run = (env) =>
    execFileSync(process.execPath, ["js/build/browsers.js"], {
      encoding: "utf8",
      stdio: "pipe",
      env: { PATH: folder, CHROMIUM: "chromium", ...env },
    });
  assert.equal(run({}), "");
  assert.match(run({ INSTALL_SYSTEM_PACKAGES: "1" }), /install .*firefox-esr.*install .*webkit2gtk-driver/s);
});
