import type { FromWorker, HeldFile, ToWorker } from "../protocol.js";

/** Where to find the engine's two files, for hosts on which the defaults do not work. */
export interface Locations {
  /** The URL of `importances.wasm`, or its bytes. By default it is beside the package's scripts. */
  wasm?: string | URL | BufferSource;
  /**
   * The URL of `worker.js` on the page's own origin, for pages whose policy forbids `blob:` workers.
   * Workbooks, Parquet and JSON need `worker-formats.js` beside it, or in its place.
   */
  worker?: string | URL;
}

/** What a worker starts from: its script's text, unless there is a URL for it. */
export interface WorkerScript {
  text: string;
  url?: Locations["worker"];
}

/** A worker, as its caller sees it. */
export interface Thread {
  post(message: ToWorker): void;
  /** Says whether the thread has work that the process must stay alive for. */
  keepProcessAlive(needed: boolean): void;
  end(): void;
}

/** What differs between a browser and Node. The build resolves "#platform" to one or the other. */
export interface Platform {
  cores(): number;
  /** The megabytes that a table may take, on a device too small for the engine's default. */
  tableMegabytes(): number | undefined;
  compile(wasm: Locations["wasm"]): Promise<WebAssembly.Module>;
  spawn(script: WorkerScript, receive: (message: FromWorker) => void): Thread;
  /** Makes a file into something that can be sent to a worker. */
  hold(file: Blob | URL): Promise<HeldFile>;
  /** Whether workers cannot read a Blob, and must be sent its bytes. */
  needsBytes?(): boolean;
  /** Runs a callback later, unless the process has nothing else to do. Returns a function that cancels it. */
  later(callback: () => void, milliseconds: number): () => void;
}
