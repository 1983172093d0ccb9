// Takes the recipes out of docs/hosts.md and follows them.

import { execFile } from "node:child_process";
import { readFileSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { delimiter, dirname, join, resolve } from "node:path";
import { promisify } from "node:util";

export const CHECKOUT = resolve(import.meta.dirname, "../../..");

const SECTIONS = new Map();
let section;
const PARTS = /^```(\w+)\n([\s\S]*?)^```$|^#+ (.+)$/gm;
for (const [, language, text, heading] of readFileSync(join(CHECKOUT, "docs/hosts.md"), "utf8").matchAll(PARTS)) {
  if (heading) {
    section = [];
    SECTIONS.set(heading, section);
  } else section.push({ language, text });
}

function blocks(heading) {
  const found = SECTIONS.get(heading);
  if (!found?.length) throw new Error(`docs/hosts.md has no recipe under "${heading}"`);
  return found;
}

/** A user's environment: without what make and npm set for this checkout. */
export const userEnv = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(
      ([name]) => !/^(MAKE|MFLAGS|GOTOOLCHAIN|FORCE_COLOR|npm_config_local_prefix)/.test(name),
    ),
  ),
  PATH: process.env.PATH.split(delimiter)
    .filter((folder) => !folder.startsWith(CHECKOUT))
    .join(delimiter),
  CHECKOUT,
  npm_config_audit: "false",
  npm_config_prefer_offline: "true",
  npm_config_update_notifier: "false",
};

/** Runs a shell script, and returns what it printed. */
export async function run(script, cwd, env = {}) {
  // With this, npx fails where it would otherwise download a missing program.
  const options = { cwd, env: { ...userEnv, npm_config_yes: "false", ...env } };
  const { stdout } = await promisify(execFile)("/bin/sh", ["-ec", script], options).catch((error) => {
    throw new Error(`${error.message}\n${error.stdout}`);
  });
  return stdout;
}

export async function write(folder, path, text) {
  await mkdir(dirname(join(folder, path)), { recursive: true });
  await writeFile(join(folder, path), text);
}

/** Writes a recipe's files and runs its commands, in order. Returns what they printed. */
export async function follow(heading, folder, env) {
  let printed = "";
  for (const { language, text } of blocks(heading)) {
    if (language === "sh") printed += await run(text, folder, env);
    else if (language !== "http") await write(folder, /^\S+ (\S+)/.exec(text)[1], text);
  }
  return printed;
}

/** The response headers that a recipe asks for. */
export function headers(heading) {
  const lines = blocks(heading).filter(({ language }) => language === "http");
  return Object.fromEntries(lines.map(({ text }) => /^(.+?): (.+)/.exec(text).slice(1)));
}
