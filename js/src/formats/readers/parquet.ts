// Reads Parquet, a part of one row group at a time.

import {
  type AsyncBuffer,
  type FileMetaData,
  parquetMetadataAsync,
  parquetRead,
  parquetSchema,
  type SchemaElement,
  type SchemaTree,
} from "hyparquet";
import { compressors } from "hyparquet-compressors";
import type { StoredFile } from "../file.js";
import type { Cell, TypedRequest, TypedTable } from "../typed.js";
import { count, noRows, notATable, tooLarge } from "./failure.js";
import { timeText, toCell } from "./values.js";

// These three are judgements.

/** A row group's bytes are held whole, and a browser gives a worker only a few gigabytes. */
const MAX_GROUP_BYTES = 1e9;
/** Runs of one value take no room, so a tiny file can state more cells than could be read in an hour. */
const MAX_CELLS = 2e9;
/** How many cells are decoded at once. Each takes up to 30 bytes. */
const BATCH_CELLS = 4e6;

const ENCRYPTED_SIGNATURE = "PARE";
/** A float32 is told from its neighbours by 6 to 9 significant digits. */
const FLOAT32_DIGITS = [6, 7, 8, 9];
const UNITS_PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

/** A column of the table: a column of the file, or a field of one that is a struct. */
interface Field {
  name: string;
  /** Its column's place in a row, and the keys that lead from that column's value to its own. */
  column: number;
  keys: string[];
  toCell(value: unknown): Cell;
}

export async function openParquet({ file }: TypedRequest): Promise<TypedTable> {
  const signature = new TextDecoder().decode(await file.read(0, ENCRYPTED_SIGNATURE.length));
  if (signature === ENCRYPTED_SIGNATURE) {
    throw notATable("This Parquet file is encrypted. Write it again without encryption, or as CSV.");
  }
  const buffer = asBuffer(file);
  const metadata = await parquetMetadataAsync(buffer);
  const fields = parquetSchema(metadata).children.flatMap(fieldsOf);
  const rows = Number(metadata.num_rows);
  if (rows === 0 || fields.length === 0) throw noRows("The Parquet file");
  checkSize(metadata, rows * fields.length);
  return { facts: { named: true }, rows: rows + 1, batches: () => readBatches(buffer, metadata, fields) };
}

function asBuffer(file: StoredFile): AsyncBuffer {
  return {
    byteLength: file.size,
    async slice(start, end = file.size) {
      // The offsets of a damaged file may be NaN, on which Node's Blob ends the whole process.
      const isWithin = start >= 0 && start <= end && end <= file.size;
      const isWhole = Number.isInteger(start) && Number.isInteger(end);
      if (!isWithin || !isWhole) throw new Error("it refers to bytes that it does not have");
      return (await file.read(start, end)).buffer;
    },
  };
}

function checkSize(metadata: FileMetaData, cells: number): void {
  if (cells > MAX_CELLS) {
    throw tooLarge(`The Parquet file has more than ${count(MAX_CELLS)} cells`, "Write a sample of its rows.");
  }
  if (metadata.row_groups.some((group) => group.total_byte_size > MAX_GROUP_BYTES)) {
    const advice = "Write it with smaller groups: in pandas, to_parquet(row_group_size=100_000).";
    throw tooLarge(`A row group of the Parquet file holds more than ${count(MAX_GROUP_BYTES / 1e6)} MB`, advice);
  }
}

/** A struct gives a field for each of its own, named as in "address.city". A list or a map is one field. */
function fieldsOf({ element, children, path }: SchemaTree, column: number): Field[] {
  const isPlainGroup = children.length > 0 && !element.converted_type && !element.logical_type;
  if (isPlainGroup && element.repetition_type !== "REPEATED") {
    return children.flatMap((child) => fieldsOf(child, column));
  }
  return [{ name: path.join("."), column, keys: path.slice(1), toCell: converterFor(element) }];
}

function converterFor(element: SchemaElement): (value: unknown) => Cell {
  if (element.repetition_type === "REPEATED") return toCell;
  if (element.type === "FLOAT") return (value) => shortestFloat32(value as number);
  if (element.logical_type?.type !== "TIME") return toCell;
  const units = UNITS_PER_MILLISECOND[element.logical_type.unit];
  return (value) => timeText(Number(value) / units);
}

/** Gives 0.1 for the float32 nearest to 0.1, as its CSV would, and not 0.10000000149011612. */
function shortestFloat32(value: number): number {
  for (const digits of FLOAT32_DIGITS) {
    const rounded = Number(value.toPrecision(digits));
    if (Math.fround(rounded) === value) return rounded;
  }
  return value;
}

async function* readBatches(file: AsyncBuffer, metadata: FileMetaData, fields: Field[]): AsyncGenerator<Cell[][]> {
  yield [fields.map(({ name }) => name)];
  const batchRows = Math.ceil(BATCH_CELLS / fields.length);
  let rowStart = 0;
  for (const group of metadata.row_groups) {
    const groupEnd = rowStart + Number(group.num_rows);
    while (rowStart < groupEnd) {
      const rowEnd = Math.min(rowStart + batchRows, groupEnd);
      const rows = await new Promise<unknown[][]>((onComplete, onFailure) => {
        parquetRead({ file, metadata, compressors, rowStart, rowEnd, onComplete }).catch(onFailure);
      });
      yield rows.map((row) => fields.map((field) => cellOf(row, field)));
      rowStart = rowEnd;
    }
  }
}

function cellOf(row: unknown[], field: Field): Cell {
  let value = row[field.column];
  for (const key of field.keys) value = (value as Record<string, unknown> | null | undefined)?.[key];
  return value === null || value === undefined ? undefined : field.toCell(value);
}
