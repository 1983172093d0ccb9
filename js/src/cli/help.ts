import type { Metric } from "../types.gen.js";
import { FLAG_GROUPS, synopsis } from "./flags.js";
import { alignColumns } from "./terminal.js";

const INTRODUCTION = `Usage: importances FILE [--target NAME] [options]

Ranks the columns of a table by what they tell about the target. FILE is CSV or JSON, which may be
gzipped, an .xlsx workbook, Parquet, or - for standard input.
In a list, write a comma that is part of a name as \\,`;

const EXIT_STATUS = "Exit status: 0 done, 1 bad input, 2 bad usage.";

export function showHelp(metrics: Metric[]): string {
  const flagSections = Object.entries(FLAG_GROUPS).map(([heading, flags]) => {
    const rows = Object.entries(flags).map(([name, { help }]) => [synopsis(name), help]);
    return section(heading, rows);
  });
  const metricRows = metrics.map(({ id, title }) => [id, title]);
  return [INTRODUCTION, ...flagSections, section("Metrics", metricRows), EXIT_STATUS].join("\n\n");
}

function section(heading: string, rows: string[][]): string {
  // An empty first column indents the rest.
  const indented = rows.map((row) => ["", ...row]);
  return `${heading}:\n${alignColumns(indented, ["left", "left", "left"])}`;
}
