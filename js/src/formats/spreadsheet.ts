// Writes CSV that is meant for a spreadsheet, in which a user's text must stay text.

import { csvFormatValue } from "d3-dsv";

export type Cell = string | number | boolean | null | undefined;

/** Tells Excel that a CSV file is in UTF-8. */
export const BYTE_ORDER_MARK = "\ufeff";

/**
 * The places where a formula could start (OWASP, "CSV Injection"), in full-width characters too. A spreadsheet that
 * expects another separator ignores our quotes, and starts a cell after any semicolon, tab or line break.
 */
const FORMULA_START = /^(?=[\t\r\n])|(?<=^|[;\t\r\n])(?=(?:(?![\t\r\n])[\s\p{C}"])*[=+\-@＝＋－＠])/gu;

/** Text that is no formula and has no separator: a number, or what words and ISO dates are made of in ASCII. */
const PLAIN = /^(?:-?\d+(?:\.\d+)?(?:e[+-]\d+)?|\w[\w.:-]*|)$/;

/** Text that would be a formula gets an apostrophe in front. Numbers keep their full precision. */
export function spreadsheetCsv(rows: Cell[][]): string {
  // A row of one empty cell is quoted, since readers skip a blank line.
  return rows.map((row) => `${row.map(formatCell).join(",") || '""'}\n`).join("");
}

function formatCell(cell: Cell): string {
  if (typeof cell !== "string") return String(cell ?? "");
  if (PLAIN.test(cell)) return cell;
  // CSV needs quotes around fewer cells than this, but some spreadsheets also start a cell at a semicolon or a tab.
  return quote(cell.replace(FORMULA_START, "'"));
}

/** d3 cannot be told to quote, but does so for text with a comma. So one is put in front, and taken out again. */
function quote(text: string): string {
  return csvFormatValue(`,${text}`).replace(",", "");
}
