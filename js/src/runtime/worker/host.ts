import type { Bytes } from "../../formats/file.js";
import type { TextReader } from "../../formats/text.js";
import type { TypedFacts } from "../../formats/typed.js";
import { decodeJson } from "../json.js";
import type { CallMessage, HeldSource, Outcome } from "../protocol.js";
import type { Environment } from "./environment.js";
import { NO_PARCEL, Parcels } from "./parcels.js";
import { ProgressThrottle } from "./progress.js";
import { SourceFile, sourceColumns } from "./source.js";

/** What a call needs from the worker that it runs in. */
export interface CallContext {
  environment: Environment;
  memory: WebAssembly.Memory;
  /** Gives the worker's source. A call holds none itself, since Go may keep a finished call for a long time. */
  source(): HeldSource | undefined;
  /** Sends bytes to a helper or the caller, and resolves with the answer. */
  ask(to: number, data: Bytes): Promise<Bytes>;
  onSettled(): void;
}

/** A column as Go takes it, with the numbers of the parcels that hold its values and its labels. */
interface ColumnParcels {
  name: string;
  kind: string;
  values: number;
  levels: number;
}

/**
 * A Go slice is three 64-bit numbers: an address, a length and a capacity. Counted in 32-bit words, these are where
 * their lower halves are. The upper halves are 0, since WebAssembly memory ends at 4 GiB.
 */
const GO_SLICE = { words: 6, address: 0, length: 2 };

/**
 * How many times larger than a task its buffer may be. It is a judgement: passing a large buffer to and fro with small
 * tasks only makes work for the garbage collectors.
 */
const MAX_BUFFER_RATIO = 4;

/** Goes before each string of a list that crosses as one text. */
const NUL = "\0";

/** One call as the Go program sees it. The Go files in wasm/ use every public member by its name. */
export class Host {
  readonly operation: string;
  /** How many helpers the call may ask. */
  readonly helpers: number;
  /** The parcel that came with the call: a task, or arguments as JSON. */
  readonly message: number;

  readonly #id: number;
  readonly #context: CallContext;
  readonly #parcels = new Parcels();
  readonly #throttle = new ProgressThrottle();
  /** The message that the next `ask` or `resolve` sends. */
  #outgoing: Bytes = new Uint8Array();
  #file: SourceFile | undefined;
  #text: TextReader | undefined;
  /** The first chunk of the text, until it is asked for. */
  #firstChunk: Bytes | undefined;

  constructor(call: CallMessage, context: CallContext) {
    this.#id = call.id;
    this.#context = context;
    this.operation = call.operation;
    this.helpers = call.helpers;
    this.message = this.#parcels.addMessage(call.data);
  }

  /** The number of bytes that are left in a parcel. */
  size(parcel: number): number {
    return this.#parcels.peek(parcel).length;
  }

  /** Moves up to `length` bytes of a parcel into Go's memory, and returns how many. */
  take(parcel: number, address: number, length: number): number {
    return this.#parcels.take(parcel, new Uint8Array(this.#context.memory.buffer, address, length));
  }

  /** Makes the outgoing message by joining the `count` Go slices listed at `address`, of `size` bytes in all. */
  put(address: number, count: number, size: number): void {
    // A helper answers in a buffer of any size, so that the owner gets it back for its next task.
    const maxSize = this.operation === "help" ? Number.POSITIVE_INFINITY : MAX_BUFFER_RATIO * size;
    this.#outgoing = this.#parcels.allocate(size, maxSize);

    const { buffer } = this.#context.memory;
    const words = new Uint32Array(buffer, address, GO_SLICE.words * count);
    let filled = 0;
    for (let slice = 0; slice < words.length; slice += GO_SLICE.words) {
      const part = new Uint8Array(buffer, words[slice + GO_SLICE.address], words[slice + GO_SLICE.length]);
      this.#outgoing.set(part, filled);
      filled += part.length;
    }
  }

  /** Sends the outgoing message to a helper or the caller, and resolves with the answer's parcel. */
  async ask(to: number): Promise<number> {
    const answer = await this.#context.ask(to, this.#outgoing);
    return this.#parcels.addMessage(answer);
  }

  pause(): Promise<void> {
    return this.#context.environment.pause();
  }

  progress(stage: string, fraction: number): void {
    if (!this.#throttle.admit(stage, fraction)) return;
    this.#context.environment.post({ type: "progress", id: this.#id, stage, fraction });
  }

  /** The call's arguments. */
  request(): unknown {
    return decodeJson(this.#parcels.peek(this.message));
  }

  /** Makes one text of a list, so that it crosses at once. Gives null unless every item is text without a NUL. */
  join(items: unknown[]): string | null {
    const joinable = items.every((item) => typeof item === "string" && !item.includes(NUL));
    return joinable ? ["", ...items].join(NUL) : null;
  }

  /** Lists the source's columns, or gives null if it is to be read as text. */
  columns(): ColumnParcels[] | null {
    const columns = sourceColumns(this.#context.source());
    if (!columns) return null;
    return columns.map(({ name, kind, values, levels = [] }) => ({
      name,
      kind,
      values: this.#parcels.add(new Uint8Array(values.buffer)),
      levels: this.#parcels.add(encodeLabels(levels)),
    }));
  }

  /** Tells the source's format, before it is opened. Resolves with the facts of a typed file, or with null for text. */
  async prepare(encoding: string, sheet: string, decimal: string): Promise<TypedFacts | null> {
    const { source, environment } = this.#context;
    const onProgress = (fraction: number): void => this.progress("Opening", fraction);
    this.#file = await SourceFile.open(source(), { encoding, sheet, decimal }, environment, onProgress);
    return this.#file.typed?.facts ?? null;
  }

  needsRereading(): boolean {
    return this.#file?.typed?.needsRereading() ?? false;
  }

  /** Opens the source's text from its start, and resolves with about how many bytes it has. */
  async open(): Promise<number> {
    this.#text?.close();
    this.#text = await (this.#file as SourceFile).text();
    // The size of a typed file's text is estimated from its first chunk.
    this.#firstChunk = await this.#text.read();
    return this.#text.size;
  }

  /** Resolves with the parcel of the text's next chunk, or with 0 at its end. */
  async read(): Promise<number> {
    const chunk = this.#firstChunk ?? (await this.#text?.read());
    this.#firstChunk = undefined;
    return chunk ? this.#parcels.add(chunk) : NO_PARCEL;
  }

  /** Ends the call, with the outgoing message as its result. */
  resolve(): void {
    this.#settle({ data: this.#outgoing });
  }

  reject(code: string, message: string): void {
    this.#settle({ failure: { code, message } });
  }

  #settle(outcome: Outcome): void {
    this.#text?.close();
    this.#text = undefined;
    this.#file = undefined;
    this.#firstChunk = undefined;
    this.#parcels.clear();
    const memory = this.#context.memory.buffer.byteLength;
    this.#context.environment.post({ type: "settle", id: this.#id, memory, ...outcome });
    this.#context.onSettled();
  }
}

/** A NUL inside a label would split it in two, so it becomes the replacement character. */
function encodeLabels(labels: string[]): Uint8Array {
  const text = labels.map((label) => NUL + label.replaceAll(NUL, "\ufffd")).join("");
  return new TextEncoder().encode(text);
}
