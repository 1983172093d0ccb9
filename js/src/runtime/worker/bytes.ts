import { ImportancesError, messageOf } from "../../error.js";
import type { Bytes } from "../protocol.js";

export interface Stored {
  size: number;
  read(start: number, end: number): Promise<Bytes>;
  stream(): ReadableStream<Bytes>;
}

export const CHUNK = 1 << 20;

export function storedBlob(blob: Blob): Stored {
  return {
    size: blob.size,
    read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()),
    stream: () => blob.stream(),
  };
}

function unreadable(cause: unknown): ImportancesError {
  if (cause instanceof ImportancesError) return cause;
  const message = `The file could not be read (${messageOf(cause)}). If it was moved or changed, choose it again.`;
  return new ImportancesError("unreadable", message);
}

type Reader = Pick<Opened, "read"> & { cancel(): Promise<void> };

/** Reads every chunk into the same memory where the stream allows it, which is about twice as fast. */
function readerOf(stream: ReadableStream<Bytes>): Reader {
  try {
    const reader = stream.getReader({ mode: "byob" });
    let buffer = new ArrayBuffer(CHUNK);
    const read = async (): Promise<Bytes | undefined> => {
      const { value, done } = await reader.read(new Uint8Array(buffer));
      if (done) return undefined;
      buffer = value.buffer;
      return value;
    };
    return { read, cancel: () => reader.cancel() };
  } catch {
    const reader = stream.getReader();
    return { read: async () => (await reader.read()).value, cancel: () => reader.cancel() };
  }
}

function transcoder(encoding: string): TransformStream<Bytes, Bytes> {
  let decoder: TextDecoder;
  try {
    decoder = new TextDecoder(encoding, { fatal: true });
  } catch {
    const message = `There is no encoding ${JSON.stringify(encoding)}. Use a name such as utf-8, windows-1252 or shift_jis.`;
    throw new ImportancesError("bad-option", message);
  }
  const convert = (chunk?: Bytes): Bytes => {
    try {
      return new TextEncoder().encode(decoder.decode(chunk, { stream: chunk !== undefined }));
    } catch {
      throw new ImportancesError(
        "encoding",
        `The file is not valid ${decoder.encoding}. Set encoding to the one that it is in.`,
      );
    }
  };
  return new TransformStream({
    transform: (chunk, stream) => stream.enqueue(convert(chunk)),
    flush: (stream) => stream.enqueue(convert()),
  });
}

export interface Opened {
  /** About how many bytes there will be. */
  size: number;
  /** The next chunk, which is valid until the call after. */
  read(): Promise<Bytes | undefined>;
  close(): void;
}

/** Opens a file's text, decompressed if it is gzip, and as UTF-8 if an encoding is named. */
export async function openText(stored: () => Promise<Stored>, encoding: string): Promise<Opened> {
  try {
    const file = await stored();
    let { size } = file;
    let stream = file.stream();
    const [first, second] = await file.read(0, Math.min(2, size));
    const gzip = first === 0x1f && second === 0x8b && size >= 18;
    if (gzip) {
      stream = stream.pipeThrough(new DecompressionStream("gzip"));
      // The last four bytes hold the size, but only up to 4 GiB.
      const stated = new DataView((await file.read(size - 4, size)).buffer).getUint32(0, true);
      size = stated >= size ? stated : 0;
    }
    const reader = readerOf(encoding ? stream.pipeThrough(transcoder(encoding)) : stream);
    const damaged = new ImportancesError(
      "unreadable",
      "The gzip file is damaged or cut short. Copy or download it again.",
    );
    const fail = (cause: unknown): never => {
      throw cause instanceof ImportancesError || !gzip ? unreadable(cause) : damaged;
    };
    return { size, read: () => reader.read().catch(fail), close: () => void reader.cancel().catch(() => {}) };
  } catch (cause) {
    throw unreadable(cause);
  }
}
