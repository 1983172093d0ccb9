// The command: importances FILE [--target NAME] [options]

import { version } from "../../../package.json";
import { ImportancesError, messageOf } from "../error.js";
import { metrics, open, type SnippetId, scoresCsv, snippet, type Table } from "../index.js";
import { saveNewFile, sourceOf, writeFailure } from "./files.js";
import { showHelp } from "./help.js";
import { showNotes } from "./notes.js";
import { type Command, checkOutput, parseCommand, usageError } from "./parse.js";
import { eraseProgress, onProgress } from "./progress.js";
import { printable } from "./terminal.js";
import { showDescription, showReport } from "./text.js";

const EXIT = { done: 0, badInput: 1, badUsage: 2 };
/** The codes of the errors that are the fault of the arguments, not of the file. */
const USAGE_CODES = ["usage", "bad-option", "unknown-option", "unknown-metric", "unknown-column", "unknown-sheet"];

/** Returns the text for standard output. */
async function run(args: string[]): Promise<string> {
  const command = await parseCommand(args);
  const { file, options, output } = command;
  if (output.help) return showHelp(await metrics());
  if (output.version) return version;
  if (file === undefined) throw usageError("Name a file.");
  await checkOutput(command);

  const table = await open(await sourceOf(file), { ...options, onProgress });
  try {
    if (options.target === undefined) return await describe(table, command);
    return await rank(table, command);
  } finally {
    table.close();
  }
}

async function describe(table: Table, { options, output }: Command): Promise<string> {
  const description = await table.describe({ onProgress });
  return output.json ? showJson(description) : showDescription(description, { ...options });
}

async function rank(table: Table, { options, output }: Command): Promise<string> {
  const report = await table.rank({ onProgress });
  const curve = output.curve ? await table.curve({ onProgress }) : undefined;
  if (output.export) {
    const columns = [...report.selection, report.target.name];
    await saveNewFile(table.export(columns, { onProgress, clean: output.clean }), output.export);
  }
  if (output.json) return showJson({ ...report, curve });
  if (!output.csv && !output.snippet) return showReport(report, curve, { ...options });

  // Scores and code are for another program to read, so the notes go to standard error.
  if (report.notes.length > 0) {
    eraseProgress();
    process.stderr.write(`${showNotes(report.notes, { ...options })}\n`);
  }
  if (output.csv) return scoresCsv(report).trimEnd();
  if (output.clean) return snippet(report, output.snippet as SnippetId, output.export).trimEnd();
  eraseProgress();
  process.stderr.write("The program reads the clean export. To write that too, add --export FILE --clean.\n");
  return snippet(report, output.snippet as SnippetId).trimEnd();
}

function showJson(value: object): string {
  return JSON.stringify(value, null, 2);
}

function printError(error: unknown): void {
  const code = error instanceof ImportancesError ? error.code : "internal";
  process.stderr.write(`importances: ${printable(messageOf(error))} [${code}]\n`);
  process.exitCode = USAGE_CODES.includes(code) ? EXIT.badUsage : EXIT.badInput;
}

process.stdout.on("error", (error: NodeJS.ErrnoException) => {
  // A reader such as `head` may stop early, which is no failure.
  if (error.code === "EPIPE") process.exit(EXIT.done);
  printError(writeFailure("The output", error));
  process.exit();
});

try {
  const text = await run(process.argv.slice(2)).finally(eraseProgress);
  process.stdout.write(`${text}\n`);
} catch (error) {
  printError(error);
}
