// Reads JSON records as rows. A first pass finds the columns, since any record may bring a new key.

import type { Cell, TypedRequest, TypedTable } from "../typed.js";
import { count, noRows, notATable, tooLarge } from "./failure.js";
import { ADVICE_RECORDS, keyPositions, parseRecord, recordTexts } from "./json-records.js";
import { toCell } from "./values.js";

type JsonObject = Record<string, unknown>;

/** The same as for CSV. */
const MAX_COLUMNS = 100_000;
/** A judgement: objects that lie deeper are kept as JSON text, which also spares a worker's small stack. */
const MAX_DEPTH = 8;
/** A judgement: records that each have keys of their own would make a huge table of nearly all missing values. */
const MAX_CELLS_PER_VALUE = 1000;
/** A judgement: how many records of a list that is already in memory become rows at a time. */
const WRAPPED_BATCH = 100;

/** A key of the records, or of an object within them. */
interface Key {
  /** Whether some record has a value here that is neither null nor an object. */
  hasValue: boolean;
  children: Map<string, Key>;
}

/** Gathers the keys of all records, in the order in which they first occur. */
class KeyFinder {
  readonly root: Key = { hasValue: false, children: new Map() };
  records = 0;
  values = 0;
  #keys = 0;
  /** The record at hand, and the places of its keys once they are needed. */
  #text = "";
  #positions: Map<string, number> | undefined;

  /** `text` is the JSON in which the record stands. */
  add(record: JsonObject, text: string): void {
    if (text !== this.#text) this.#positions = undefined;
    this.#text = text;
    this.records++;
    this.#addObject(record, this.root, 1);
  }

  #addObject(object: JsonObject, parent: Key, depth: number): void {
    const names = Object.keys(object);
    const fresh = names.filter((name) => !parent.children.has(name));
    if (fresh.length > 0) this.#addKeys(fresh, parent);
    this.values += names.length;
    for (const name of names) {
      const key = parent.children.get(name) as Key;
      const value = object[name];
      if (isFlattened(value, depth)) this.#addObject(value, key, depth + 1);
      else key.hasValue ||= value !== null;
    }
  }

  #addKeys(names: string[], parent: Key): void {
    this.#keys += names.length;
    if (this.#keys > MAX_COLUMNS) {
      throw tooLarge(`The JSON has more than ${count(MAX_COLUMNS)} different keys`, ADVICE_RECORDS);
    }
    if (names.some((name) => /^\d+$/.test(name))) {
      this.#positions ??= keyPositions(this.#text);
      const positions = this.#positions;
      names.sort((a, b) => Number(positions.get(a)) - Number(positions.get(b)));
    }
    for (const name of names) parent.children.set(name, { hasValue: false, children: new Map() });
  }
}

export async function openJson({ openText, onProgress }: TypedRequest): Promise<TypedTable> {
  let finder = new KeyFinder();
  let latest = "";
  for await (const { texts, fraction } of recordTexts(await openText())) {
    for (latest of texts) finder.add(parseRecord(latest, finder.records + 1), latest);
    onProgress(fraction);
  }
  const wrapped = finder.records === 1 ? wrappedRecords(parseRecord(latest, 1)) : undefined;
  if (wrapped) {
    finder = new KeyFinder();
    for (const record of wrapped) finder.add(record, latest);
  }
  const paths = columnPaths(finder.root, []);
  if (paths.length === 0) throw noRows("The JSON file");
  if (finder.records === 1) throw notATable(`This JSON holds only one object, so it is no table. ${ADVICE_RECORDS}`);
  if (finder.records * paths.length > MAX_CELLS_PER_VALUE * finder.values) {
    throw notATable(`The records of this JSON have almost no keys in common, so they are no table. ${ADVICE_RECORDS}`);
  }

  async function* batches(): AsyncGenerator<Cell[][]> {
    yield [paths.map((path) => path.join("."))];
    if (wrapped) {
      for (let at = 0; at < wrapped.length; at += WRAPPED_BATCH) {
        yield wrapped.slice(at, at + WRAPPED_BATCH).map((record) => rowOf(record, paths));
      }
      return;
    }
    let number = 0;
    for await (const { texts } of recordTexts(await openText())) {
      yield texts.map((text) => rowOf(parseRecord(text, ++number), paths));
    }
  }
  return { facts: { named: true }, rows: finder.records + 1, batches };
}

/** Gives the list of records in an object such as {"data": [...]}, which is how web services answer. */
function wrappedRecords(wrapper: JsonObject): JsonObject[] | undefined {
  const lists = recordLists(wrapper, []);
  if (lists.length <= 1) return lists[0]?.records;
  const [first, second] = lists.map(({ path }) => JSON.stringify(path.join(".")));
  throw notATable(
    `This JSON holds several lists, such as ${first} and ${second}. Save the one that you want by itself.`,
  );
}

function recordLists(object: JsonObject, above: string[]): { path: string[]; records: JsonObject[] }[] {
  return Object.entries(object).flatMap(([name, value]) => {
    const path = [...above, name];
    if (isFlattened(value, path.length)) return recordLists(value, path);
    const isList = Array.isArray(value) && value.length > 1 && value.every((item) => isFlattened(item, 0));
    return isList ? [{ path, records: value }] : [];
  });
}

/** Whether a value is an object whose keys become columns, such as "address.city". */
function isFlattened(value: unknown, depth: number): value is JsonObject {
  return depth < MAX_DEPTH && typeof value === "object" && value !== null && !Array.isArray(value);
}

/** Lists, for each column, the keys that lead to its value. A key that only holds objects or null has no column. */
function columnPaths(parent: Key, path: string[]): string[][] {
  return [...parent.children].flatMap(([name, key]) => {
    const own = [...path, name];
    const below = columnPaths(key, own);
    return key.hasValue || below.length === 0 ? [own, ...below] : below;
  });
}

function rowOf(record: JsonObject, paths: string[][]): Cell[] {
  return paths.map((path) => {
    let value: unknown = record;
    for (const name of path) {
      if (!isFlattened(value, 0) || !Object.hasOwn(value, name)) return undefined;
      value = value[name];
    }
    return isFlattened(value, path.length) ? undefined : toCell(value);
  });
}
