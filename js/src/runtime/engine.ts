import { platform } from "#platform";
import { ImportancesError, messageOf } from "../error.js";
import type { Locations, Thread } from "./platform/platform.js";
import type { Bytes, Failure, FromWorker, Held } from "./protocol.js";

export interface Progress {
  /** What is being done, in words: "Reading", "Relief". */
  stage: string;
  /** How much of this stage is done, from 0 to 1. */
  fraction: number;
}

export interface Hooks {
  /** How many helpers `ask` can reach. */
  helpers?: number;
  ask?: (to: number, data: Bytes) => Promise<Bytes>;
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

interface Call extends Hooks {
  resolve(data: Bytes): void;
  reject(error: Error): void;
}

/** One worker running the Go program. */
export class Engine {
  /** The bytes that its WebAssembly memory has grown to. */
  memory = 0;
  /** Why it no longer runs. */
  death: ImportancesError | undefined;

  readonly #thread: Thread;
  readonly #calls = new Map<number, Call>();
  #lastId = 0;

  constructor(module: WebAssembly.Module, url: Locations["worker"]) {
    this.#thread = platform.spawn(url, (message) => this.#receive(message));
    this.#thread.post({ type: "start", module });
    this.#thread.busy(false);
  }

  hold(source: Held | undefined): void {
    if (!this.death) this.#thread.post({ type: "hold", source });
  }

  /** Settles when the worker is done with the call, which after an abort is at its next pause. */
  call(operation: string, data: Bytes, hooks: Hooks = {}): Promise<Bytes> {
    if (this.death) return Promise.reject(this.death);
    const id = ++this.#lastId;
    const cancel = (): void => this.#thread.post({ type: "cancel", id });
    hooks.signal?.addEventListener("abort", cancel);
    return new Promise<Bytes>((resolve, reject) => {
      this.#calls.set(id, { ...hooks, resolve, reject });
      this.#thread.busy(true);
      this.#thread.post({ type: "call", id, operation, data, helpers: hooks.helpers ?? 0 });
    }).finally(() => hooks.signal?.removeEventListener("abort", cancel));
  }

  end(why = new ImportancesError("closed", "The table is closed. Open it again to use it.")): void {
    this.death ??= why;
    this.#thread.end();
    for (const call of this.#calls.values()) call.reject(this.death);
    this.#calls.clear();
  }

  #receive(message: FromWorker): void {
    if (message.type === "died") {
      const advice = "Try again; if memory ran out, lower the memory option.";
      this.end(new ImportancesError("worker-died", `A worker stopped (${message.reason}). ${advice}`));
      return;
    }
    const call = this.#calls.get(message.id);
    if (!call) return;
    if (message.type === "progress") {
      if (!call.signal?.aborted) call.onProgress?.({ stage: message.stage, fraction: message.fraction });
    } else if (message.type === "ask") {
      const { ticket } = message;
      call.ask?.(message.to, message.data).then(
        (data) => this.#thread.post({ type: "answer", ticket, data }),
        (error?: Partial<Failure>) => {
          const failure = { code: String(error?.code ?? "cancelled"), message: messageOf(error) };
          this.#thread.post({ type: "answer", ticket, failure });
        },
      );
    } else {
      this.memory = message.memory;
      this.#calls.delete(message.id);
      this.#thread.busy(this.#calls.size > 0);
      if (message.failure) call.reject(new ImportancesError(message.failure.code, message.failure.message));
      else call.resolve(message.data ?? new Uint8Array());
    }
  }
}
