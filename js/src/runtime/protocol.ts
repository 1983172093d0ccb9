// The messages between the caller's thread and a worker. Every worker runs the same program: it can own a
// table, or help the owner of one with tasks. The caller's thread only passes those tasks along.

import type { Kind } from "../types.gen.js";

export type Bytes = Uint8Array<ArrayBuffer>;

export interface PackedColumn {
  name: string;
  kind: Kind;
  /** Codes that index `levels` (-1 for a gap), or numbers (NaN for a gap). */
  values: Int32Array<ArrayBuffer> | Float64Array<ArrayBuffer>;
  levels?: string[];
}

/** A source in a form that a worker can read again and again. */
export type Held = { blob: Blob; decoded?: boolean } | { path: string } | { columns: PackedColumn[] };

export interface Failure {
  code: string;
  message: string;
}

/** The `to` of an "ask" that is meant for the caller, not for a helper. */
export const CALLER = -1;

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module }
  | { type: "hold"; source: Held | undefined }
  | { type: "call"; id: number; operation: string; data: Bytes; helpers: number }
  | { type: "cancel"; id: number }
  | { type: "answer"; ticket: number; data?: Bytes; failure?: Failure };

export type FromWorker =
  | { type: "settle"; id: number; memory: number; data?: Bytes; failure?: Failure }
  | { type: "progress"; id: number; stage: string; fraction: number }
  | { type: "ask"; id: number; ticket: number; to: number; data: Bytes }
  | { type: "died"; reason: string };

/** The buffers that a message gives away. */
export function transfers(message: ToWorker | FromWorker): ArrayBuffer[] {
  return "data" in message && message.data ? [message.data.buffer] : [];
}
