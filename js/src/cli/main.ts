import { createReadStream } from "node:fs";
import { stat } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { version } from "../../../package.json";
import { ImportancesError, messageOf } from "../error.js";
import { metrics, open, type Progress, type Source } from "../index.js";
import { parse, usage } from "./flags.js";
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

async function run(args: string[]): Promise<string> {
  const { file, options, output } = await parse(args);
  if (output.help) return showHelp(await metrics());
  if (output.version) return version;
  if (file === undefined) throw usage("Name a CSV file.");
  const onProgress = stderr.isTTY ? drawProgress : undefined;
  const table = await open(await sourceOf(file), { ...options, onProgress });
  try {
    if (options.target === undefined) {
      const description = await table.describe({ onProgress });
      return output.json ? JSON.stringify(description, null, 2) : showDescription(description);
    }
    const report = await table.rank({ onProgress });
    return output.json ? JSON.stringify(report, null, 2) : showReport(report);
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
