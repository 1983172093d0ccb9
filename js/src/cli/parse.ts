// Turns the command's arguments into a file, the API's options and the wanted output.

import { parseArgs } from "node:util";
import { ImportancesError } from "../error.js";
import { type Options, SNIPPETS } from "../index.js";
import { once } from "../runtime/session.js";
import { BY_COLUMN, FLAG_GROUPS, FLAGS, splitByColumn, splitList } from "./flags.js";

/** The flags of the group Output. */
export interface Output {
  json?: boolean;
  csv?: boolean;
  snippet?: string;
  curve?: boolean;
  export?: string;
  clean?: boolean;
  help?: boolean;
  version?: boolean;
}

export interface Command {
  file: string | undefined;
  options: Options;
  output: Output;
}

/** The ways in which the table of flags writes a value that is a number. */
const NUMBER_FORMS = ["N", "S", "MB", "Q"];

/** Names for the separators that are hard to type. */
const SEPARATORS = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
]);

export function usageError(message: string): ImportancesError {
  return new ImportancesError("usage", `${message} See importances --help.`);
}

export async function parseCommand(args: string[]): Promise<Command> {
  // Not strict, so that a value may start with a minus and an unknown flag can get a suggestion.
  const { tokens, positionals } = parseArgs({ args, options: parserOptions(), strict: false, tokens: true });
  const options: Record<string, unknown> = {};
  const output: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name } = token;
    if (!FLAGS.has(name)) {
      const known = Array.from(FLAGS.keys(), (flag) => `--${flag}`);
      await refuseUnknown(token.rawName, known);
    }
    const group = FLAG_GROUPS.Output?.[name] ? output : options;
    const value = readValue(name, token.value, Boolean(token.inlineValue));
    const earlier = group[name];
    // A list that is given again grows. Any other value is replaced.
    group[name] = Array.isArray(earlier) ? earlier.concat(value) : value;
  }
  if (positionals.length > 1) {
    throw usageError(`Give one file, not ${positionals.length}. A name with spaces needs quotes.`);
  }
  return { file: positionals[0], options, output };
}

/** Refuses outputs that do not exist, that do not go together, or that need a target and have none. */
export async function checkOutput({ options, output }: Command): Promise<void> {
  if (output.snippet !== undefined && !Object.hasOwn(SNIPPETS, output.snippet)) {
    await refuseUnknown(output.snippet, Object.keys(SNIPPETS));
  }
  const formats = [output.json, output.csv, output.snippet].filter(Boolean);
  if (formats.length > 1) throw usageError("Choose one of --json, --csv and --snippet.");

  const scoresOnly = output.csv || output.snippet;
  if (output.curve && scoresOnly) throw usageError("The curve is printed only in the table, or with --json.");

  if (output.clean && !output.export) throw usageError("--clean goes with --export FILE.");

  const needsRanking = scoresOnly || output.curve || output.export;
  if (needsRanking && options.target === undefined) throw usageError("Name a --target.");
}

function parserOptions(): Record<string, { type: "string" | "boolean"; short?: string }> {
  const options: ReturnType<typeof parserOptions> = {};
  for (const [name, flag] of FLAGS) options[name] = { type: flag.value ? "string" : "boolean" };
  options.help = { type: "boolean", short: "h" };
  return options;
}

/** Rejects with the engine's error for an unknown name, which suggests the nearest of those known. */
function refuseUnknown(name: string, known: string[]): Promise<never> {
  return once("suggest", { name, columns: known });
}

/** Reads what was given for a flag. `inline` says that it came after an equals sign. */
function readValue(name: string, text: string | undefined, inline: boolean): unknown {
  const form = FLAGS.get(name)?.value;
  if (!form) {
    if (text !== undefined) throw usageError(`--${name} takes no value.`);
    return true;
  }
  const isNextFlag = !inline && /^--\w/.test(text ?? "");
  if (text === undefined || isNextFlag) throw usageError(`--${name} needs a value: ${form}.`);

  if (form === BY_COLUMN) return splitByColumn(text);
  if (form.endsWith(",...")) return splitList(text);
  if (NUMBER_FORMS.includes(form)) return readNumber(name, text);
  if (form === "true|false") return readBoolean(text);
  if (form === "COL|false") return text === "false" ? false : text;
  if (form === "CHAR") return SEPARATORS.get(text) ?? text;
  return text;
}

function readNumber(name: string, text: string): number {
  const number = Number(text);
  // Number takes blank text for 0.
  if (text.trim() === "" || !Number.isFinite(number)) {
    throw usageError(`--${name} needs a number, not ${JSON.stringify(text)}.`);
  }
  return number;
}

/** Any other word is passed on as it is, for the engine to refuse. */
function readBoolean(text: string): boolean | string {
  if (text === "true") return true;
  if (text === "false") return false;
  return text;
}
