// The script of a worker under Node.

import { setImmediate } from "node:timers/promises";
import { type MessagePort, parentPort } from "node:worker_threads";
import { transfers } from "../protocol.js";
import { diskFile } from "./node-file.js";
import { serve } from "./program.js";

const port = parentPort as MessagePort;

const receive = serve({
  post: (message) => port.postMessage(message, transfers(message)),
  pause: setImmediate,
  openPath: diskFile,
});

port.on("message", receive);
