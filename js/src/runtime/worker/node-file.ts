import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { type Bytes, CHUNK_BYTES, type StoredFile } from "../../formats/file.js";
import { versionOf } from "../file-version.js";
import type { DiskPath } from "../protocol.js";

/** A file on disk. It is opened anew for each chunk, so that nothing is left open when the worker is ended. */
export function diskFile(file: DiskPath): StoredFile {
  return {
    size: withOpenFile(file, (descriptor) => fstatSync(descriptor).size),
    async read(start, end) {
      const chunk = new Uint8Array(end - start);
      return chunk.subarray(0, readInto(chunk, file, start));
    },
    stream: () => streamFile(file),
  };
}

function streamFile(file: DiskPath): ReadableStream<Bytes> {
  let position = 0;
  return new ReadableStream({
    type: "bytes",
    // With this, there is a buffer to fill even if the reader brings none.
    autoAllocateChunkSize: CHUNK_BYTES,
    pull(controller) {
      const request = controller.byobRequest as ReadableStreamBYOBRequest;
      const length = readInto(request.view as Bytes, file, position);
      position += length;
      if (length === 0) controller.close();
      request.respond(length);
    },
  });
}

/** Returns the number of bytes read, which is 0 at the end of the file. */
function readInto(chunk: Bytes, file: DiskPath, position: number): number {
  return withOpenFile(file, (descriptor) => readSync(descriptor, chunk, 0, chunk.byteLength, position));
}

function withOpenFile<T>(file: DiskPath, use: (descriptor: number) => T): T {
  const descriptor = openSync(file.path, "r");
  try {
    if (versionOf(fstatSync(descriptor, { bigint: true })) !== file.version) throw new Error("it has changed on disk");
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}
