// The kinds of source that the API takes, and how each is made ready for a worker.

import { platform } from "#platform";
import { ImportancesError, messageOf } from "../error.js";
import { packColumns, packRows, type Value } from "../formats/columns.js";
import type { HeldSource } from "../runtime/protocol.js";

type Columns = Readonly<Record<string, ArrayLike<Value>>>;

/** A table: a file's bytes or text, an object of columns, or an array of row objects. In Node, also a `file:` URL. */
export type Source =
  | Blob
  | Response
  | URL
  | string
  | ArrayBuffer
  | Uint8Array
  | ReadableStream<Uint8Array>
  | AsyncIterable<Uint8Array | string>
  | Columns
  | ReadonlyArray<object>;

/** One line that ends as the name of a table's file does. */
const FILE_NAME = /^[^\n\r]*\.(csv|tsv|txt|data|gz|xlsx|parquet|json|jsonl|ndjson)$/i;

/** Puts a source in a form that can be read more than once. A stream is read to its end for that. */
export async function hold(source: Source, signal: AbortSignal | undefined): Promise<HeldSource> {
  const held = await holdAnyKind(source, signal);
  if ("blob" in held && held.blob instanceof Blob && platform.needsBytes?.()) {
    return { ...held, blob: new Uint8Array(await held.blob.arrayBuffer()) };
  }
  return held;
}

async function holdAnyKind(source: Source, signal: AbortSignal | undefined): Promise<HeldSource> {
  if (typeof source === "string") return holdString(source);
  if (typeof source !== "object" || source === null) {
    throw badSource("The source must be a file, bytes, a stream, CSV text, an object of columns or an array of rows.");
  }
  if (source instanceof Blob || source instanceof URL) return platform.hold(source);
  if (source instanceof Response) return holdBlob(await responseBlob(source));
  if (source instanceof ArrayBuffer || ArrayBuffer.isView(source)) return holdBlob(new Blob([source as BufferSource]));
  if (Array.isArray(source)) return { type: "columns", columns: packRows(source) };
  if (source instanceof ReadableStream) return holdBlob(await streamBlob(source, signal));
  if (Symbol.asyncIterator in source) return holdBlob(await iterableBlob(source as AsyncIterable<BlobPart>, signal));
  return { type: "columns", columns: packColumns(source as Columns) };
}

function holdString(text: string): HeldSource {
  if (FILE_NAME.test(text)) {
    const advice = "Pass its content, or in Node a file: URL.";
    throw badSource(`A string is taken as CSV text, and this looks like a file's name. ${advice}`);
  }
  return { type: "string", blob: new Blob([text]) };
}

function holdBlob(blob: Blob): HeldSource {
  return { type: "blob", blob };
}

function responseBlob(response: Response): Promise<Blob> {
  if (!response.ok) {
    throw badSource(`The server answered ${response.status} for ${response.url}. Check the file's address.`);
  }
  return response.blob();
}

function streamBlob(stream: ReadableStream<Uint8Array>, signal: AbortSignal | undefined): Promise<Blob> {
  // The pipe changes nothing. It is there so that the signal can stop the stream.
  const stoppable = stream.pipeThrough(new TransformStream(), signal && { signal });
  return new Response(stoppable).blob();
}

async function iterableBlob(chunks: AsyncIterable<BlobPart>, signal: AbortSignal | undefined): Promise<Blob> {
  const parts: Blob[] = [];
  for await (const chunk of chunks) {
    signal?.throwIfAborted();
    // Each chunk is copied at once, since its producer may fill the same memory again.
    parts.push(new Blob([chunk]));
  }
  return new Blob(parts);
}

/** Explains a failure to take in a source, such as a stream that breaks off, unless it has its explanation. */
export function failedSource(cause: unknown): ImportancesError {
  if (cause instanceof ImportancesError) return cause;
  return new ImportancesError("unreadable", `The source could not be read to its end (${messageOf(cause)}).`, {
    cause,
  });
}

function badSource(message: string): ImportancesError {
  return new ImportancesError("bad-source", message);
}
