import { readFile, stat } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { fileURLToPath } from "node:url";
import { Worker } from "node:worker_threads";
import { ImportancesError, messageOf } from "../../error.js";
import { unreadable } from "../../formats/text.js";
import { versionOf } from "../file-version.js";
import { type HeldFile, transfers } from "../protocol.js";
import type { Platform } from "./platform.js";

async function holdPath(path: string): Promise<HeldFile> {
  try {
    return { type: "path", path, version: versionOf(await stat(path, { bigint: true })) };
  } catch (cause) {
    throw unreadable(cause);
  }
}

export const platform: Platform = {
  cores: availableParallelism,
  tableMegabytes: () => undefined,

  async compile(wasm = new URL("./importances.wasm", import.meta.url)) {
    try {
      const isPath = typeof wasm === "string" || wasm instanceof URL;
      return await WebAssembly.compile(isPath ? await readFile(wasm) : wasm);
    } catch (cause) {
      const advice = "Give the path of importances.wasm to configure({ wasm }).";
      const message = `The engine did not load (${messageOf(cause)}). ${advice}`;
      throw new ImportancesError("engine-missing", message, { cause });
    }
  },

  spawn({ text }, receive) {
    // The caller's flags, such as --input-type, are not meant for this script.
    const worker = new Worker(text, { eval: true, execArgv: [] });
    worker.on("message", receive);
    worker.on("error", (error) => receive({ type: "died", reason: messageOf(error) }));
    worker.on("exit", () => receive({ type: "died", reason: "it was ended" }));
    return {
      post: (message) => worker.postMessage(message, transfers(message)),
      keepProcessAlive: (needed) => (needed ? worker.ref() : worker.unref()),
      end: () => void worker.terminate(),
    };
  },

  async hold(file) {
    if (file instanceof URL) {
      if (file.protocol === "file:") return holdPath(fileURLToPath(file));
      throw new ImportancesError("bad-source", "Only a file: URL is a source. Fetch any other, and pass the response.");
    }
    // A Blob from fs.openAsBlob cannot leave its thread, so its bytes must.
    return { type: "blob", blob: new Blob([await file.arrayBuffer()]) };
  },

  later(callback, milliseconds) {
    const timer = setTimeout(callback, milliseconds).unref();
    return () => clearTimeout(timer);
  },
};
