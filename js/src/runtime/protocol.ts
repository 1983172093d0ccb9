// The messages between the caller's thread and a worker. Every worker runs the same program: it can own a
// table, or help the owner of one with tasks. The caller's thread only passes those tasks along.

import type { PackedColumn } from "../formats/columns.js";
import type { Bytes } from "../formats/file.js";

/** A file on disk, under Node. */
export interface DiskPath {
  path: string;
  /** Changes whenever the file is written or replaced. */
  version: string;
}

/** A file of any format. Only the worker looks inside it. */
export type HeldFile =
  | { type: "blob"; blob: Blob | Bytes }
  | ({ type: "path" } & DiskPath)
  /** A string, which is UTF-8 as a blob whatever the `encoding` option says. */
  | { type: "string"; blob: Blob | Bytes };

/** A source in a form that can be sent to a worker, and read there again and again. */
export type HeldSource = HeldFile | { type: "columns"; columns: PackedColumn[] };

/** An error in a form that survives being sent. */
export interface Failure {
  code: string;
  message: string;
}

/** The code with which the usual worker fails on a workbook, Parquet or JSON. The caller then starts the larger one. */
export const NEEDS_READERS = "needs-readers";

/** How a call or a question ended. It has one of the two. */
export interface Outcome {
  data?: Bytes;
  failure?: Failure;
}

/** Starts an operation of the Go program. Its `id` is in every later message about it. */
export interface CallMessage {
  type: "call";
  id: number;
  operation: string;
  /** The arguments as JSON, or a packed task for a helper. */
  data: Bytes;
  /** How many helpers the call may ask. */
  helpers: number;
}

/** A question from a call under way: a task for a helper, or an early result for the caller. */
export interface AskMessage {
  type: "ask";
  id: number;
  /** The number that the answer will carry. */
  ticket: number;
  /** A helper's number from 0, or CALLER. */
  to: number;
  data: Bytes;
}

/** The `to` of a question that is meant for the caller. wasm/host.go has the same number. */
export const CALLER = -1;

export interface AnswerMessage extends Outcome {
  type: "answer";
  ticket: number;
}

/** Ends a call. */
export interface SettleMessage extends Outcome {
  type: "settle";
  id: number;
  /** The bytes that the worker's WebAssembly memory has grown to. */
  memory: number;
}

export type ToWorker =
  | { type: "start"; module: WebAssembly.Module }
  | { type: "hold"; source: HeldSource | undefined }
  | CallMessage
  | { type: "cancel"; id: number }
  | AnswerMessage;

export type FromWorker =
  | { type: "progress"; id: number; stage: string; fraction: number }
  | AskMessage
  | SettleMessage
  | { type: "died"; reason: string };

/** The buffers that a message gives away, so that they are not copied. */
export function transfers(message: ToWorker | FromWorker): ArrayBuffer[] {
  return "data" in message && message.data ? [message.data.buffer] : [];
}
