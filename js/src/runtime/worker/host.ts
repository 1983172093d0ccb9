import type { Bytes, Failure, FromWorker, Held } from "../protocol.js";
import { type Opened, openText, type Stored, storedBlob } from "./bytes.js";

/** What the calls of one worker share. */
export interface Surroundings {
  memory: WebAssembly.Memory;
  source: Held | undefined;
  post(message: FromWorker): void;
  /** Posts a message with a new ticket, and resolves with the answer to it. */
  ask(id: number, to: number, data: Bytes): Promise<Bytes>;
  /** Resolves once waiting messages have been delivered. */
  pause(): Promise<void>;
  openPath(path: string): Promise<Stored>;
  finish(id: number): void;
}

const PROGRESS_MILLISECONDS = 50;
const SPARE_BYTES = 16 << 20;

/** One call as the Go program sees it: wasm/bridge.go uses every public member. */
export class Host {
  readonly operation: string;
  readonly helpers: number;
  /** The parcel that came with the call: a task, or arguments as JSON. */
  readonly message: number;

  readonly #id: number;
  readonly #around: Surroundings;
  /** Bytes that wait to be taken, by number from 1. */
  readonly #parcels = new Map<number, Uint8Array>();
  #lastParcel = 0;
  #outgoing: Bytes = new Uint8Array();
  /** The memory that messages came in, by parcel. The next ones leave in it, since fresh memory is far slower to fill. */
  readonly #spare = new Map<number, ArrayBuffer>();
  #file: Opened | undefined;
  #reported = { stage: "", at: 0, fraction: 0 };

  constructor(around: Surroundings, id: number, operation: string, message: Bytes, helpers: number) {
    this.#around = around;
    this.#id = id;
    this.operation = operation;
    this.helpers = helpers;
    this.message = this.#receive(message);
  }

  #parcel(data: Uint8Array): number {
    this.#parcels.set(++this.#lastParcel, data);
    return this.#lastParcel;
  }

  #receive(message: Bytes): number {
    const parcel = this.#parcel(message);
    if (message.buffer.byteLength <= SPARE_BYTES) this.#spare.set(parcel, message.buffer);
    return parcel;
  }

  #room(size: number): Bytes {
    for (const [parcel, buffer] of this.#spare) {
      if (this.#parcels.has(parcel)) continue;
      this.#spare.delete(parcel);
      // A helper hands any buffer back. Passing a large one on with small tasks would only stir the garbage collectors.
      const worthwhile = this.operation === "help" || 4 * size >= buffer.byteLength;
      if (buffer.byteLength >= size && worthwhile) return new Uint8Array(buffer, 0, size);
    }
    return new Uint8Array(size);
  }

  size(parcel: number): number {
    return this.#parcels.get(parcel)?.length ?? 0;
  }

  take(parcel: number, address: number, length: number): number {
    const data = this.#parcels.get(parcel) ?? new Uint8Array();
    new Uint8Array(this.#around.memory.buffer, address, length).set(data.subarray(0, length));
    if (length < data.length) this.#parcels.set(parcel, data.subarray(length));
    else this.#parcels.delete(parcel);
    return Math.min(length, data.length);
  }

  /** Joins `count` of Go's slices, which are three 64-bit numbers each: an address, a length and a capacity. */
  put(address: number, count: number, size: number): void {
    const { buffer } = this.#around.memory;
    const slices = new Uint32Array(buffer, address, 6 * count);
    this.#outgoing = this.#room(size);
    for (let at = 0, filled = 0; at < slices.length; at += 6) {
      const part = new Uint8Array(buffer, slices[at], slices[at + 2]);
      this.#outgoing.set(part, filled);
      filled += part.length;
    }
  }

  async ask(to: number): Promise<number> {
    return this.#receive(await this.#around.ask(this.#id, to, this.#outgoing));
  }

  pause(): Promise<void> {
    return this.#around.pause();
  }

  progress(stage: string, fraction: number): void {
    const last = this.#reported;
    const at = performance.now();
    if (stage === last.stage && (fraction === last.fraction || (fraction < 1 && at - last.at < PROGRESS_MILLISECONDS)))
      return;
    this.#reported = { stage, at, fraction };
    this.#around.post({ type: "progress", id: this.#id, stage, fraction });
  }

  request(): unknown {
    return JSON.parse(new TextDecoder().decode(this.#parcels.get(this.message)));
  }

  /** Puts a NUL before each item, or gives null unless all are text without one. */
  join(items: unknown[]): string | null {
    return items.every((item) => typeof item === "string" && !item.includes("\0")) ? ["", ...items].join("\0") : null;
  }

  /** Lists the source's columns with their parcels, or gives null for a file. A NUL precedes each label. */
  columns(): { name: string; kind: string; values: number; levels: number }[] | null {
    const { source } = this.#around;
    if (!source || !("columns" in source)) return null;
    return source.columns.map(({ name, kind, values, levels = [] }) => ({
      name,
      kind,
      values: this.#parcel(new Uint8Array(values.buffer)),
      levels: this.#parcel(
        new TextEncoder().encode(levels.map((label) => `\0${label.replaceAll("\0", "\ufffd")}`).join("")),
      ),
    }));
  }

  async open(encoding: string): Promise<number> {
    const source = this.#around.source as Exclude<Held, { columns: unknown }>;
    this.#file?.close();
    const stored = async (): Promise<Stored> =>
      "path" in source ? this.#around.openPath(source.path) : storedBlob(source.blob);
    this.#file = await openText(stored, "decoded" in source ? "" : encoding);
    return this.#file.size;
  }

  /** Resolves with the next chunk's parcel, or 0 at the end. */
  async read(): Promise<number> {
    const chunk = await this.#file?.read();
    return chunk ? this.#parcel(chunk) : 0;
  }

  resolve(): void {
    this.#settle({ data: this.#outgoing });
  }

  reject(code: string, message: string): void {
    this.#settle({ failure: { code, message } });
  }

  #settle(outcome: { data: Bytes } | { failure: Failure }): void {
    this.#file?.close();
    this.#file = undefined;
    this.#parcels.clear();
    this.#around.post({ type: "settle", id: this.#id, memory: this.#around.memory.buffer.byteLength, ...outcome });
    this.#around.finish(this.#id);
  }
}
