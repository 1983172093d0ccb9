import { type Bytes, CHUNK_BYTES } from "./file.js";

export interface ChunkReader {
  /** Gives the next chunk, which is valid until the call after, or undefined at the end. */
  read(): Promise<Bytes | undefined>;
  cancel(): Promise<void>;
}

/** Reads every chunk into the same memory where the stream allows it, which is about twice as fast. */
export function chunkReader(stream: ReadableStream<Bytes>): ChunkReader {
  try {
    return reusingReader(stream);
  } catch {
    // Only a byte stream accepts a buffer, and the one way to tell such a stream is to try.
    return plainReader(stream);
  }
}

function reusingReader(stream: ReadableStream<Bytes>): ChunkReader {
  const reader = stream.getReader({ mode: "byob" });
  let buffer = new ArrayBuffer(CHUNK_BYTES);
  let ended = false;
  return {
    async read() {
      // The read that met the end has taken the buffer away.
      if (ended) return undefined;
      const { value, done } = await reader.read(new Uint8Array(buffer));
      ended = done;
      if (done) return undefined;
      // A read takes the buffer away, and returns the same memory as a new one.
      buffer = value.buffer;
      return value;
    },
    cancel: () => reader.cancel(),
  };
}

function plainReader(stream: ReadableStream<Bytes>): ChunkReader {
  const reader = stream.getReader();
  return {
    read: async () => (await reader.read()).value,
    cancel: () => reader.cancel(),
  };
}
