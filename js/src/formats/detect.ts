// Tells a file's format by its first bytes, never by its name.

import { ImportancesError } from "../error.js";
import { START_BYTES, type StoredFile } from "./file.js";
import { isGzip } from "./gzip.js";
import type { TextReader } from "./text.js";
import type { TypedFormat } from "./typed.js";

const ZIP = "PK\x03\x04";
/** Microsoft's compound file, which holds an old workbook, or a new one that is encrypted. */
const COMPOUND_FILE = "\xd0\xcf\x11\xe0";
/** The signature of a plain or an encrypted file, and then binary data, unlike a column named PAR1 or PARENT. */
const PARQUET = /^PAR[1E](?![\t\n\r -\x7e]{8})./s;
/** After any byte order mark: an object's first key, a list of objects or of lists, or an empty list. */
const JSON_START = /^(?:\xef\xbb\xbf)?\s*(?:\{\s*["}]|\[\s*(?:\{|\[\s*["\d-]|\]\s*$))/;

/** Gives the format, or undefined for a file that the engine is to read as text. */
export async function detectFormat(
  file: StoredFile,
  openText: () => Promise<TextReader>,
): Promise<TypedFormat | undefined> {
  const start = asCharacters(await file.read(0, Math.min(START_BYTES, file.size)));
  if (start.startsWith(ZIP)) return "workbook";
  if (PARQUET.test(start)) return "parquet";
  if (start.startsWith(COMPOUND_FILE)) {
    const message =
      "This file is an old Excel workbook (.xls), or one that is protected by a password. " +
      "Open it, and save it as .xlsx without a password, or as CSV.";
    throw new ImportancesError("not-text", message);
  }

  const text = (await isGzip(file)) ? await startOfText(await openText()) : start;
  if (text.startsWith(ZIP) || PARQUET.test(text)) {
    throw new ImportancesError("not-text", "This file is a workbook or Parquet file inside gzip. Decompress it first.");
  }
  return JSON_START.test(text) ? "json" : undefined;
}

async function startOfText(reader: TextReader): Promise<string> {
  let start = "";
  while (start.length < START_BYTES) {
    const chunk = await reader.read();
    if (!chunk) break;
    start += asCharacters(chunk.subarray(0, START_BYTES));
  }
  reader.close();
  return start;
}

/** Makes one character of each byte. */
function asCharacters(bytes: Uint8Array): string {
  return String.fromCharCode(...bytes);
}
