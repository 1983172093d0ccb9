// What can be told of a gzip file without decompressing it. The numbers are from RFC 1952.

import type { Bytes, StoredFile } from "./file.js";

/** The platform's way to decompress gzip. */
export type Gunzip = (stream: ReadableStream<Bytes>) => ReadableStream<Bytes>;

const SIGNATURE = [0x1f, 0x8b];
const HEADER_BYTES = 10;
const TRAILER_BYTES = 8;
/** The trailer ends with the decompressed size, modulo 4 GiB, as a little-endian number of this many bytes. */
const SIZE_BYTES = 4;

export async function isGzip(file: StoredFile): Promise<boolean> {
  const start = await file.read(0, Math.min(SIGNATURE.length, file.size));
  const hasSignature = SIGNATURE.every((byte, index) => start[index] === byte);
  return hasSignature && file.size >= HEADER_BYTES + TRAILER_BYTES;
}

/** The size that a gzip file states for its content, or 0 if that is too small to be believed. */
export async function decompressedSize(file: StoredFile): Promise<number> {
  const end = await file.read(file.size - SIZE_BYTES, file.size);
  const stated = new DataView(end.buffer).getUint32(0, true);
  return stated >= file.size ? stated : 0;
}
