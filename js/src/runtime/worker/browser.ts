import { type ToWorker, transfers } from "../protocol.js";
import { serve } from "./engine.js";

// A message to oneself comes back after those already waiting, without a timer's least delay.
const { port1, port2 } = new MessageChannel();
const paused: (() => void)[] = [];
port1.onmessage = () => paused.shift()?.();

const handle = serve({
  post: (message) => postMessage(message, { transfer: transfers(message) }),
  pause: () =>
    new Promise((resolve) => {
      paused.push(resolve);
      port2.postMessage(0);
    }),
  openPath: () => Promise.reject(new Error("paths are for Node")),
});

addEventListener("message", (event: MessageEvent<ToWorker>) => handle(event.data));
