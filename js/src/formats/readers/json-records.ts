// Cuts a stream of JSON into its records, which are the objects of one array, or objects that follow each other.
// JSON.parse does the rest, so that a file of any size is read one record at a time.

import { ImportancesError, messageOf } from "../../error.js";
import type { TextReader } from "../text.js";
import { count, notATable, tooLarge } from "./failure.js";

/** The same as for a row of CSV. */
const MAX_RECORD_CHARACTERS = 64 << 20;

export const ADVICE_RECORDS =
  'Save it as a list with an object for each row, or as JSON lines: in pandas, to_json(orient="records").';

/** Finds where records start and end, in text that comes in chunks. */
class RecordSplitter {
  /** Whether the records are in an array, and whether that has ended. */
  #inArray = false;
  #arrayEnded = false;
  #found = 0;
  /** How many brackets of the record under way are open, and its text in earlier chunks. */
  #depth = 0;
  #earlier = "";
  #inString = false;
  #afterBackslash = false;

  /** Gives the text of the records that end in this chunk. */
  split(chunk: string): string[] {
    const records: string[] = [];
    let start = 0;
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at] as string;
      if (this.#depth === 0) {
        start = at;
        this.#betweenRecords(character);
      } else if (this.#endsRecord(character)) {
        records.push(this.#earlier + chunk.slice(start, at + 1));
        this.#earlier = "";
        this.#found++;
      }
    }
    if (this.#depth > 0) this.#earlier += chunk.slice(start);
    if (this.#earlier.length > MAX_RECORD_CHARACTERS) {
      throw tooLarge(`Record ${count(this.#found + 1)} of the JSON is longer than 64 MB`, ADVICE_RECORDS);
    }
    return records;
  }

  end(): void {
    const isOpen = this.#depth > 0 || (this.#inArray && !this.#arrayEnded);
    if (isOpen) throw new Error(`record ${count(this.#found + 1)} or the list never ends`);
  }

  #betweenRecords(character: string): void {
    if (" \t\r\n,".includes(character)) return;
    const isInList = this.#inArray && !this.#arrayEnded;
    if (character === "{") {
      this.#depth = 1;
    } else if (character === "[" && !isInList) {
      this.#inArray = true;
      this.#arrayEnded = false;
    } else if (character === "]" && isInList) {
      this.#arrayEnded = true;
    } else {
      throw notATable(`Record ${count(this.#found + 1)} of the JSON is not an object. ${ADVICE_RECORDS}`);
    }
  }

  #endsRecord(character: string): boolean {
    if (this.#afterBackslash) this.#afterBackslash = false;
    else if (character === '"') this.#inString = !this.#inString;
    else if (this.#inString) this.#afterBackslash = character === "\\";
    else if (character === "{" || character === "[") this.#depth++;
    else if (character === "}" || character === "]") this.#depth--;
    return this.#depth === 0;
  }
}

/** Gives the text of each record, some at a time, with the fraction of the file that is done. */
export async function* recordTexts(reader: TextReader): AsyncGenerator<{ texts: string[]; fraction: number }> {
  const splitter = new RecordSplitter();
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let bytes = 0;
  try {
    for (let chunk = await reader.read(); chunk; chunk = await reader.read()) {
      bytes += chunk.length;
      const fraction = reader.size > 0 ? Math.min(bytes / reader.size, 1) : 0;
      yield { texts: splitter.split(decode(decoder, chunk)), fraction };
    }
    splitter.end();
  } finally {
    reader.close();
  }
}

function decode(decoder: TextDecoder, chunk: Uint8Array): string {
  try {
    return decoder.decode(chunk, { stream: true });
  } catch {
    const advice = "Set encoding to the one that it is in, such as windows-1252, or save it as UTF-8.";
    throw new ImportancesError("encoding", `The JSON is not valid UTF-8. ${advice}`);
  }
}

/** A string, with the colon after it if it is a key; or a number or word. Each matches whole. */
const TOKEN = /("[^"\\]*(?:\\.[^"\\]*)*")(\s*:)?|[-+.\w]+/g;
/** What JSON.parse would round or refuse: whole numbers past float64's digits, and Python's words for numbers. */
const UNSAFE_TOKEN = /^-?(?:\d{16,}|NaN|Infinity)$/;
const MAY_HAVE_UNSAFE_TOKEN = /[:,[]\s*-?(?:\d{16}|NaN|Infinity)/;

/** Parses a record. `number` counts from 1. */
export function parseRecord(text: string, number: number): Record<string, unknown> {
  const quoteIfUnsafe = (token: string): string => (UNSAFE_TOKEN.test(token) ? `"${token}"` : token);
  try {
    return JSON.parse(MAY_HAVE_UNSAFE_TOKEN.test(text) ? text.replace(TOKEN, quoteIfUnsafe) : text);
  } catch (cause) {
    const message = `Record ${count(number)} is not valid JSON (${messageOf(cause)}). Mend it, or remove it.`;
    throw new ImportancesError("unreadable", message);
  }
}

/** Gives where each key first stands in a record. A parsed object has lost that: it lists keys such as "2020" first. */
export function keyPositions(text: string): Map<string, number> {
  const positions = new Map<string, number>();
  for (const match of text.matchAll(TOKEN)) {
    const [, quoted, colon] = match;
    if (!quoted || !colon) continue;
    const key: string = JSON.parse(quoted);
    if (!positions.has(key)) positions.set(key, match.index);
  }
  return positions;
}
