import { type Description, type Options, open, type Table } from "../../../index.js";
import { readingOptions } from "./request.js";

/** Lets the browser draw and handle input before the work goes on. */
function nextTask(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** A file, the engine's table of it, and how it was read. */
export class OpenFile {
  readonly blob: Blob;
  /** Undefined until the file has been read, and whenever it must be read again. */
  description: Description | undefined;
  #table: Table | undefined;

  constructor(blob: Blob) {
    this.blob = blob;
  }

  /** Only for use once `read` has resolved. */
  get table(): Table {
    return this.#table as Table;
  }

  /** Opens and describes the table, as far as that has not been done. */
  async read(options: Options): Promise<void> {
    const { signal, onProgress } = options;
    this.#table ??= await open(this.blob, { ...readingOptions(options), signal, onProgress });
    if (this.description) return;
    const description = await this.#table.describe(options);
    // Parsing a wide table's description and first drawing it each take tens of milliseconds.
    await nextTask();
    signal?.throwIfAborted();
    this.description = description;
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
