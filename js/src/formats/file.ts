// A file as the readers of every format see it, wherever its bytes are kept.

export type Bytes = Uint8Array<ArrayBuffer>;

/** The most bytes that are read at once. It is a judgement: larger chunks take fewer calls and more memory. */
export const CHUNK_BYTES = 1 << 20;

/** A file that can be read any number of times, from its start or in parts. */
export interface StoredFile {
  size: number;
  /** Reads the bytes from `start` up to, but not including, `end`. */
  read(start: number, end: number): Promise<Bytes>;
  stream(): ReadableStream<Bytes>;
}

/** A Blob, or its bytes where a worker cannot read one. */
export function blobFile(blob: Blob | Bytes): StoredFile {
  if (blob instanceof Uint8Array) return bytesFile(blob);
  return {
    size: blob.size,
    read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()),
    stream: () => blob.stream(),
  };
}

function bytesFile(bytes: Bytes): StoredFile {
  return {
    size: bytes.length,
    read: async (start, end) => bytes.slice(start, end),
    stream() {
      let start = 0;
      return new ReadableStream({
        pull(controller) {
          if (start < bytes.length) controller.enqueue(bytes.slice(start, start + CHUNK_BYTES));
          else controller.close();
          start += CHUNK_BYTES;
        },
      });
    },
  };
}
