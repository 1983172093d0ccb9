import { createReadStream } from "node:fs";
import { open as openFile, rm, stat } from "node:fs/promises";
import { pipeline } from "node:stream/promises";
import { pathToFileURL } from "node:url";
import { version } from "../../../package.json";
import { ImportancesError, messageOf } from "../error.js";
import {
  metrics,
  type Options,
  open,
  type Progress,
  SNIPPETS,
  type SnippetId,
  type Source,
  scoresCsv,
  snippet,
  type Table,
} from "../index.js";
import { once } from "../runtime/session.js";
import { type Command, parse, usage } from "./flags.js";
import { safe, showDescription, showHelp, showReport } from "./text.js";

const USAGE_CODES = ["usage", "bad-option", "unknown-option", "unknown-metric", "unknown-column"];
const { stdout, stderr } = process;

async function sourceOf(file: string): Promise<Source> {
  if (file === "-") return process.stdin;
  const info = await stat(file).catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "ENOENT" ? "does not exist" : `cannot be read (${error.code})`;
    throw new ImportancesError("unreadable", `The file ${JSON.stringify(file)} ${why}. Check its path.`);
  });
  if (info.isDirectory())
    throw new ImportancesError("unreadable", `${JSON.stringify(file)} is a folder. Name a file in it.`);
  return info.isFile() ? pathToFileURL(file) : createReadStream(file);
}

function drawProgress({ stage, fraction }: Progress): void {
  const filled = Math.round(24 * fraction);
  stderr.write(`\r\x1b[K${"█".repeat(filled)}${"░".repeat(24 - filled)} ${Math.floor(100 * fraction)}% ${stage}`);
}

/** Never replaces a file, which could be the one being read. */
async function save(stream: ReadableStream<Uint8Array>, path: string): Promise<void> {
  const file = await openFile(path, "wx").catch((error: NodeJS.ErrnoException) => {
    const why = error.code === "EEXIST" ? "already exists" : `cannot be written (${error.code})`;
    throw new ImportancesError("unwritable", `The file ${JSON.stringify(path)} ${why}. Choose another name.`);
  });
  await pipeline(stream, file.createWriteStream()).catch(async (error: unknown) => {
    await rm(path);
    throw error;
  });
}

async function answer(table: Table, output: Command["output"], control: Options): Promise<string> {
  const report = await table.rank(control);
  const curve = output.curve ? await table.curve(control) : undefined;
  if (output.export) await save(table.export([...report.selection, report.target.name], control), output.export);
  if (output.json) return JSON.stringify({ ...report, curve }, null, 2);
  if (!output.csv && !output.snippet) return showReport(report, curve);
  for (const note of report.notes) stderr.write(`${stderr.isTTY ? "\r\x1b[K" : ""}- ${safe(note.message)}\n`);
  return (output.csv ? scoresCsv(report) : snippet(report, output.snippet as SnippetId)).trimEnd();
}

async function run(args: string[]): Promise<string> {
  const { file, options, output } = await parse(args);
  if (output.help) return showHelp(await metrics());
  if (output.version) return version;
  if (file === undefined) throw usage("Name a CSV file.");
  const { json, csv, snippet: library, curve } = output;
  if (library !== undefined && !Object.hasOwn(SNIPPETS, library))
    await once("suggest", { name: library, columns: Object.keys(SNIPPETS) });
  if ([json, csv, library].filter(Boolean).length > 1) throw usage("Choose one of --json, --csv and --snippet.");
  if (curve && (csv || library)) throw usage("The curve is printed only in the table, or with --json.");
  if (options.target === undefined && (csv || library || curve || output.export)) throw usage("Name a --target.");
  const control = { onProgress: stderr.isTTY ? drawProgress : undefined };
  const table = await open(await sourceOf(file), { ...options, ...control });
  try {
    if (options.target !== undefined) return await answer(table, output, control);
    const description = await table.describe(control);
    return json ? JSON.stringify(description, null, 2) : showDescription(description);
  } finally {
    table.close();
  }
}

// A reader such as `head` may stop early, which is no failure.
stdout.on("error", (error: NodeJS.ErrnoException) => process.exit(error.code === "EPIPE" ? 0 : 1));

try {
  const text = await run(process.argv.slice(2)).finally(() => stderr.isTTY && stderr.write("\r\x1b[K"));
  stdout.write(`${text}\n`);
} catch (error) {
  const code = error instanceof ImportancesError ? error.code : "internal";
  stderr.write(`importances: ${safe(messageOf(error))} [${code}]\n`);
  process.exitCode = USAGE_CODES.includes(code) ? 2 : 1;
}
