// Turns a file into the stream of text that the engine splits into cells.

import { ImportancesError, messageOf } from "../error.js";
import { type ChunkReader, chunkReader } from "./chunks.js";
import { toUtf8 } from "./encoding.js";
import type { Bytes, StoredFile } from "./file.js";
import { decompressedSize, type Gunzip, isGzip } from "./gzip.js";

export interface TextReader {
  /** About how many bytes there will be, or 0 if that is not known. */
  size: number;
  /** Gives the next chunk, which is valid until the call after, or undefined at the end. */
  read(): Promise<Bytes | undefined>;
  close(): void;
}

/** Keeps waiting readers alive. Chromium collects a Blob's stream in mid-read, and that read never ends. */
const waiting = new Set<ChunkReader>();

/** Opens a file's text: decompressed if it is gzip, and converted to UTF-8 if an encoding is named. */
export async function openText(file: StoredFile, encoding: string, gunzip: Gunzip): Promise<TextReader> {
  const compressed = await isGzip(file);
  const size = compressed ? await decompressedSize(file) : file.size;

  let stream = file.stream();
  if (compressed) stream = gunzip(stream);
  if (encoding) stream = stream.pipeThrough(toUtf8(encoding));
  const reader = chunkReader(stream);

  function fail(cause: unknown): never {
    throw compressed ? damagedGzip(cause) : unreadable(cause);
  }

  return {
    size,
    async read() {
      waiting.add(reader);
      try {
        return await reader.read().catch(fail);
      } finally {
        waiting.delete(reader);
      }
    },
    // A stream that has failed refuses to be cancelled, and `read` has reported that failure.
    close: () => void reader.cancel().catch(() => {}),
  };
}

/** Explains a failure to read a file, unless it has its explanation. */
export function unreadable(cause: unknown): ImportancesError {
  if (cause instanceof ImportancesError) return cause;
  const message = `The file could not be read (${messageOf(cause)}). If it was moved or changed, choose it again.`;
  return new ImportancesError("unreadable", message);
}

/** Browsers read only a gzip file's first member. This is how Chromium, Firefox and Safari say that more follows. */
const BYTES_AFTER_END = /junk found|after the end|past the end/i;

function damagedGzip(cause: unknown): ImportancesError {
  if (cause instanceof ImportancesError) return cause;
  if (BYTES_AFTER_END.test(messageOf(cause))) {
    const message =
      "The gzip file has several parts joined together, or padding at its end, which browsers cannot read. " +
      "Decompress it first.";
    return new ImportancesError("unreadable", message);
  }
  return new ImportancesError("unreadable", "The gzip file is damaged or cut short. Copy or download it again.");
}
