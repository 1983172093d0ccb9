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

export function blobFile(blob: Blob): StoredFile {
  return {
    size: blob.size,
    read: async (start, end) => new Uint8Array(await blob.slice(start, end).arrayBuffer()),
    stream: () => blob.stream(),
  };
}
