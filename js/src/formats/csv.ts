// Writes typed columns as CSV. The engine reads CSV, and copies a file's own cells when it exports them.

// Only d3's format functions may be used: its parser calls `new Function`, which a strict content policy forbids.
import { csvFormatRow } from "d3-dsv";
import { ImportancesError } from "../error.js";
import { MILLISECONDS_PER_SECOND, type PackedColumn } from "./columns.js";

/** The length at which a chunk is sent. It is a judgement: longer chunks hold up the caller's thread for longer. */
const CHUNK_CHARACTERS = 65_536;

/** Streams the named columns in the table's order. If a name is unknown, the stream fails when it is read. */
export function writeColumns(table: PackedColumn[], names: readonly string[]): ReadableStream<Uint8Array> {
  const columns = table.filter((column) => names.includes(column.name));
  const header = columns.map((column) => column.name);
  const unknown = names.find((name) => !header.includes(name));
  const rows = table[0]?.values.length ?? 0;
  let row = 0;
  return new ReadableStream({
    pull(controller) {
      if (unknown !== undefined) {
        throw new ImportancesError("unknown-column", `There is no column ${JSON.stringify(unknown)}.`);
      }
      let chunk = row === 0 ? line(header) : "";
      while (row < rows && chunk.length < CHUNK_CHARACTERS) {
        chunk += line(columns.map((column) => cellText(column, row)));
        row++;
      }
      controller.enqueue(new TextEncoder().encode(chunk));
      if (row === rows) controller.close();
    },
  });
}

function line(cells: string[]): string {
  // A row of one empty cell is quoted, since readers skip a blank line.
  return `${csvFormatRow(cells) || '""'}\n`;
}

/** A missing value is an empty cell. */
function cellText({ kind, values, levels }: PackedColumn, row: number): string {
  const value = values[row] as number;
  if (levels) return levels[value] ?? "";
  if (Number.isNaN(value)) return "";
  if (kind === "date") return new Date(Math.round(value * MILLISECONDS_PER_SECOND)).toISOString();
  return String(value);
}
