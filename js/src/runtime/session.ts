import { ImportancesError } from "../error.js";
import type { Bytes } from "../formats/file.js";
import { abortable, cancelled } from "./abort.js";
import { CallbackGuard } from "./callbacks.js";
import { type Engine, type Progress, tableClosed } from "./engine.js";
import { decodeJson, encodeJson } from "./json.js";
import { acquire, defaultWorkers, release } from "./pool.js";
import { CALLER, type HeldSource, NEEDS_READERS } from "./protocol.js";

/** The options that concern how a call runs, not what it computes. */
export interface Control {
  onProgress?: ((progress: Progress) => void) | undefined;
  /** Aborting it rejects the call with the code "cancelled". The table stays open. */
  signal?: AbortSignal | undefined;
  /** The most workers to use (default: one for each core, up to 8). Results do not depend on it. */
  workers?: number | undefined;
}

/** Takes what the engine sends before its answer: a partial report, or a chunk of an export. The engine waits for it. */
export type Listener = (data: Bytes) => void | Promise<void>;

/** A judgement: a larger number is more likely a mistake than a count of cores, and each worker takes memory. */
const MAX_WORKERS = 64;

/** A source and the worker that owns it. Calls take turns; if the worker dies, the next call starts another. */
export class Session {
  #source: HeldSource | undefined;
  #owner: Engine | undefined;
  /** Resolves when every call made so far has ended, well or not. */
  #queue: Promise<unknown> = Promise.resolve();
  /** Set once the source has turned out to be a workbook, Parquet or JSON. */
  #needsReaders = false;
  #working = false;
  #closed = false;

  constructor(source?: HeldSource) {
    this.#source = source;
  }

  get source(): HeldSource | undefined {
    return this.#source;
  }

  call<T>(operation: string, request: object, control: Control = {}, listener?: Listener): Promise<T> {
    const callbacks = new CallbackGuard();
    const { signal } = callbacks;
    const onProgress = control.onProgress && callbacks.guard("onProgress", control.onProgress);
    const guardedListener = listener && callbacks.guard("onPartial", listener);
    return callbacks.run(control.signal, () => {
      const start = (): Promise<Bytes> =>
        this.#runWithReaders(operation, request, { ...control, signal, onProgress }, guardedListener);
      const answer = this.#queue.then(start);
      this.#queue = answer.catch(() => {});
      return abortable(answer.then(decodeJson<T>), signal);
    });
  }

  close(): void {
    this.#closed = true;
    this.#source = undefined;
    // Nothing can interrupt a worker in the middle of a call, so a busy one cannot go back to the pool.
    if (this.#working) this.#owner?.end();
    else if (this.#owner) release(this.#owner);
    this.#owner = undefined;
  }

  /** Runs a call, and runs it again on a worker with the readers of other formats if the source needs them. */
  async #runWithReaders(operation: string, request: object, control: Control, listener?: Listener): Promise<Bytes> {
    try {
      return await this.#run(operation, request, control, listener);
    } catch (error) {
      if ((error as ImportancesError).code !== NEEDS_READERS || this.#needsReaders) throw error;
    }
    this.#needsReaders = true;
    if (this.#owner) release(this.#owner);
    this.#owner = undefined;
    return this.#run(operation, request, control, listener);
  }

  async #run(operation: string, request: object, control: Control, listener?: Listener): Promise<Bytes> {
    const { signal, onProgress, workers = defaultWorkers() } = control;
    checkWorkers(workers);
    const owner = await this.#runningOwner();
    if (signal?.aborted) throw cancelled(signal);

    const helpers: Promise<Engine>[] = [];
    async function ask(to: number, data: Bytes): Promise<Bytes> {
      if (to === CALLER) {
        // An abort must also end the wait for a reader who never comes.
        if (!signal?.aborted) await abortable(Promise.resolve(listener?.(data)), signal);
        return new Uint8Array();
      }
      // A helper starts only when the owner first has a task for it, so small jobs pay for none.
      helpers[to] ??= acquire();
      const helper = await helpers[to];
      return helper.call("help", data);
    }

    this.#working = true;
    try {
      return await owner.call(operation, encodeJson(request), { helpers: workers - 1, ask, onProgress, signal });
    } finally {
      this.#working = false;
      await Promise.allSettled(helpers.map(async (helper) => release(await helper)));
    }
  }

  async #runningOwner(): Promise<Engine> {
    if (this.#closed) throw tableClosed();
    if (this.#owner?.running) return this.#owner;

    const owner = await acquire(this.#needsReaders);
    // The session may have been closed during that wait.
    if (this.#closed) {
      release(owner);
      throw tableClosed();
    }
    this.#owner = owner;
    owner.hold(this.#source);
    return owner;
  }
}

function checkWorkers(workers: number): void {
  const inRange = workers >= 1 && workers <= MAX_WORKERS;
  if (Number.isInteger(workers) && inRange) return;
  const message = `The option workers cannot be ${workers}. It must be from 1 to ${MAX_WORKERS}.`;
  throw new ImportancesError("bad-option", message);
}

/** Makes one call on a worker of its own. */
export async function once<T>(operation: string, request: object, source?: HeldSource): Promise<T> {
  const session = new Session(source);
  try {
    return await session.call<T>(operation, request);
  } finally {
    session.close();
  }
}
