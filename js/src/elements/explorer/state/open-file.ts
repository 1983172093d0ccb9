import { type Description, ImportancesError, type Options, open, type Table } from "../../../index.js";
import { forColumns, keyOf, readingOptions } from "./request.js";

/** Lets the browser draw and handle input before the work goes on. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

function namesIn({ columns }: Description): Set<string> {
  return new Set(columns.map(({ name }) => name));
}

/** A file, the engine's table of it, and how it was read. */
export class OpenFile {
  readonly blob: Blob;
  /** From the last reading. It holds its place on the page during the next, and goes if that fails. */
  description: Description | undefined;
  #names = new Set<string>();
  /** The reading options that `description` is for. */
  #readingKey: string | undefined;
  #table: Table | undefined;

  constructor(blob: Blob) {
    this.blob = blob;
  }

  /** Only for use once `read` has resolved. */
  get table(): Table {
    return this.#table as Table;
  }

  /** Those of the options that apply to the columns as last read. */
  applicable(options: Options): Options {
    return this.description ? forColumns(options, this.#names) : options;
  }

  isReadWith(options: Options): boolean {
    return this.#readingKey === keyOf(readingOptions(options));
  }

  /** Opens and describes the table, unless that has been done with these options. */
  async read(options: Options): Promise<void> {
    if (this.isReadWith(options)) return;
    try {
      const description = await this.#describeDespiteNames(options);
      // Parsing a wide table's description and first drawing it each take tens of milliseconds.
      await nextTask();
      options.signal?.throwIfAborted();
      this.description = description;
      this.#names = namesIn(description);
      this.#readingKey = keyOf(readingOptions(options));
    } catch (error) {
      if (!options.signal?.aborted) {
        this.description = undefined;
        this.#readingKey = undefined;
      }
      throw error;
    }
  }

  /** Read in another way, the file may lack a column that the options name. Then they apply to those that it has. */
  async #describeDespiteNames(options: Options): Promise<Description> {
    try {
      return await this.#describe(options);
    } catch (error) {
      if (!(error instanceof ImportancesError && error.code === "unknown-column")) throw error;
      const plain = await this.#describe(forColumns(options, new Set()));
      return this.#describe(forColumns(options, namesIn(plain)));
    }
  }

  async #describe(options: Options): Promise<Description> {
    const { signal, onProgress } = options;
    const reading = { ...readingOptions(options), signal, onProgress };
    this.#table ??= await open(this.blob, reading);
    return this.#table.describe(reading);
  }

  /** These columns as CSV, for every row of the file. */
  async export(columns: string[], options: Options): Promise<Blob> {
    // The browser can keep blobs on disk, so a large export need not fit in memory.
    const chunks: Blob[] = [];
    const collector = new WritableStream<Uint8Array>({
      write(chunk) {
        chunks.push(new Blob([chunk as BlobPart]));
      },
    });
    await this.table.export(columns, options).pipeTo(collector);
    return new Blob(chunks, { type: "text/csv" });
  }

  close(): void {
    this.#table?.close();
  }
}
