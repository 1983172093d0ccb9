import { ImportancesError } from "../error.js";
import type { PackedColumn } from "../runtime/protocol.js";

/** Quotes a cell if RFC 4180 needs it. */
export function csvField(text: string): string {
  return /[",\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

function cell({ kind, values, levels }: PackedColumn, row: number): string {
  const value = values[row] as number;
  if (levels) return csvField(levels[value] ?? "");
  if (Number.isNaN(value)) return "";
  return kind === "date" ? new Date(Math.round(1000 * value)).toISOString() : String(value);
}

/** Streams columns that came as arrays, and so have no file to be copied from. */
export function writeColumns(all: PackedColumn[], names: readonly string[]): ReadableStream<Uint8Array> {
  const columns = all.filter(({ name }) => names.includes(name));
  const unknown = names.find((name) => !columns.some((column) => column.name === name));
  const rows = all[0]?.values.length ?? 0;
  const line = (cells: string[]): string => `${cells.join(",") || '""'}\n`;
  let row = 0;
  return new ReadableStream({
    pull(stream) {
      if (unknown !== undefined)
        throw new ImportancesError("unknown-column", `There is no column ${JSON.stringify(unknown)}.`);
      let text = row === 0 ? line(columns.map(({ name }) => csvField(name))) : "";
      for (; row < rows && text.length < 1 << 16; row++) text += line(columns.map((column) => cell(column, row)));
      stream.enqueue(new TextEncoder().encode(text));
      if (row === rows) stream.close();
    },
  });
}
