// The two forms in which the engine takes a source: typed columns, or a stream of text. The choice of a reader for
// a source is made here, in the worker, and nowhere else.

import { ImportancesError } from "../../error.js";
import type { PackedColumn } from "../../formats/columns.js";
import { detectFormat } from "../../formats/detect.js";
import { blobFile, type StoredFile } from "../../formats/file.js";
import { openText, type TextReader, unreadable } from "../../formats/text.js";
import type { TypedFile } from "../../formats/typed.js";
import { type HeldFile, type HeldSource, NEEDS_READERS } from "../protocol.js";
import type { Environment } from "./environment.js";

/** The options that decide which text the engine gets. Each is "" if it is not set. */
export interface TextOptions {
  encoding: string;
  sheet: string;
  decimal: string;
}

/** The latest opening of each source that is a typed file, since opening one takes a pass over all of it. */
const opened = new WeakMap<HeldSource, { encoding: string; sheets: string[]; file: TypedFile }>();

/** The source's columns, or undefined if it is to be read as text. */
export function sourceColumns(source: HeldSource | undefined): PackedColumn[] | undefined {
  return source?.type === "columns" ? source.columns : undefined;
}

/** A source that has no columns, as one call reads it. */
export class SourceFile {
  /** Set if the file is a workbook, Parquet or JSON. */
  typed: TypedFile | undefined;
  readonly #source: HeldFile;
  readonly #options: TextOptions;
  readonly #environment: Environment;
  readonly #stored: StoredFile;

  private constructor(source: HeldFile, options: TextOptions, environment: Environment) {
    this.#source = source;
    this.#options = options;
    this.#environment = environment;
    this.#stored = source.type === "path" ? environment.openPath(source) : blobFile(source.blob);
  }

  /** Tells the file's format, and opens it if it is typed. */
  static async open(
    source: HeldSource | undefined,
    options: TextOptions,
    environment: Environment,
    onProgress: (fraction: number) => void,
  ): Promise<SourceFile> {
    try {
      if (!source || source.type === "columns") throw new Error("the source is not a file");
      const file = new SourceFile(source, options, environment);
      file.typed = await file.#openTyped(onProgress);
      return file;
    } catch (cause) {
      throw unreadable(cause);
    }
  }

  /** Opens the text for the engine, from its start. */
  async text(): Promise<TextReader> {
    return this.typed ? this.typed.text(this.#options.decimal) : this.#ownText();
  }

  async #ownText(): Promise<TextReader> {
    try {
      const encoding = this.#source.type === "string" ? "" : this.#options.encoding;
      return await openText(this.#stored, encoding, this.#environment.gunzip);
    } catch (cause) {
      throw unreadable(cause);
    }
  }

  async #openTyped(onProgress: (fraction: number) => void): Promise<TypedFile | undefined> {
    const { encoding, sheet } = this.#options;
    const request = { file: this.#stored, openText: () => this.#ownText(), sheet, onProgress };
    const latest = opened.get(this.#source);
    if (latest?.encoding === encoding && latest.sheets.includes(sheet)) return latest.file;
    opened.delete(this.#source);

    const format = await detectFormat(request.file, request.openText);
    if (!format) return undefined;
    const { openTyped } = this.#environment;
    if (!openTyped) throw new ImportancesError(NEEDS_READERS, "This file needs the worker in worker-formats.js.");
    const file = await openTyped(format, request);
    // The sheet that was chosen may be asked for by its name later.
    opened.set(this.#source, { encoding, sheets: [sheet, file.facts.sheet ?? sheet], file });
    return file;
  }
}
