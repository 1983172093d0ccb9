import { parseArgs } from "node:util";
import type { Options } from "../api/table.js";
import { ImportancesError } from "../error.js";
import { once } from "../runtime/session.js";

interface Flag {
  /** How its value is written in the help, which also says how it is read. A switch has none. */
  value?: string;
  help: string;
}

/** Each flag is the API's option of the same name, but for those of the first group. */
export const FLAGS: Record<string, Record<string, Flag>> = {
  Output: {
    json: { help: "print the whole report as JSON" },
    csv: { help: "print the scores, weights and probabilities as CSV" },
    snippet: { value: "LIBRARY", help: "print code that applies the result: sklearn, glmnet, ranger or xgboost" },
    curve: { help: "also test how many columns are needed, on held-out rows" },
    export: { value: "FILE", help: "write the selected columns and the target, for every row, to a new file" },
    help: { help: "print this text" },
    version: { help: "print the version" },
  },
  Scoring: {
    target: { value: "NAME", help: "the column to explain; without it, the file is described" },
    metrics: { value: "ID,...", help: "compute only these; the first sets the order" },
    exclude: { value: "COL,...", help: "leave these columns out" },
    include: { value: "COL,...", help: "rank these although they look like identifiers or constants" },
    k: { value: "N", help: "neighbours for Relief (10)" },
    bins: { value: "N", help: "bins for numbers (10)" },
    smoothing: { value: "S", help: "smoothing of the Relief ratio (1); 0 gives the plain ratio" },
    exact: { help: "never sample or screen, however long it takes" },
    workers: { value: "N", help: "the most workers to use (one for each core)" },
  },
  Choosing: {
    select: { value: "METHOD", help: "recommended (the default), top, fdr, mrmr, jmi or cmim" },
    top: { value: "N", help: "how many to choose with top, mrmr, jmi or cmim (10)" },
    fdr: { value: "Q", help: "the false discovery rate for recommended and fdr (0.05)" },
  },
  "Reading (worked out from the file unless given)": {
    numeric: { value: "COL,...", help: "read these as numbers" },
    categorical: { value: "COL,...", help: "read these as labels" },
    missing: { value: "TOKEN,...", help: "more values that mean missing, as in --missing=-999" },
    keep: { value: "TOKEN,...", help: "values that do not mean missing here, as in --keep=NA" },
    delimiter: { value: "CHAR", help: 'the separator: one character, "tab" or "space"' },
    skip: { value: "N", help: "lines above the header" },
    header: { value: "true|false", help: "whether the first row holds names" },
    decimal: { value: ".|,", help: "the decimal mark" },
    dates: { value: "dmy|mdy|ymd", help: "the order of a date's parts" },
    encoding: { value: "NAME", help: "such as windows-1252 (UTF-8)" },
    ragged: { value: "skip|pad", help: "what to do with rows of the wrong length" },
    memory: { value: "MB", help: "sample rows beyond a table of this size (512)" },
  },
};

export interface Command {
  file: string | undefined;
  options: Options;
  output: Partial<
    Record<"json" | "csv" | "curve" | "help" | "version", boolean> & Record<"snippet" | "export", string>
  >;
}

const flags = new Map(Object.values(FLAGS).flatMap((group) => Object.entries(group)));
const SEPARATORS = new Map([
  ["tab", "\t"],
  ["\\t", "\t"],
  ["space", " "],
]);

export function usage(message: string): ImportancesError {
  return new ImportancesError("usage", `${message} See importances --help.`);
}

function convert(name: string, form: string, text: string, earlier: unknown): unknown {
  if (form.endsWith(",...")) {
    const items = text.split(/(?<!\\),/).map((item) => item.replaceAll("\\,", ",").trim());
    return [...((earlier as string[] | undefined) ?? []), ...items.filter((item) => item !== "")];
  }
  if (["N", "S", "MB", "Q"].includes(form)) {
    if (text.trim() === "" || !Number.isFinite(Number(text)))
      throw usage(`--${name} needs a number, not ${JSON.stringify(text)}.`);
    return Number(text);
  }
  if (form === "true|false" && (text === "true" || text === "false")) return text === "true";
  return (form === "CHAR" && SEPARATORS.get(text)) || text;
}

export async function parse(args: string[]): Promise<Command> {
  const types = Object.fromEntries(
    [...flags].map(([name, { value }]) => [name, { type: value ? "string" : "boolean" } as const]),
  );
  // Not strict, so that a value may start with a minus and an unknown flag can get a suggestion.
  const { tokens, positionals } = parseArgs({
    args,
    options: { ...types, help: { type: "boolean", short: "h" } },
    strict: false,
    tokens: true,
  });
  const options: Record<string, unknown> = {};
  const output: Record<string, unknown> = {};
  for (const token of tokens) {
    if (token.kind !== "option") continue;
    const { name, value, rawName } = token;
    const flag =
      flags.get(name) ??
      (await once<Flag>("suggest", { name: rawName, columns: [...flags.keys()].map((known) => `--${known}`) }));
    if (!flag.value && value !== undefined) throw usage(`--${name} takes no value.`);
    if (flag.value && (value === undefined || (!token.inlineValue && /^--\w/.test(value))))
      throw usage(`--${name} needs a value: ${flag.value}.`);
    const group = FLAGS.Output?.[name] ? output : options;
    group[name] = flag.value ? convert(name, flag.value, value as string, group[name]) : true;
  }
  if (positionals.length > 1) throw usage(`Give one file, not ${positionals.length}. A name with spaces needs quotes.`);
  return { file: positionals[0], options, output };
}
