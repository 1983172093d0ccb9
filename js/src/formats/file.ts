// A file as the readers of every format see it, wherever its bytes are kept.

export type Bytes = Uint8Array<ArrayBuffer>;

/** The most bytes that are read at once. It is a judgement: larger chunks take fewer calls and more memory. */
export const CHUNK_BYTES = 1 << 20;

/** How much of a file tells its format. It leaves room for the white space before the first key of indented JSON. */
export const START_BYTES = 256;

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
  const read = async (start: number, end: number): Promise<Bytes> =>
    new Uint8Array(await blob.slice(start, end).arrayBuffer());
  // Each read of a Blob waits for another process, and the start is looked at several times.
  let first: Promise<Bytes> | undefined;
  return {
    size: blob.size,
    async read(start, end) {
      if (end > START_BYTES) return read(start, end);
      first ??= read(0, START_BYTES);
      return (await first).slice(start, end);
    },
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
