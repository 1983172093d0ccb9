// The caller's side of one worker. worker/program.ts is the other side.

import { platform } from "#platform";
import { ImportancesError, messageOf } from "../error.js";
import type { Bytes } from "../formats/file.js";
import type { Thread, WorkerScript } from "./platform/platform.js";
import type { AskMessage, Failure, FromWorker, HeldSource, SettleMessage } from "./protocol.js";

export interface Progress {
  /** What is being done, in words: "Reading", "Relief". */
  stage: string;
  /** How much of this stage is done, from 0 to 1. */
  fraction: number;
}

interface CallOptions {
  /** How many helpers `ask` can reach. */
  helpers?: number;
  /** Answers the questions that the call puts to a helper or to the caller. */
  ask?: (to: number, data: Bytes) => Promise<Bytes>;
  onProgress?: ((progress: Progress) => void) | undefined;
  signal?: AbortSignal | undefined;
}

interface PendingCall extends CallOptions {
  resolve(data: Bytes): void;
  reject(error: Error): void;
}

export function tableClosed(): ImportancesError {
  return new ImportancesError("closed", "The table is closed. Open it again to use it.");
}

function workerDied(reason: string): ImportancesError {
  const advice = "Try again; if memory ran out, lower the memory option.";
  return new ImportancesError("worker-died", `A worker stopped (${reason}). ${advice}`);
}

/** One worker running the Go program. */
export class Engine {
  /** The bytes that its WebAssembly memory has grown to. */
  memoryBytes = 0;
  /** Whether it was started to read workbooks, Parquet and JSON. */
  readonly hasReaders: boolean;

  readonly #thread: Thread;
  readonly #pending = new Map<number, PendingCall>();
  #lastId = 0;
  #endedBy: ImportancesError | undefined;

  constructor(module: WebAssembly.Module, script: WorkerScript, hasReaders: boolean) {
    this.hasReaders = hasReaders;
    this.#thread = platform.spawn(script, (message) => this.#receive(message));
    this.#thread.post({ type: "start", module });
    this.#thread.keepProcessAlive(false);
  }

  get running(): boolean {
    return this.#endedBy === undefined;
  }

  /** Gives the worker the source that later calls read. Without one, it frees its table. */
  hold(source: HeldSource | undefined): void {
    if (this.running) this.#thread.post({ type: "hold", source });
  }

  /** Settles when the worker is done with the call, which after an abort is at its next pause. */
  call(operation: string, data: Bytes, options: CallOptions = {}): Promise<Bytes> {
    if (this.#endedBy) return Promise.reject(this.#endedBy);
    const { signal, helpers = 0 } = options;
    const id = ++this.#lastId;
    const cancel = (): void => this.#thread.post({ type: "cancel", id });
    signal?.addEventListener("abort", cancel);
    const result = new Promise<Bytes>((resolve, reject) => {
      this.#pending.set(id, { ...options, resolve, reject });
      this.#thread.keepProcessAlive(true);
      this.#thread.post({ type: "call", id, operation, data, helpers });
    });
    return result.finally(() => signal?.removeEventListener("abort", cancel));
  }

  /** Ends the worker, and rejects its calls with the reason. */
  end(reason = tableClosed()): void {
    this.#endedBy ??= reason;
    this.#thread.end();
    for (const call of this.#pending.values()) call.reject(this.#endedBy);
    this.#pending.clear();
  }

  #receive(message: FromWorker): void {
    if (message.type === "died") {
      this.end(workerDied(message.reason));
      return;
    }
    const call = this.#pending.get(message.id);
    if (!call) return;
    switch (message.type) {
      case "progress":
        if (!call.signal?.aborted) call.onProgress?.({ stage: message.stage, fraction: message.fraction });
        break;
      case "ask":
        this.#answer(call, message);
        break;
      case "settle":
        this.#settle(call, message);
        break;
    }
  }

  #answer(call: PendingCall, { to, ticket, data: question }: AskMessage): void {
    call.ask?.(to, question).then(
      (data) => this.#thread.post({ type: "answer", ticket, data }),
      (error?: Partial<Failure>) => {
        // An error without a code is the caller's own, as when the reader of an export cancels it.
        const failure = { code: String(error?.code ?? "cancelled"), message: messageOf(error) };
        this.#thread.post({ type: "answer", ticket, failure });
      },
    );
  }

  #settle(call: PendingCall, { id, memory, data, failure }: SettleMessage): void {
    this.memoryBytes = memory;
    this.#pending.delete(id);
    this.#thread.keepProcessAlive(this.#pending.size > 0);
    if (failure) call.reject(new ImportancesError(failure.code, failure.message));
    else call.resolve(data ?? new Uint8Array());
  }
}
