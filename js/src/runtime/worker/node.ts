import { closeSync, fstatSync, openSync, readSync } from "node:fs";
import { setImmediate } from "node:timers/promises";
import { type MessagePort, parentPort } from "node:worker_threads";
import { transfers } from "../protocol.js";
import { CHUNK, type Stored } from "./bytes.js";
import { serve } from "./engine.js";

function withFile<T>(path: string, use: (descriptor: number) => T): T {
  const descriptor = openSync(path, "r");
  try {
    return use(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Opens the file anew for each chunk, so that nothing is left open when the worker is ended. */
async function openPath(path: string): Promise<Stored> {
  const fill = (chunk: ArrayBufferView, at: number): number =>
    withFile(path, (descriptor) => readSync(descriptor, chunk as Uint8Array, 0, chunk.byteLength, at));
  return {
    size: withFile(path, fstatSync).size as number,
    async read(start, end) {
      const chunk = new Uint8Array(end - start);
      return chunk.subarray(0, fill(chunk, start));
    },
    stream() {
      let at = 0;
      return new ReadableStream({
        type: "bytes",
        autoAllocateChunkSize: CHUNK,
        pull(stream) {
          const request = stream.byobRequest as ReadableStreamBYOBRequest;
          const count = fill(request.view as ArrayBufferView, at);
          at += count;
          if (count === 0) stream.close();
          request.respond(count);
        },
      });
    },
  };
}

const port = parentPort as MessagePort;
port.on(
  "message",
  serve({ post: (message) => port.postMessage(message, transfers(message)), pause: setImmediate, openPath }),
);
