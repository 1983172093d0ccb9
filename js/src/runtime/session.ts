import { cancelled, ImportancesError } from "../error.js";
import type { Engine, Hooks, Progress } from "./engine.js";
import { acquire, release, usualWorkers } from "./pool.js";
import { type Bytes, CALLER, type Held } from "./protocol.js";

/** The options that concern how a call runs, not what it computes. */
export interface Control {
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Aborting it rejects the call with the code "cancelled". The table stays open. */
  signal?: AbortSignal | undefined;
  /** The most workers to use (default: one for each core, up to 8). Results do not depend on it. */
  workers?: number | undefined;
}

/** Takes what the engine sends before its answer. The engine waits for it. */
export type Listener = (data: Bytes) => void | Promise<void>;

export function decode<T>(data: Bytes): T {
  return JSON.parse(new TextDecoder().decode(data)) as T;
}

/** JSON would drop a function and turn NaN into null, where the engine should refuse them. */
function keepWrong(_name: string, value: unknown): unknown {
  return typeof value === "function" || (typeof value === "number" && !Number.isFinite(value)) ? String(value) : value;
}

/** Rejects as soon as the signal aborts, whatever the work does. */
export function abortable<T>(work: Promise<T>, signal: AbortSignal | undefined): Promise<T> {
  if (!signal) return work;
  return new Promise<T>((resolve, reject) => {
    const abort = (): void => reject(cancelled(signal));
    if (signal.aborted) abort();
    signal.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal.removeEventListener("abort", abort));
  });
}

/** A source and the worker that owns it. Calls take turns; if the worker dies, the next call starts another. */
export class Session {
  #source: Held | undefined;
  #owner: Engine | undefined;
  #turn: Promise<unknown> = Promise.resolve();
  #working = false;
  #closed = false;

  constructor(source?: Held) {
    this.#source = source;
  }

  get source(): Held | undefined {
    return this.#source;
  }

  call<T>(operation: string, request: object, control: Control = {}, listener?: Listener): Promise<T> {
    const answer = this.#turn.then(() => this.#run(operation, request, control, listener));
    this.#turn = answer.catch(() => {});
    return abortable(answer.then(decode<T>), control.signal);
  }

  close(): void {
    this.#closed = true;
    this.#source = undefined;
    if (this.#working) this.#owner?.end();
    else if (this.#owner) release(this.#owner);
    this.#owner = undefined;
  }

  async #run(operation: string, request: object, control: Control, listener?: Listener): Promise<Bytes> {
    const { signal, onProgress, workers = usualWorkers() } = control;
    if (!Number.isInteger(workers) || workers < 1 || workers > 64) {
      throw new ImportancesError("bad-option", `The option workers cannot be ${workers}. It must be from 1 to 64.`);
    }
    const owner = await this.#ready();
    if (signal?.aborted) throw cancelled(signal);
    // Helpers start only when the owner first has a task for them, so small jobs pay for none.
    const helpers: Promise<Engine>[] = [];
    const ask: Hooks["ask"] = async (to, data) => {
      if (to === CALLER) {
        if (!signal?.aborted) await listener?.(data);
        return new Uint8Array();
      }
      helpers[to] ??= acquire();
      return (await helpers[to]).call("help", data);
    };
    this.#working = true;
    try {
      const body = new TextEncoder().encode(JSON.stringify(request, keepWrong));
      return await owner.call(operation, body, { helpers: workers - 1, ask, onProgress, signal });
    } finally {
      this.#working = false;
      await Promise.allSettled(helpers.map(async (helper) => release(await helper)));
    }
  }

  async #ready(): Promise<Engine> {
    if (!this.#closed && (!this.#owner || this.#owner.death)) {
      this.#owner = await acquire();
      this.#owner.hold(this.#source);
    }
    if (this.#owner && !this.#closed) return this.#owner;
    this.close();
    throw new ImportancesError("closed", "The table is closed. Open it again to use it.");
  }
}

/** Makes one call on a worker of its own. */
export async function once<T>(operation: string, request: object, source?: Held): Promise<T> {
  const session = new Session(source);
  try {
    return await session.call<T>(operation, request);
  } finally {
    session.close();
  }
}
