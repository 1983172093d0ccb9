import { pipeline } from "node:stream";
import { setImmediate } from "node:timers/promises";
import { type MessagePort, parentPort } from "node:worker_threads";
import { createGunzip } from "node:zlib";
import type { Bytes } from "../../formats/file.js";
import type { OpenTyped } from "../../formats/typed.js";
import { transfers } from "../protocol.js";
import { diskFile } from "./node-file.js";
import { serve } from "./program.js";

/** A judgement: with zlib's own 16 kB, passing the chunks on takes longer than making them. */
const GUNZIP_CHUNK_BYTES = 256 << 10;

/** Unlike DecompressionStream from Node 22 on, zlib reads several members, and passes over zeros at the end. */
function gunzip(stream: ReadableStream<Bytes>): ReadableStream<Bytes> {
  // A failure reaches the reader through the last stream, so the callback has nothing to do.
  const output = pipeline(stream, createGunzip({ chunkSize: GUNZIP_CHUNK_BYTES }), () => {});
  return (ReadableStream as unknown as { from(chunks: AsyncIterable<Bytes>): ReadableStream<Bytes> }).from(output);
}

/** Runs the program in a worker under Node. */
export function serveInNode(openTyped?: OpenTyped): void {
  const port = parentPort as MessagePort;
  const receive = serve({
    post: (message) => port.postMessage(message, transfers(message)),
    pause: setImmediate,
    openPath: diskFile,
    gunzip,
    openTyped,
  });
  port.on("message", receive);
}
