// Typed columns: the form in which a table that is not text reaches the engine.

import { ImportancesError } from "../error.js";
import type { Kind } from "../types.gen.js";

/** A cell. `null`, `undefined` and `NaN` are missing. */
export type Value = number | bigint | string | boolean | Date | null | undefined;

export interface PackedColumn {
  name: string;
  kind: Kind;
  /** Indexes into `levels` (-1 if missing), or else numbers (NaN if missing). A date is in seconds since 1970. */
  values: Int32Array<ArrayBuffer> | Float64Array<ArrayBuffer>;
  /** The different labels of a categorical column. */
  levels?: string[];
}

export const MILLISECONDS_PER_SECOND = 1000;
const MISSING_CODE = -1;

/** Packs an array of row objects. A row that lacks a key has a missing value there. */
export function packRows(rows: readonly unknown[]): PackedColumn[] {
  const columns = new Map<string, Value[]>();
  rows.forEach((row, index) => {
    if (!isRecord(row)) {
      throw new ImportancesError("bad-source", `Row ${index} is not an object. Give each row as { column: value }.`);
    }
    for (const name of Object.keys(row)) {
      let cells = columns.get(name);
      if (!cells) {
        cells = new Array<Value>(rows.length);
        columns.set(name, cells);
      }
      cells[index] = row[name];
    }
  });
  return Array.from(columns, ([name, cells]) => packColumn(name, cells));
}

/** Packs an object that has an array for each column. */
export function packColumns(columns: Readonly<Record<string, ArrayLike<Value>>>): PackedColumn[] {
  return Object.entries(columns).map(([name, cells]) => packColumn(name, cells));
}

/** Numbers and dates go as they are. Anything else goes as labels, which the engine reads like a file's cells. */
function packColumn(name: string, given: ArrayLike<Value>): PackedColumn {
  if (isTypedNumbers(given)) return { name, kind: "numeric", values: new Float64Array(given) };
  if (!isArrayLike(given)) {
    const message = `Column ${JSON.stringify(name)} is not an array. Give each column as an array of values.`;
    throw new ImportancesError("bad-source", message);
  }
  const cells = Array.from(given);
  if (cells.every((cell) => isNumber(cell) || isMissing(cell))) {
    return { name, kind: "numeric", values: new Float64Array(cells.map(toNumber)) };
  }
  if (cells.every((cell) => cell instanceof Date || isMissing(cell))) {
    const seconds = cells.map((cell) => toNumber(cell) / MILLISECONDS_PER_SECOND);
    return { name, kind: "date", values: new Float64Array(seconds) };
  }
  return packLabels(name, cells);
}

/** Numbers the labels in the order in which they first occur. */
function packLabels(name: string, cells: Value[]): PackedColumn {
  const codes = new Map<string, number>();
  const values = new Int32Array(cells.length).fill(MISSING_CODE);
  cells.forEach((cell, row) => {
    if (isMissing(cell)) return;
    const label = cell instanceof Date ? cell.toISOString() : String(cell);
    let code = codes.get(label);
    if (code === undefined) {
      code = codes.size;
      codes.set(label, code);
    }
    values[row] = code;
  });
  return { name, kind: "categorical", values, levels: [...codes.keys()] };
}

function isRecord(row: unknown): row is Record<string, Value> {
  return typeof row === "object" && row !== null && !Array.isArray(row);
}

function isArrayLike(cells: ArrayLike<Value>): boolean {
  return typeof cells === "object" && typeof cells?.length === "number";
}

/** Whether the cells are a typed array that a Float64Array can be made from, which one of bigints is not. */
function isTypedNumbers(cells: ArrayLike<Value>): cells is ArrayLike<number> & ArrayBufferView {
  return ArrayBuffer.isView(cells) && typeof cells[0] !== "bigint";
}

function isNumber(cell: Value): boolean {
  return typeof cell === "number" || typeof cell === "bigint";
}

function isMissing(cell: Value): boolean {
  if (cell instanceof Date) return Number.isNaN(cell.getTime());
  return cell === null || cell === undefined || Number.isNaN(cell);
}

function toNumber(cell: Value): number {
  return Number(cell ?? Number.NaN);
}
