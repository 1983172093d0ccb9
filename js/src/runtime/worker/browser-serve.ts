import type { OpenTyped } from "../../formats/typed.js";
import { type ToWorker, transfers } from "../protocol.js";
import { serve } from "./program.js";

// A message to oneself comes back after those already waiting, without a timer's least delay.
const loopback = new MessageChannel();
const resumeQueue: (() => void)[] = [];
loopback.port1.onmessage = () => resumeQueue.shift()?.();

function pause(): Promise<void> {
  return new Promise((resume) => {
    resumeQueue.push(resume);
    loopback.port2.postMessage(0);
  });
}

/** Runs the program in a browser's worker. */
export function serveInBrowser(openTyped?: OpenTyped): void {
  const receive = serve({
    post: (message) => postMessage(message, { transfer: transfers(message) }),
    pause,
    openPath() {
      throw new Error("paths are for Node");
    },
    gunzip: (stream) => stream.pipeThrough(new DecompressionStream("gzip")),
    openTyped,
  });
  addEventListener("message", (event: MessageEvent<ToWorker>) => receive(event.data));
}
