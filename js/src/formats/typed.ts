// Files whose cells have types: workbooks, Parquet and JSON. The engine gets each as the CSV of its table, so that one
// set of rules decides headers, kinds, missing values and sampling for every format.

import type { Note } from "../types.gen.js";
import type { StoredFile } from "./file.js";
import type { TextReader } from "./text.js";

export type TypedFormat = "workbook" | "parquet" | "json";

/** A date is text in ISO 8601, and a missing value is undefined. */
export type Cell = number | string | undefined;

/** What the engine is told about a typed file. wasm/typed.go has the same fields. */
export interface TypedFacts {
  /** Whether the first row is known to hold the names. In a workbook, that is worked out as in CSV. */
  named: boolean;
  /** A workbook's sheets, and the one that is read. That is left out if the one asked for is not among them. */
  sheets?: string[];
  sheet?: string;
  notes?: Note[];
}

/** A table as a format's reader gives it. */
export interface TypedTable {
  facts: TypedFacts;
  /** How many rows `batches` gives. */
  rows: number;
  /** Gives every row from the start, a number of them at a time. */
  batches(): AsyncIterable<Cell[][]> | Iterable<Cell[][]>;
}

/** What a format's reader is given. */
export interface TypedRequest {
  file: StoredFile;
  /** Opens the file as UTF-8 text, from its start. */
  openText(): Promise<TextReader>;
  /** The sheet to read, or "" for that with the main table. */
  sheet: string;
  onProgress(fraction: number): void;
}

/** A typed file that is open. */
export interface TypedFile {
  facts: TypedFacts;
  /** Opens the table as CSV, with numbers written for the option `decimal`. */
  text(decimal: string): TextReader;
  /** Says, once, that the text so far may have been misread, and that another reading will not be. */
  needsRereading(): boolean;
}

/** The entry to the folder `readers`, which only some workers have. */
export type OpenTyped = (format: TypedFormat, request: TypedRequest) => Promise<TypedFile>;
