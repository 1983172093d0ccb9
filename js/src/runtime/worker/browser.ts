// The script of a browser's worker.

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

const receive = serve({
  post: (message) => postMessage(message, { transfer: transfers(message) }),
  pause,
  openPath() {
    throw new Error("paths are for Node");
  },
});

addEventListener("message", (event: MessageEvent<ToWorker>) => receive(event.data));
