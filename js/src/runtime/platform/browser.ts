import workerText from "#worker-text";
import { ImportancesError, messageOf } from "../../error.js";
import { type FromWorker, transfers } from "../protocol.js";
import type { Platform } from "./platform.js";

let blobUrl: string | undefined;

async function download(url: string | URL): Promise<Response> {
  const advice = "Serve importances.wasm there, or give its URL to configure({ wasm }).";
  const response = await fetch(url).catch((cause: unknown) => {
    const message = `The engine could not be fetched from ${url}. Check the connection, and that the page's policy allows it in connect-src.`;
    throw new ImportancesError("engine-missing", message, { cause });
  });
  const type = response.headers.get("content-type") ?? "";
  if (!response.ok || type.startsWith("text/html")) {
    const got = response.ok ? "a web page" : `status ${response.status}`;
    throw new ImportancesError("engine-missing", `The engine is not at ${url}: the server sent ${got}. ${advice}`);
  }
  // Compiling while downloading insists on this type, which many servers do not send.
  const headers = { "content-type": "application/wasm" };
  return type === headers["content-type"] ? response : new Response(response.body, { headers });
}

export const platform: Platform = {
  cores: () => navigator.hardwareConcurrency || 2,

  memory() {
    const gigabytes = (navigator as { deviceMemory?: number }).deviceMemory ?? 8;
    if (gigabytes <= 2 || /Mobi/.test(navigator.userAgent)) return 128;
    return gigabytes <= 4 ? 256 : undefined;
  },

  async compile(wasm = new URL("./importances.wasm", import.meta.url)) {
    try {
      if (typeof wasm === "string" || wasm instanceof URL) return await WebAssembly.compileStreaming(download(wasm));
      return await WebAssembly.compile(wasm);
    } catch (cause) {
      if (cause instanceof ImportancesError) throw cause;
      const advice = /CSP|security|unsafe-eval/i.test(messageOf(cause))
        ? "This page's content security policy blocks WebAssembly. Add 'wasm-unsafe-eval' to its script-src."
        : `The engine did not compile (${messageOf(cause)}). It needs a browser with WebAssembly SIMD.`;
      throw new ImportancesError("engine-blocked", advice, { cause });
    }
  },

  spawn(url, receive) {
    // A page's <meta> policy binds a worker that starts from a blob, but not one that starts from a URL.
    blobUrl ??= URL.createObjectURL(new Blob([workerText], { type: "text/javascript" }));
    const worker = new Worker(url ?? blobUrl, { name: "importances" });
    const blocked = "it could not start: allow blob: in the page's worker-src, or give a URL to configure({ worker })";
    worker.onmessage = (event: MessageEvent<FromWorker>) => receive(event.data);
    worker.onerror = (event) => receive({ type: "died", reason: event.message || blocked });
    return {
      post: (message) => worker.postMessage(message, transfers(message)),
      busy() {},
      end: () => worker.terminate(),
    };
  },

  async hold(file) {
    if (file instanceof Blob) return { blob: file };
    throw new ImportancesError("bad-source", "A URL is not a source here. Fetch it, and pass the response.");
  },

  later(callback, milliseconds) {
    const timer = setTimeout(callback, milliseconds);
    return () => clearTimeout(timer);
  },
};
