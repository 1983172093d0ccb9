// Finds a piece of a file with which to preview encodings.

const GZIP_SIGNATURE = [0x1f, 0x8b];
const FIRST_NON_ASCII = 0x80;
const FIELD_SEPARATORS = new TextEncoder().encode("\t\n,;");
/** How much of the text around the first foreign byte is kept: about one line of a button. */
const BYTES_BEFORE = 20;
const BYTES_AFTER = 44;

async function decompressed(file: Blob): Promise<ReadableStream<Uint8Array>> {
  const start = new Uint8Array(await file.slice(0, GZIP_SIGNATURE.length).arrayBuffer());
  const isGzip = GZIP_SIGNATURE.every((byte, i) => start[i] === byte);
  return isGzip ? file.stream().pipeThrough(new DecompressionStream("gzip")) : file.stream();
}

function excerpt(bytes: Uint8Array, position: number): Uint8Array {
  const earliest = Math.max(0, position - BYTES_BEFORE);
  const separator = bytes.subarray(earliest, position).findLastIndex((byte) => FIELD_SEPARATORS.includes(byte));
  return bytes.slice(earliest + separator + 1, position + BYTES_AFTER);
}

/** The file's first bytes beyond ASCII, from the start of their field. */
export async function foreignBytes(file: Blob): Promise<Uint8Array> {
  const reader = (await decompressed(file)).getReader();
  while (true) {
    const { done, value: chunk } = await reader.read();
    if (done) return new Uint8Array();
    const position = chunk.findIndex((byte) => byte >= FIRST_NON_ASCII);
    if (position >= 0) {
      void reader.cancel();
      return excerpt(chunk, position);
    }
  }
}
