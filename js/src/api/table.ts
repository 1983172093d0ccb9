import { platform } from "#platform";
import { writeColumns } from "../formats/write.js";
import { abortable, type Control, decode, type Listener, Session } from "../runtime/session.js";
import type { Analysis, Curve, Description, Explanation, ReadOptions, Relation, Report, Shape } from "../types.gen.js";
import { hold, type Source } from "./source.js";

type Loose<T> = { [Name in keyof T]?: T[Name] | undefined };

/** Any of the options. Those given to `open` stand for every later call, unless that call has its own. */
export type Options = Loose<ReadOptions & Analysis> &
  Control & {
    /** Gets the report as soon as all but the slow metrics are done. Their scores are null in it. */
    onPartial?: ((report: Report) => void) | undefined;
  };

/** A table that has been read. Changing how it is read, such as a column's kind, reads the source again. */
export interface Table {
  /** The number of rows held when it was opened. */
  readonly rows: number;
  /** The columns' names when it was opened. */
  readonly columns: readonly string[];
  /** Says how the table was read. */
  describe(options?: Options): Promise<Description>;
  /** Scores every other column against the target. */
  rank(options?: Options): Promise<Report>;
  /** Shows why a column scores as it does: alone, and with a second column if one is given. */
  explain(columns: readonly [string, string?], options?: Options): Promise<Explanation>;
  /** Measures the overlap and the interaction of each pair among up to 30 columns. */
  relate(columns: readonly string[], options?: Options): Promise<Relation[]>;
  /** Tests how many columns a nearest-neighbour model needs, on rows held out from the ranking. */
  curve(options?: Options): Promise<Curve>;
  /** Streams the named columns as CSV in UTF-8: every row of the source, with its cells unchanged. */
  export(columns: readonly string[], options?: Options): ReadableStream<Uint8Array>;
  /** Frees the table's memory. Calls still under way are rejected. */
  close(): void;
}

export class OpenTable implements Table {
  rows = 0;
  columns: string[] = [];
  readonly #session: Session;
  readonly #standing: Options;

  constructor(session: Session, { signal: _signal, onProgress: _onProgress, ...standing }: Options) {
    this.#session = session;
    this.#standing = standing;
  }

  describe(options?: Options): Promise<Description> {
    return this.call("describe", options);
  }

  rank(options: Options = {}): Promise<Report> {
    const { onPartial } = { ...this.#standing, ...options };
    return this.call("rank", options, { partial: Boolean(onPartial) }, (data) => onPartial?.(decode(data)));
  }

  explain(columns: readonly [string, string?], options?: Options): Promise<Explanation> {
    return this.call("explain", options, { columns: columns.filter((name) => name !== undefined) });
  }

  relate(columns: readonly string[], options?: Options): Promise<Relation[]> {
    return this.call("relate", options, { columns });
  }

  curve(options?: Options): Promise<Curve> {
    return this.call("curve", options);
  }

  export(columns: readonly string[], options: Options = {}): ReadableStream<Uint8Array> {
    const { source } = this.#session;
    if (source && "columns" in source) return writeColumns(source.columns, columns);
    const { readable, writable } = new TransformStream<Uint8Array, Uint8Array>();
    const writer = writable.getWriter();
    // The engine waits for each chunk to be read, and stops if the reader cancels.
    this.call("export", options, { columns }, (chunk) => writer.write(chunk))
      .then(
        () => writer.close(),
        (error: unknown) => writer.abort(error),
      )
      .catch(() => {});
    return readable;
  }

  close(): void {
    this.#session.close();
  }

  call<T>(operation: string, given: Options = {}, more: object = {}, listener?: Listener): Promise<T> {
    const { signal, onProgress, workers, onPartial: _onPartial, ...options } = { ...this.#standing, ...given };
    options.memory ??= platform.memory();
    return this.#session.call<T>(operation, { options, ...more }, { signal, onProgress, workers }, listener);
  }
}

async function attach(source: Source, options: Options): Promise<OpenTable> {
  return new OpenTable(new Session(await abortable(hold(source, options.signal), options.signal)), options);
}

/** Reads a table once, to be asked about many times. Close it when done. */
export async function open(source: Source, options: Options = {}): Promise<Table> {
  const table = await attach(source, options);
  try {
    return Object.assign(table, await table.call<Shape>("open", options));
  } catch (error) {
    table.close();
    throw error;
  }
}

/** Reads a table and scores every other column against the target. */
export async function rank(source: Source, options: Options & { target: string }): Promise<Report> {
  const table = await attach(source, options ?? {});
  try {
    return await table.rank(options);
  } finally {
    table.close();
  }
}
