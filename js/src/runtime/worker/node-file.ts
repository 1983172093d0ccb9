import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { type Bytes, CHUNK_BYTES, type StoredFile } from "../../formats/file.js";

/** A file on disk. It is opened anew for each chunk, so that nothing is left open when the worker is ended. */
export function diskFile(path: string): StoredFile {
  return {
    size: withOpenFile(path, (descriptor) => fstatSync(descriptor).size),
    async read(start, end) {
      const chunk = new Uint8Array(end - start);
      return chunk.subarray(0, readInto(chunk, path, start));
    },
    stream: () => streamFile(path),
  };
}

function streamFile(path: string): ReadableStream<Bytes> {
  let position = 0;
  return new ReadableStream({
    type: "bytes",
    // With this, there is a buffer to fill even if the reader brings none.
    autoAllocateChunkSize: CHUNK_BYTES,
    pull(controller) {
      const request = controller.byobRequest as ReadableStreamBYOBRequest;
      const length = readInto(request.view as Bytes, path, position);
      position += length;
      if (length === 0) controller.close();
      request.respond(length);
    },
  });
}

/** Returns the number of bytes read, which is 0 at the end of the file. */
function readInto(chunk: Bytes, path: string, position: number): number {
  return withOpenFile(path, (descriptor) => readSync(descriptor, chunk, 0, chunk.byteLength, position));
}

function withOpenFile<T>(path: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, "r");
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
