import { platform } from "#platform";
import { ImportancesError } from "../error.js";
import type { Held, PackedColumn } from "../runtime/protocol.js";

/** A cell. `null`, `undefined` and `NaN` are missing. */
export type Value = number | bigint | string | boolean | Date | null | undefined;

/** A table: a file's bytes or text, an object of columns, or an array of row objects. In Node, also a `file:` URL. */
export type Source =
  | Blob
  | Response
  | URL
  | string
  | ArrayBuffer
  | Uint8Array
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array | string>
  | Readonly<Record<string, ArrayLike<Value>>>
  | ReadonlyArray<object>;

function badSource(message: string): ImportancesError {
  return new ImportancesError("bad-source", message);
}

/** Puts a source in a form that can be read more than once. */
export async function hold(source: Source, signal: AbortSignal | undefined): Promise<Held> {
  if (typeof source === "string") {
    if (/^[^\n\r]*\.(csv|tsv|txt|data|gz)$/i.test(source)) {
      throw badSource(
        "A string is taken as CSV text, and this looks like a file's name. Pass its content, or in Node a file: URL.",
      );
    }
    return { blob: new Blob([source]), decoded: true };
  }
  if (source instanceof Blob || source instanceof URL) return platform.hold(source);
  if (source instanceof Response) {
    if (!source.ok)
      throw badSource(`The server answered ${source.status} for ${source.url}. Check the file's address.`);
    return { blob: await source.blob() };
  }
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return { blob: new Blob([source as BufferSource]) };
  if (Array.isArray(source)) return { columns: packRows(source) };
  if (typeof source !== "object" || source === null) {
    throw badSource("The source must be a file, bytes, a stream, CSV text, an object of columns or an array of rows.");
  }
  if (source instanceof ReadableStream) {
    return { blob: await new Response(source.pipeThrough(new TransformStream(), signal && { signal })).blob() };
  }
  if (Symbol.asyncIterator in source) {
    const parts: Blob[] = [];
    for await (const chunk of source as AsyncIterable<BlobPart>) {
      signal?.throwIfAborted();
      parts.push(new Blob([chunk]));
    }
    return { blob: new Blob(parts) };
  }
  return { columns: Object.entries(source).map(([name, values]) => packColumn(name, values as ArrayLike<Value>)) };
}

function packRows(rows: unknown[]): PackedColumn[] {
  const columns = new Map<string, Value[]>();
  rows.forEach((row, at) => {
    if (typeof row !== "object" || row === null || Array.isArray(row)) {
      throw badSource(`Row ${at} is not an object. Give each row as { column: value }.`);
    }
    for (const name of Object.keys(row)) {
      let values = columns.get(name);
      if (!values) {
        values = new Array<Value>(rows.length);
        columns.set(name, values);
      }
      values[at] = (row as Record<string, Value>)[name];
    }
  });
  return Array.from(columns, ([name, values]) => packColumn(name, values));
}

function isGap(value: Value): boolean {
  return value === null || value === undefined || Number.isNaN(value instanceof Date ? value.getTime() : value);
}

/** Numbers and dates go as they are. Anything else goes as labels, which the engine reads like a file's cells. */
export function packColumn(name: string, cells: ArrayLike<Value>): PackedColumn {
  if (ArrayBuffer.isView(cells) && typeof cells[0] !== "bigint") {
    return { name, kind: "numeric", values: new Float64Array(cells as ArrayLike<number>) };
  }
  if (typeof cells !== "object" || typeof cells?.length !== "number") {
    throw badSource(`Column ${JSON.stringify(name)} is not an array. Give each column as an array of values.`);
  }
  const all = Array.from(cells);
  for (const [kind, type, unit] of [
    ["numeric", (value: Value) => typeof value === "number" || typeof value === "bigint", 1],
    ["date", (value: Value) => value instanceof Date, 1000],
  ] as const) {
    if (all.every((value) => type(value) || isGap(value))) {
      return { name, kind, values: new Float64Array(all.map((value) => Number(value ?? Number.NaN) / unit)) };
    }
  }
  const codes = new Map<string, number>();
  const values = new Int32Array(all.length);
  all.forEach((value, row) => {
    if (isGap(value)) {
      values[row] = -1;
      return;
    }
    const label = value instanceof Date ? value.toISOString() : String(value);
    if (!codes.has(label)) codes.set(label, codes.size);
    values[row] = codes.get(label) as number;
  });
  return { name, kind: "categorical", values, levels: [...codes.keys()] };
}
