import { ImportancesError } from "../../error.js";
import { type FromWorker, transfers } from "../protocol.js";
import { compileInBrowser } from "./browser-compile.js";
import { defaultWasmUrl, ownEngine, refreshCached } from "./browser-version.js";
import type { Platform } from "./platform.js";

/** Set by js/build/package.js. The files of the workers run only under a name that holds it. */
declare const WORKER_VERSION: string;

/** What is assumed of a browser that does not tell. */
const ASSUMED_CORES = 2;

// The size of table that a small device can take. These are judgements: a larger table is sampled less, but the engine
// needs a few times its size, and a phone ends a tab at about 512 MB.
const SMALL_DEVICE = { gigabytes: 2, tableMegabytes: 128 };
const MEDIUM_DEVICE = { gigabytes: 4, tableMegabytes: 256 };

/** A worker that the page's policy blocks fails without a message. */
const WORKER_BLOCKED =
  "it could not start: allow blob: in the page's worker-src, or give a URL to configure({ worker })";

const blobUrls = new Map<string, string>();

function blobUrlOf(script: string): string {
  const url = blobUrls.get(script) ?? URL.createObjectURL(new Blob([script], { type: "text/javascript" }));
  blobUrls.set(script, url);
  return url;
}

export const platform: Platform = {
  cores: () => navigator.hardwareConcurrency || ASSUMED_CORES,

  tableMegabytes() {
    // Only Chromium tells the device's memory.
    const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? Number.POSITIVE_INFINITY;
    const isPhone = /Mobi/.test(navigator.userAgent);
    if (isPhone || gigabytes <= SMALL_DEVICE.gigabytes) return SMALL_DEVICE.tableMegabytes;
    if (gigabytes <= MEDIUM_DEVICE.gigabytes) return MEDIUM_DEVICE.tableMegabytes;
    return undefined;
  },

  compile: (wasm = defaultWasmUrl()) => ownEngine(wasm, compileInBrowser),

  spawn({ text, url }, receive) {
    // A page's <meta> policy binds a worker that starts from a blob, but not one that starts from a URL.
    const worker = new Worker(url ?? blobUrlOf(text), { name: url ? `importances ${WORKER_VERSION}` : "importances" });
    worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
    const notStarted = url
      ? `it could not start from ${url}: serve it there, and allow it in worker-src`
      : WORKER_BLOCKED;
    worker.onerror = async (event) => {
      // If the cache held an old file, the next attempt will work.
      if (url) await refreshCached(url);
      receive({ type: "died", reason: event.message || notStarted });
    };
    return {
      post: (message) => worker.postMessage(message, transfers(message)),
      keepProcessAlive() {
        // A page stays open by itself.
      },
      end: () => worker.terminate(),
    };
  },

  async hold(file) {
    if (file instanceof Blob) return { type: "blob", blob: file };
    throw new ImportancesError("bad-source", "A URL is not a source here. Fetch it, and pass the response.");
  },

  // In WebKit, the workers of a page that was opened from disk can read no Blob, though the page can.
  needsBytes: () => navigator.vendor === "Apple Computer, Inc." && location.protocol === "file:",

  later(callback, milliseconds) {
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  },
};
