import { platform } from "#platform";
import { writeColumns } from "../formats/csv.js";
import { abortable } from "../runtime/abort.js";
import { decodeJson } from "../runtime/json.js";
import { type Control, type Listener, Session } from "../runtime/session.js";
import type { Analysis, Curve, Description, Explanation, ReadOptions, Relation, Report, Shape } from "../types.gen.js";
import { blockEncoder } from "./clean.js";
import { failedSource, hold, type Source } from "./source.js";
import { streamOf } from "./stream.js";

/** Like Partial, but an explicit `undefined` is allowed too. */
type Optional<T> = { [Name in keyof T]?: T[Name] | undefined };

/** Any of the options. Those given to `open` stand for every later call, unless that call has its own. */
export type Options = Optional<ReadOptions & Analysis> &
  Control & {
    /** Gets the report so far: before the short list, and again before the slow metrics. See its `pending`. */
    onPartial?: ((report: Report) => void) | undefined;
    /** Makes an export give the table as it was understood, not as it was written. */
    clean?: boolean | undefined;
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
  /** Tests a nearest-neighbour model with and without weights, on rows held out from the ranking. */
  curve(options?: Options): Promise<Curve>;
  /** Streams the named columns as CSV in UTF-8: every row of the source, with its cells unchanged unless `clean`. */
  export(columns: readonly string[], options?: Options): ReadableStream<Uint8Array>;
  /** Frees the table's memory. Calls still under way are rejected. */
  close(): void;
}

/** The table behind the public interface. The lessons use its `call` for operations that are not public. */
export class OpenTable implements Table {
  rows = 0;
  columns: string[] = [];
  readonly #session: Session;
  /** The options given to `open`, which every call starts from. */
  readonly #defaults: Options;

  constructor(session: Session, options: Options) {
    // These two concern only the opening itself.
    const { signal: _signal, onProgress: _onProgress, ...defaults } = options;
    this.#session = session;
    this.#defaults = defaults;
  }

  describe(options?: Options): Promise<Description> {
    return this.call("describe", options);
  }

  rank(options: Options = {}): Promise<Report> {
    const { onPartial } = { ...this.#defaults, ...options };
    const listener: Listener = (data) => onPartial?.(decodeJson(data));
    return this.call("rank", options, { partial: Boolean(onPartial) }, listener);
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
    const { clean } = { ...this.#defaults, ...options };
    if (clean) return this.#exportClean(columns, options);
    const { source } = this.#session;
    if (source?.type === "columns") return writeColumns(source.columns, columns);
    return streamOf((write) => this.call("export", options, { columns }, write));
  }

  #exportClean(columns: readonly string[], options: Options): ReadableStream<Uint8Array> {
    return streamOf(async (write) => {
      // These options may read the table in another way, and so with other names.
      const shape = await this.call<Shape>("open", options);
      const encode = blockEncoder(shape.columns);
      await this.call("clean", options, { columns }, (data) => write(encode(decodeJson(data))));
    });
  }

  close(): void {
    this.#session.close();
  }

  /** Runs an operation of the engine. `args` are what it takes beside the options. */
  call<T>(operation: string, given: Options = {}, args: object = {}, listener?: Listener): Promise<T> {
    const {
      signal,
      onProgress,
      workers,
      onPartial: _onPartial,
      clean: _clean,
      ...options
    } = { ...this.#defaults, ...given };
    options.memory ??= platform.tableMegabytes();
    return this.#session.call<T>(operation, { options, ...args }, { signal, onProgress, workers }, listener);
  }
}

/** Makes a table of a source that the engine has yet to read. Its first call does that. */
async function unreadTable(source: Source, options: Options): Promise<OpenTable> {
  const holding = hold(source, options.signal).catch((cause: unknown) => Promise.reject(failedSource(cause)));
  const held = await abortable(holding, options.signal);
  return new OpenTable(new Session(held), options);
}

/** Reads a table once, to be asked about many times. Close it when done. */
export async function open(source: Source, options: Options = {}): Promise<Table> {
  const table = await unreadTable(source, options);
  try {
    const shape = await table.call<Shape>("open", options);
    return Object.assign(table, shape);
  } catch (error) {
    table.close();
    throw error;
  }
}

/** Reads a table and scores every other column against the target. */
export async function rank(source: Source, options: Options & { target: string }): Promise<Report> {
  // Without options, the engine's own error asks for the target.
  const table = await unreadTable(source, options ?? {});
  try {
    return await table.rank(options);
  } finally {
    table.close();
  }
}
