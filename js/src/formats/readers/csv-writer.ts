// Writes a typed table as the CSV that the engine reads, such that no number can be taken for another.

import type { Bytes } from "../file.js";
import type { TextReader } from "../text.js";
import type { Cell, TypedFacts, TypedFile, TypedTable } from "../typed.js";

/** The length at which a chunk is handed on. It is a judgement: longer ones take fewer calls and more memory. */
const CHUNK_CHARACTERS = 1 << 18;

/** A number such as 1.234, whose point would separate thousands in a file with decimal commas. */
const AMBIGUOUS_NUMBER = /^-?[1-9]\d{0,2}\.\d{3}$/;
/** Text that may be a number with a decimal comma, with any currency or unit around it. */
const COMMA_NUMBER = /^[^,]*,\d+[^,]*$/;
/** Beside what RFC 4180 names, this has the signs that start a comment, and the backslash that may escape a quote. */
const NEEDS_QUOTES = /[",\r\n\\]|^#|^\/\//;

/**
 * Numbers are written in their shortest exact form, as in the table's own CSV. Only if the table also has text such as
 * "1,5", which may set the engine on decimal commas, is 1.234 written as 1.2340, which has one reading.
 */
export class CsvWriter implements TypedFile {
  readonly facts: TypedFacts;
  readonly #table: TypedTable;
  readonly #fail: (cause: unknown) => never;
  #hasCommaNumbers = false;
  #wroteAmbiguousNumber = false;

  constructor(table: TypedTable, fail: (cause: unknown) => never) {
    this.facts = table.facts;
    this.#table = table;
    this.#fail = fail;
  }

  text(decimal: string): TextReader {
    const reader: TextReader = {
      size: 0,
      read: async () => (await chunks.next().catch(this.#fail)).value,
      close: () => void chunks.return(undefined),
    };
    const chunks = this.#chunks(decimal, reader);
    return reader;
  }

  needsRereading(): boolean {
    if (!this.#hasCommaNumbers || !this.#wroteAmbiguousNumber) return false;
    this.#wroteAmbiguousNumber = false;
    return true;
  }

  /** Gives the text, and with its first chunk sets the reader's size, as that chunk's rows suggest it. */
  async *#chunks(decimal: string, reader: TextReader): AsyncGenerator<Bytes, undefined> {
    const encoder = new TextEncoder();
    let chunk = "";
    let rows = 0;
    for await (const batch of this.#table.batches()) {
      for (const row of batch) {
        chunk += this.#line(row, decimal);
        rows++;
        if (chunk.length < CHUNK_CHARACTERS) continue;
        const bytes = encoder.encode(chunk);
        reader.size ||= Math.round((bytes.length / rows) * this.#table.rows);
        yield bytes;
        chunk = "";
      }
    }
    yield encoder.encode(chunk);
  }

  #line(row: Cell[], decimal: string): string {
    let line = "";
    for (let column = 0; column < row.length; column++) {
      const cell = row[column];
      if (column > 0) line += ",";
      if (typeof cell === "number") line += this.#number(cell, decimal);
      else if (cell) line += this.#label(cell);
    }
    // A row of one empty cell is quoted, to tell it from a blank line.
    return line === "" && row.length === 1 ? '""\n' : `${line}\n`;
  }

  #number(value: number, decimal: string): string {
    if (Number.isNaN(value)) return "";
    const text = String(value);
    if (Number.isInteger(value) && !text.includes(".")) return text;
    if (decimal === ",") return `"${text.replace(".", ",")}"`;
    if (decimal === "." || !AMBIGUOUS_NUMBER.test(text)) return text;
    if (this.#hasCommaNumbers) return `${text}0`;
    this.#wroteAmbiguousNumber = true;
    return text;
  }

  #label(given: string): string {
    // The engine takes a NUL for a sign of binary data.
    const text = given.includes("\0") ? given.replaceAll("\0", "\ufffd") : given;
    if (!NEEDS_QUOTES.test(text)) return text;
    this.#hasCommaNumbers ||= isCommaNumber(text);
    return `"${text.replaceAll('"', '""')}"`;
  }
}

/** A judgement: no number with its unit is longer, and testing longer text would take time. */
const MAX_NUMBER_CHARACTERS = 64;

function isCommaNumber(text: string): boolean {
  return text.length <= MAX_NUMBER_CHARACTERS && COMMA_NUMBER.test(text);
}
