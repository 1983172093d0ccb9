// The two scripts that a worker may run. The larger has the readers of workbooks, Parquet and JSON, and is loaded only
// for such a file. A running worker cannot be given them instead: a strict content policy lets it load no more code.

import workerText from "#worker-text";
import { ImportancesError, messageOf } from "../error.js";
import type { Locations, WorkerScript } from "./platform/platform.js";

export async function workerScript(withReaders: boolean, url: Locations["worker"]): Promise<WorkerScript> {
  if (!withReaders) return { text: workerText, url };
  // Node starts no worker from a URL.
  const hasUrl = url && typeof location !== "undefined";
  if (hasUrl)
    return { text: "", url: new URL("worker-formats.js", new URL(url, globalThis.document?.baseURI ?? location.href)) };
  try {
    return { text: (await import("#formats-worker-text")).default };
  } catch (cause) {
    const advice = "Check the connection, and load the page again.";
    const message = `The reader for this kind of file did not load (${messageOf(cause)}). ${advice}`;
    throw new ImportancesError("engine-missing", message, { cause });
  }
}
