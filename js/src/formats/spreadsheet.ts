// Writes CSV that is meant for a spreadsheet, in which a user's text must stay text.

import { csvFormatValue } from "d3-dsv";

export type Cell = string | number | boolean | null | undefined;

/** How a spreadsheet formula starts, in full-width characters too (OWASP, "CSV Injection"). */
const FORMULA = /^(?:[\t\r\n]|[\s\p{C}]*[=+\-@＝＋－＠])/u;

/** Text in which no spreadsheet finds a separator: only ASCII letters, digits and underscores. */
const PLAIN = /^\w*$/;

/** Text that would be a formula gets an apostrophe in front. Numbers keep their full precision. */
export function spreadsheetCsv(rows: Cell[][]): string {
  return rows.map((row) => `${row.map(formatCell).join(",")}\n`).join("");
}

function formatCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  if (PLAIN.test(cell)) return cell;
  // CSV needs quotes around fewer cells than this, but some spreadsheets also start a cell at a semicolon or a tab.
  return quote(FORMULA.test(cell) ? `'${cell}` : cell);
}

/** d3 cannot be told to quote, but does so for text with a comma. So one is put in front, and taken out again. */
function quote(text: string): string {
  return csvFormatValue(`,${text}`).replace(",", "");
}
